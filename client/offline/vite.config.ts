import { readFileSync } from 'node:fs';
import { defineConfig, type Plugin } from 'vite';
import { oneFile } from '../one-file.ts';
import { REPLAY_FILE } from '../replay/vite.config.ts';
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

export default defineConfig({
  define: { ...served.define, REPLAY_PAGE: JSON.stringify(readFileSync(REPLAY_FILE, 'utf8')) },
  worker: served.worker,
  plugins: [icons(), inlinePublicFiles, oneFile(new URL('../../limbo.html', import.meta.url))],
  build: { write: false, modulePreload: false, target: BROWSERS, rolldownOptions },
});
