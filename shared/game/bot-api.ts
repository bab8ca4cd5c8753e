// The package's entry point for bots: `import { type Bot } from 'limbo/bots'`.
import type * as bots from '../bots/policy.ts';
import type { GameCommand } from './game.ts';

export { bearingsEvery, claimPolitely, strollIn, type Bearings } from '../bots/bearings.ts';
export { BOTS } from '../bots/index.ts';
export type { BotView, Senses } from '../bots/policy.ts';

export type Policy = bots.Policy<GameCommand>;
export type Bot = bots.Bot<GameCommand>;
