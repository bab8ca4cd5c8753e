import { readFileSync, writeFileSync } from 'node:fs';
import { defineConfig, type Plugin } from 'vite';
import { viteSingleFile } from 'vite-plugin-singlefile';
import served, { BROWSERS, icons, rolldownOptions } from '../vite.config.ts';

const publicFile = (name: string): string => readFileSync(new URL(`../public/${name}`, import.meta.url), 'utf8');

const icon = `data:image/svg+xml,${encodeURIComponent(publicFile('icon.svg'))}`;

/** What the served page fetches beside its bundle. */
const inlinePublicFiles: Plugin = {
  name: 'inline-public-files',
  transformIndexHtml: () => [
    { tag: 'link', attrs: { rel: 'icon', href: icon }, injectTo: 'head' },
    { tag: 'script', children: publicFile('browser-check.js'), injectTo: 'body' },
  ],
};

/** Vite's own output is a folder, which must not be the project's. */
const writeToRoot: Plugin = {
  name: 'write-to-root',
  enforce: 'post',
  generateBundle: {
    order: 'post',
    handler(_, { 'index.html': page, ...others }) {
      if (page?.type !== 'asset' || Object.keys(others).length > 0) this.error('The page is not one file.');
      else writeFileSync(new URL('../../limbo.html', import.meta.url), page.source);
    },
  },
};

export default defineConfig({
  define: served.define,
  worker: served.worker,
  plugins: [icons(), inlinePublicFiles, viteSingleFile(), writeToRoot],
  build: { write: false, modulePreload: false, target: BROWSERS, rolldownOptions },
});
