import { defineConfig } from 'vite';
import { oneFile } from '../one-file.ts';
import { BROWSERS, icons, rolldownOptions } from '../vite.config.ts';

export const REPLAY_FILE = new URL('../../dist/replay.html', import.meta.url);

export default defineConfig({
  plugins: [icons(), oneFile(REPLAY_FILE)],
  build: { write: false, modulePreload: false, target: BROWSERS, rolldownOptions },
});
