import { put, withoutUndefined } from '../core/collections.ts';
import { wholeNumber } from '../core/fields.ts';
import { LIMITS } from '../core/limits.ts';
import { mintId } from '../core/random.ts';
import type { Prompt } from '../core/world.ts';
import { stillLeg } from '../space/leg.ts';
import { ORIGIN, type Point } from '../space/vector.ts';
import { breakGrapples } from './body/conditions.ts';
import { dropIfDrained } from './body/fatigue.ts';
import { bodyOf } from './body/locations.ts';
import { mendLimbs } from './body/recovery.ts';
import { leaveTurns } from './combat/turns.ts';
import type { RuleContext } from './context.ts';
import { AT_EASE, freshStart, type Creature } from './creature.ts';
import { settlePrompt } from './prompts.ts';
import { line, recordFor } from './record.ts';
import { refuse, type Refusal } from './refusal.ts';
import { sheetFields, type Sheet } from './sheet/sheet.ts';
import { foldName } from './sheet/traits.ts';
import { DEFAULT_STANDING_ORDERS } from './standing-orders.ts';
import { PLAIN_TOKEN, type Token } from './token.ts';
import { allCreatures, creaturesOf, type BaseWorld } from './world.ts';

export interface Arrival extends Pick<Creature, 'player' | 'hidden' | 'policy'> {
  sheet: Sheet;
  at: Point;
  hp?: number;
  token?: Partial<Token>;
  side?: Creature['side'];
  group?: Creature['group'];
}

export function addCreature(context: RuleContext, { sheet, at, hp = sheet.hp, token, ...role }: Arrival): Creature {
  const { world } = context;
  const creature: Creature = {
    id: mintId(world, `${role.hidden ? 'hidden' : role.player ? 'character' : 'creature'}/${sheet.name}`),
    sheet,
    leg: stillLeg({ frame: null, at }, world.tick),
    ...freshStart(sheet),
    ...withoutUndefined(role),
    token: { ...PLAIN_TOKEN, ...withoutUndefined(token ?? {}) },
    // The GM has enough to answer without being asked how each creature defends.
    standingOrders: { ...DEFAULT_STANDING_ORDERS, asksDefence: role.player },
    hp: Math.min(hp, sheet.hp),
  };
  put(world.creatures, creature.id, creature);
  context.emit({ kind: 'arrived', creature });
  return creature;
}

export function removeCreature(context: RuleContext, creature: Creature, forGood = true): void {
  // What was hanging on it is settled first, or a fatal roll could be escaped on the bench.
  const open = (): Prompt | undefined =>
    context.world.prompts.find(({ who, resume: { about } }) => who === creature.id || about.includes(creature.id));
  for (let prompt = open(); prompt; prompt = open()) settlePrompt(context, prompt);
  context.emit({ kind: 'vanishing', creature, forGood });
  breakGrapples(context.world, creature);
  put(context.world.creatures, creature.id, null);
  delete context.world.draws[`bot/${creature.id}`];
}

export function benchCreature(context: RuleContext, creature: Creature): void {
  removeCreature(context, creature, false);
  context.world.bench[creature.id] = {
    ...creature,
    leg: stillLeg({ frame: null, at: ORIGIN }, 0),
    goal: null,
    spent: [],
    movedYd: 0,
    movedSeconds: 0,
    turn: null,
    ...AT_EASE,
  };
}

export function recallCreature(context: RuleContext, creature: Creature, at: Point): void {
  const { world } = context;
  delete world.bench[creature.id];
  creature.leg = stillLeg({ frame: null, at }, world.tick);
  put(world.creatures, creature.id, creature);
  context.emit({ kind: 'arrived', creature });
}

export const arrivalFields = {
  sheet: sheetFields,
  /** Current HP, for someone who arrives hurt. */
  hp: wholeNumber(-LIMITS.points, LIMITS.points).optional(),
};

/** Only players' characters are compared by name, since a clash with a hidden creature would give it away. */
export function checkName(world: BaseWorld, name: string, bearer?: Creature): Refusal | undefined {
  const twin = allCreatures(world).find(
    (each) => each !== bearer && each.player && !each.hidden && foldName(each.sheet.name) === foldName(name),
  );
  return twin && { reason: `There is already a character called ${twin.sheet.name}.`, field: { path: 'name' } };
}

export function checkArrival(world: BaseWorld, characterName: string | null, count = 1): Refusal | undefined {
  const full = allCreatures(world).length + count > LIMITS.creatures;
  if (full) return refuse(`A table has room for ${LIMITS.creatures} creatures.`);
  return characterName === null ? undefined : checkName(world, characterName);
}

/** What is missing stays missing, but a lower maximum never takes the last point. */
const carriedOver = (current: number, oldMost: number, most: number): number =>
  Math.max(current + most - oldMost, Math.min(current, 1));

/** The creature keeps its wounds and its fatigue, unless `now` gives its current HP or FP. */
export function replaceSheet(
  context: RuleContext,
  creature: Creature,
  sheet: Sheet,
  now: { hp?: number; fp?: number } = {},
): void {
  const { sheet: old, hp } = creature;
  // It then joins the turn order again, by its new Speed.
  if (sheet.speed !== old.speed || sheet.dx !== old.dx) leaveTurns(context.world, creature);
  creature.sheet = sheet;
  creature.hp = Math.min(sheet.hp, now.hp ?? carriedOver(creature.hp, old.hp, sheet.hp));
  if (sheet.fp === null) creature.fp = null;
  else {
    const fp = now.fp ?? carriedOver(creature.fp ?? sheet.fp, old.fp ?? sheet.fp, sheet.fp);
    creature.fp = Math.min(sheet.fp, Math.max(fp, 0 - sheet.fp));
  }
  if (creature.hp !== hp)
    recordFor(creature)(context, 'B6', line`The HP of ${creature} go from ${hp} to ${creature.hp}.`);
  creature.crippled = creature.crippled.filter((name) => bodyOf(sheet).some((each) => each.name === name));
  creature.reloads = creature.reloads.filter(({ weapon }) => sheet.attacks.some(({ name }) => name === weapon));
  mendLimbs(context, creature);
  context.emit({ kind: 'edited', creature, before: old });
  if (now.fp !== undefined) dropIfDrained(context, creature);
}

/** Gives each new character the first colour that no other has, in play or out of it. It then keeps that colour. */
export function assignColours(world: BaseWorld): void {
  for (const creature of creaturesOf(world)) {
    if (creature.colour !== null || !creature.player || creature.hidden) continue;
    const taken = new Set(allCreatures(world).map(({ colour }) => colour));
    creature.colour = 0;
    while (taken.has(creature.colour)) creature.colour++;
  }
}
