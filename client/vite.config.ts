import { defineConfig } from 'vite';

/** The oldest that work. public/browser-check.js and the README name the same. */
export const BROWSERS = ['chrome114', 'edge114', 'firefox125', 'safari17', 'ios17'];

export default defineConfig({
  build: { outDir: '../dist', emptyOutDir: true, chunkSizeWarningLimit: 1000, target: BROWSERS },
});
