// Building a page that needs nothing beside it.
import { mkdirSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import type { Plugin, PluginOption } from 'vite';
import { viteSingleFile } from 'vite-plugin-singlefile';

/** Runs in the page, in place of the script that it unpacks. */
async function unpack(base64: string): Promise<void> {
  const packed = new Blob([Uint8Array.from(atob(base64), (each) => each.charCodeAt(0))]);
  const textContent = await new Response(packed.stream().pipeThrough(new DecompressionStream('gzip'))).text();
  document.head.append(Object.assign(document.createElement('script'), { type: 'module', textContent }));
}

/** No server compresses such a page on its way, so its script is gzipped inside it. */
const packed = (page: string): string =>
  page.replace(
    /(?<=<script type="module"[^>]*>).*?(?=<\/script>)/s,
    (code) => `(${String(unpack)})("${gzipSync(code).toString('base64')}")`,
  );

/** Vite's own output is a folder, which it would empty. */
const writeTo = (file: URL): Plugin => ({
  name: 'write-to',
  enforce: 'post',
  generateBundle: {
    order: 'post',
    handler(_, { 'index.html': page, ...others }) {
      if (page?.type !== 'asset' || Object.keys(others).length > 0) return this.error('The page is not one file.');
      mkdirSync(new URL('.', file), { recursive: true });
      writeFileSync(file, packed(String(page.source)));
    },
  },
});

export const oneFile = (file: URL): PluginOption[] => [viteSingleFile(), writeTo(file)];
