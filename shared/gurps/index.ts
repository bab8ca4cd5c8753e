// The base rules, listed as a rule set is.
import { byHandCommands } from './body/by-hand.ts';
import { exertionPrompts } from './body/fatigue.ts';
import { bodyCommands } from './body/gm.ts';
import { injuryPrompts } from './body/injury.ts';
import { HEALING } from './body/recovery.ts';
import { attackPrompts } from './combat/attack.ts';
import { closeCombatPrompts } from './combat/close-combat.ts';
import { maneuverCommands } from './combat/maneuvers.ts';
import { STUN } from './combat/own-turn.ts';
import { PLAIN_ROLL } from './dice/plain-roll.ts';
import { baseMigrations } from './migrations.ts';
import { movementCommands } from './movement/commands.ts';
import type { RuleSet } from './rule-set.ts';
import type { BaseWorld } from './world.ts';

export const baseCommands = { ...movementCommands, ...maneuverCommands, ...bodyCommands, ...byHandCommands };

export const base: RuleSet<BaseWorld> = {
  prompts: [PLAIN_ROLL, ...exertionPrompts, ...injuryPrompts, HEALING, ...attackPrompts, ...closeCombatPrompts, STUN],
  migrations: baseMigrations,
};
