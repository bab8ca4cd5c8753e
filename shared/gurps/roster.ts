import type { Prompt } from '../core/prompts.ts';
import { mintId } from '../core/random.ts';
import { given } from '../core/world.ts';
import { wholeNumber } from '../core/fields.ts';
import { LIMITS } from '../core/limits.ts';
import { standing } from '../space/leg.ts';
import { ORIGIN, type Point } from '../space/vector.ts';
import { refuse, type Refusal } from './command.ts';
import { breakGrapples } from './body/conditions.ts';
import { freshStart, type Creature } from './creature.ts';
import { dropIfDrained } from './body/fatigue.ts';
import { USUAL_ORDERS, type Orders } from './standing-orders.ts';
import { putInPlay, type Play, type Scene } from './context.ts';
import { resume } from './prompts.ts';
import { line, recordFor } from './record.ts';
import { sheetFields, type Sheet } from './sheet/sheet.ts';
import { foldName } from './sheet/traits.ts';
import { leaveTurns } from './combat/turns.ts';

export interface Arrival extends Pick<Creature, 'player' | 'hidden' | 'policy'> {
  sheet: Sheet;
  at: Point;
  hp?: number;
  orders?: Partial<Orders>;
}

export function addCreature(play: Play, { sheet, at, hp = sheet.hp, orders = {}, ...role }: Arrival): Creature {
  const { world } = play;
  const creature: Creature = {
    id: mintId(world, `${role.hidden ? 'hidden' : role.player ? 'character' : 'creature'}/${sheet.name}`),
    sheet,
    ...role,
    leg: standing({ frame: null, at }, world.tick),
    ...freshStart(sheet),
    // The GM has enough to answer without being asked how each creature defends.
    orders: { ...USUAL_ORDERS, asksDefence: role.player, ...given(orders) },
    hp: Math.min(hp, sheet.hp),
  };
  putInPlay(world, creature.id, creature);
  play.tell({ kind: 'arrived', creature });
  return creature;
}

export function removeCreature(play: Play, creature: Creature): void {
  // What was hanging on it is settled first, or a fatal roll could be escaped on the bench.
  const open = (): Prompt | undefined =>
    play.world.prompts.find(({ who, resume: { about } }) => who === creature.id || about.includes(creature.id));
  for (let prompt = open(); prompt; prompt = open()) resume(play, prompt);
  play.tell({ kind: 'vanishing', creature });
  breakGrapples(play.world, creature);
  putInPlay(play.world, creature.id, null);
  delete play.world.draws[`bot/${creature.id}`];
}

export function benchCreature(play: Play, creature: Creature): void {
  removeCreature(play, creature);
  play.world.bench[creature.id] = {
    ...creature,
    leg: standing({ frame: null, at: ORIGIN }, 0),
    goal: null,
    spent: [],
    movedYd: 0,
    movedSeconds: 0,
    turn: null,
    stance: null,
    herd: null,
  };
}

export function recallCreature(play: Play, creature: Creature, at: Point): void {
  const { world } = play;
  delete world.bench[creature.id];
  creature.leg = standing({ frame: null, at }, world.tick);
  putInPlay(world, creature.id, creature);
  play.tell({ kind: 'arrived', creature });
}

export const arrivalFields = {
  sheet: sheetFields,
  /** Current HP, for someone who arrives hurt. */
  hp: wholeNumber(-LIMITS.points, LIMITS.points).optional(),
};

/** Only players' characters are compared by name, since a clash with a hidden creature would give it away. */
export function checkName(world: Scene, name: string, bearer?: Creature): Refusal | undefined {
  const twin = Object.values({ ...world.creatures, ...world.bench }).find(
    (each) => each !== bearer && each.player && !each.hidden && foldName(each.sheet.name) === foldName(name),
  );
  return twin && refuse(`There is already a character called ${twin.sheet.name}.`);
}

export function checkArrival(world: Scene, characterName: string | null, count = 1): Refusal | undefined {
  const full = Object.keys({ ...world.creatures, ...world.bench }).length + count > LIMITS.creatures;
  if (full) return refuse(`A table has room for ${LIMITS.creatures} creatures.`);
  return characterName === null ? undefined : checkName(world, characterName);
}

/** What is missing stays missing, but a lower maximum never takes the last point. */
const carriedOver = (current: number, oldMost: number, most: number): number =>
  Math.max(current + most - oldMost, Math.min(current, 1));

/** The creature keeps its wounds and its fatigue, unless `now` gives its current HP or FP. */
export function replaceSheet(
  play: Play,
  creature: Creature,
  sheet: Sheet,
  now: { hp?: number; fp?: number } = {},
): void {
  const { sheet: old, hp } = creature;
  // It then joins the turn order again, by its new Speed.
  if (sheet.speed !== old.speed || sheet.dx !== old.dx) leaveTurns(play.world, creature);
  creature.sheet = sheet;
  creature.hp = Math.min(sheet.hp, now.hp ?? carriedOver(creature.hp, old.hp, sheet.hp));
  if (sheet.fp === null) creature.fp = null;
  else {
    const fp = now.fp ?? carriedOver(creature.fp ?? sheet.fp, old.fp ?? sheet.fp, sheet.fp);
    creature.fp = Math.min(sheet.fp, Math.max(fp, 0 - sheet.fp));
  }
  if (creature.hp !== hp) recordFor(creature)(play, 'B6', line`The HP of ${creature} go from ${hp} to ${creature.hp}.`);
  play.tell({ kind: 'edited', creature, before: old });
  if (now.fp !== undefined) dropIfDrained(play, creature);
}
