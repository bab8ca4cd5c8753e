// The base rules, listed as a rule set is.
import { byHandCommands } from './body/by-hand.ts';
import { fallenCommands, fallenRules } from './body/fallen.ts';
import { exertionPrompts } from './body/fatigue.ts';
import { bodyCommands } from './body/gm.ts';
import { injuryPrompts } from './body/injury.ts';
import { HEALING } from './body/recovery.ts';
import { blowPrompts } from './combat/blow.ts';
import { closeCombatPrompts } from './combat/close-combat.ts';
import { feintPrompts } from './combat/feint.ts';
import { maneuverCommands } from './combat/maneuvers.ts';
import { STUN } from './combat/own-turn.ts';
import { reloadingPrompts } from './combat/reloading.ts';
import { strikePrompts } from './combat/strike.ts';
import { HELD_TURN } from './combat/waiting.ts';
import { diceCommands } from './dice/commands.ts';
import { PLAIN_ROLL } from './dice/plain-roll.ts';
import { baseMigrations } from './migrations.ts';
import { movementCommands } from './movement/commands.ts';
import type { RuleSet } from './rule-set.ts';
import type { BaseWorld } from './world.ts';

export const baseCommands = {
  ...movementCommands,
  ...maneuverCommands,
  ...bodyCommands,
  ...byHandCommands,
  ...diceCommands,
  ...fallenCommands,
};

export const base: RuleSet<BaseWorld> = {
  prompts: [
    PLAIN_ROLL,
    ...exertionPrompts,
    ...injuryPrompts,
    HEALING,
    ...strikePrompts,
    ...blowPrompts,
    ...feintPrompts,
    ...reloadingPrompts,
    HELD_TURN,
    ...closeCombatPrompts,
    STUN,
  ],
  migrations: baseMigrations,
  ...fallenRules,
};
