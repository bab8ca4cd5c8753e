import { defineConfig } from 'vite';
import { ALL_COMMANDS } from '../shared/table/commands.ts';
import { describeCommand } from '../shared/protocol/commands.ts';

/** The oldest that work. public/browser-check.js and the README name the same. */
export const BROWSERS = ['chrome114', 'edge114', 'firefox125', 'safari17', 'ios17'];

const descriptions = [...ALL_COMMANDS].map(([verb, info]) => [verb, describeCommand(verb, info)]);

export default defineConfig({
  define: { COMMAND_DESCRIPTIONS: JSON.stringify(Object.fromEntries(descriptions)) },
  build: { outDir: '../dist', emptyOutDir: true, chunkSizeWarningLimit: 1000, target: BROWSERS },
});
