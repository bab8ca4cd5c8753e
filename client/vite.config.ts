import { optimize } from 'svgo';
import Icons from 'unplugin-icons/vite';
import { defineConfig } from 'vite';
import { compression } from 'vite-plugin-compression2';
import { GAME_COMMANDS } from '../shared/game/game.ts';
import { describeCommand } from '../shared/protocol/commands.ts';
import { ALL_COMMANDS } from '../shared/table/commands.ts';
import { scenes } from './scenes-plugin.ts';

/** The oldest that work. public/browser-check.js and the README name the same. */
export const BROWSERS = ['chrome114', 'edge114', 'firefox125', 'safari17', 'ios17'];

/** What the page's forms have no use for. */
const UNUSED_KEYWORDS = new Set(['$schema', '$defs', 'pattern', 'additionalProperties']);

const descriptions = [...ALL_COMMANDS].map(([verb, info]) => [verb, describeCommand(verb, info)] as const);
const effects = descriptions.filter(([verb, { by }]) => by === 'gm' && GAME_COMMANDS.has(verb));
const briefs = descriptions.map(([verb, { label, by, repeats, sails, plannable }]) => [
  verb,
  { label, by, repeats, sails, plannable: (by === 'gm' && plannable) || undefined },
]);

/** Leaves out the insides of a tagged object too: a point is picked on the map, and a sheet has its own editor. */
function slim(this: { tag?: string }, key: string, value: unknown): unknown {
  return UNUSED_KEYWORDS.has(key) || (this.tag && key === 'properties') ? undefined : value;
}

/** An emblem is drawn on a grid of 512 and shown far smaller, so its fractions are only weight. */
const compiler = (svg: string, collection: string): string =>
  `export default ${JSON.stringify(collection === 'game-icons' ? optimize(svg, { floatPrecision: 0 }).data : svg)}`;

/** Each icon that is imported becomes the text of its SVG. */
export const icons = () => Icons({ compiler: { compiler } });

export const rolldownOptions = {
  // Building the painter's worker is most of the work, and is no fault to warn of.
  checks: { bundlerTimings: false },
  // So that a page which takes one constant from a file of rules does not get its commands too.
  treeshake: {
    moduleSideEffects: [{ test: /\/shared\/.*\.ts$/, sideEffects: false }],
    manualPureFunctions: ['creatureCommand', 'gmCommand', 'defineSuccessRoll', 'defineDiceRoll'],
  },
};

export default defineConfig({
  plugins: [icons(), compression({ algorithms: ['gzip'], include: /assets\/.*\.(js|css)$/ })],
  worker: { plugins: () => [icons(), scenes()] },
  define: {
    COMMAND_BRIEFS: JSON.stringify(Object.fromEntries(briefs)),
    EFFECT_DESCRIPTIONS: JSON.stringify(Object.fromEntries(effects), slim),
  },
  build: { outDir: '../dist', emptyOutDir: true, chunkSizeWarningLimit: 1500, target: BROWSERS, rolldownOptions },
});
