// Setting an adventure up at a table, by giving its steps as the GM.
import { z } from 'zod';
import { adventureFields, swapValues, type AdventureScript, type AdventureStep } from '../../adventure/file.ts';
import type { PrepareAsGm } from '../../adventure/state.ts';
import { withoutUndefined } from '../../core/collections.ts';
import { anyCommand, flag, onIsland, point, tagged } from '../../core/fields.ts';
import { LIMITS } from '../../core/limits.ts';
import type { Steps } from '../../core/steps.ts';
import { secondOf } from '../../core/time.ts';
import { someOf } from '../../core/words.ts';
import { gmCommand, unprepared, type CommandInfo } from '../../gurps/command.ts';
import { withSpots } from '../../gurps/movement/planned-spots.ts';
import { line, recordSecret } from '../../gurps/record.ts';
import { refuse } from '../../gurps/refusal.ts';
import { pictureHash } from '../../gurps/token.ts';
import { allCreatures, checkFrame, creaturesOf, planePoint } from '../../gurps/world.ts';
import { spareIfExposed } from '../../rules/limbo/places/sparing.ts';
import { add, subtract, type Point } from '../../space/vector.ts';
import type { GameContext, World } from '../world.ts';

/** Those that are about the table as a whole, and not about something in it. */
const TABLE_WIDE = new Set([
  'rulings',
  'rawTable',
  'medium',
  'listSpell',
  'unlistSpell',
  'magicTable',
  'story',
  'haven',
  'race',
]);

export interface Staging {
  /** How far all is moved. */
  by: Point;
  /** Its rulings, premise, goals, start and ready-made characters come too. */
  whole: boolean;
  /** Its places and creatures all start hidden. */
  hidden: boolean;
  /** What to do about time that a new table is to begin after. A running one lets it pass by itself. */
  pass?: (seconds: number) => Steps<void>;
}

const isReference = (value: unknown): value is { the: string } =>
  typeof value === 'object' &&
  value !== null &&
  'the' in value &&
  typeof value.the === 'string' &&
  Object.keys(value).length === 1;

function moved(command: Record<string, unknown>, by: Point, nowSeconds: number): Record<string, unknown> {
  const { second, on, command: inner } = command;
  const planned = anyCommand.safeParse(inner).data;
  return withoutUndefined({
    ...(on ? command : withSpots(command, (spot) => add(spot, by))),
    second: typeof second === 'number' ? second + nowSeconds : second,
    command: planned ? moved(planned, by, nowSeconds) : inner,
  });
}

const rowsOfTable = z.array(z.looseObject({ group: z.string().optional() }));

type InfoOf = (verb: string) => CommandInfo | undefined;

/** Nothing is logged. Returns the steps that were taken, and why each that was refused was. */
export function* stage(
  outer: GameContext,
  prepare: PrepareAsGm<World>,
  infoOf: InfoOf,
  steps: AdventureStep[],
  { by, whole, hidden, pass }: Staging,
): Steps<{ taken: AdventureStep[]; troubles: string[] }> {
  const { world } = outer;
  const context = { ...outer, log: [], typedDice: [], isPreparing: true };
  const { told } = world;
  const logged = { ...world.logged };
  const made = new Map<string, string>();
  const leftOut = new Set<string>();
  const groups = new Map<string, string>();
  const troubles: string[] = [];
  const taken: AdventureStep[] = [];
  for (const [index, { called, ...step }] of steps.entries()) {
    let isWanted =
      whole ||
      !(TABLE_WIDE.has(step.do) || anyCommand.safeParse(step.command).data?.do === 'finish' || step.player === true);
    let unknown: string | undefined;
    const filled = swapValues(step, (value) => {
      if (!isReference(value)) return undefined;
      isWanted &&= !leftOut.has(value.the);
      if (!made.has(value.the)) unknown = value.the;
      return made.get(value.the) ?? '';
    }) as AdventureStep;
    if (called && !isWanted) leftOut.add(called);
    if (step.do === 'pass' && pass) yield* pass(Number(step.seconds));
    if (!isWanted || step.do === 'pass') continue;

    const command = moved(filled, by, secondOf(world.tick));
    if (hidden && ['place', 'landmark'].includes(step.do)) command.hidden = true;
    if (!whole && step.do === 'place') command.start = false;
    // A group that is here already is another one.
    if (typeof step.group === 'string' && step.do === 'spawn') {
      groups.set(step.group, groups.get(step.group) ?? freshGroup(world, step.group));
      command.group = groups.get(step.group);
    }
    const { data: rows } = rowsOfTable.safeParse(command.rows);
    if (rows) command.rows = rows.map((row) => ({ ...row, group: groups.get(row.group ?? '') ?? row.group }));
    const mayBeGiven = step.do === 'schedule' || step.do === 'story' || infoOf(step.do)?.plan !== false;
    const objection = !mayBeGiven
      ? 'An adventure cannot do that.'
      : unknown !== undefined && `No earlier step is called “${unknown.slice(0, 60)}”.`;
    const { refusal, run } = objection ? unprepared(objection) : prepare(context, command);
    const id = run && (yield* run(context));
    if (refusal) troubles.push(`Step ${index + 1} (${step.do.slice(0, 40)}): ${refusal.reason}`);
    else taken.push({ ...step, called });
    // One that is in a hidden place is hidden by that, and is revealed with it.
    const arrival = step.do === 'spawn' && world.creatures[id ?? ''];
    if (hidden && arrival && !arrival.player) arrival.hidden = true;
    if (called && id) made.set(called, id);
    if (called && refusal) leftOut.add(called);
    yield;
  }
  Object.assign(world, { logged, told });
  return { taken, troubles };
}

function freshGroup(world: World, wanted: string): string {
  const taken = new Set(allCreatures(world).map(({ group }) => group));
  let fresh = wanted;
  for (let count = 2; taken.has(fresh); count++) fresh = `${wanted.slice(0, LIMITS.nameLength - 5)} ${count}`;
  return fresh;
}

export const addAdventureCommand = (prepare: PrepareAsGm<World>, infoOf: InfoOf) =>
  gmCommand({
    about: 'Adds an adventure, a map or an entry of the bestiary, with its middle at a point.',
    plan: false,
    fields: {
      adventure: tagged('adventure', z.union([pictureHash, adventureFields], 'must be an adventure’s title and steps')),
      at: point,
      on: onIsland,
      whole: flag.describe('with its rulings, premise, goals, start and ready-made characters'),
      hidden: flag,
    },
    check: (world: World, { adventure, on }) =>
      typeof adventure === 'string' ? refuse(NO_UPLOAD) : checkFrame(world, on),
    *run(context, { adventure, at, on, whole, hidden }) {
      const { world } = context;
      const { title, middle, steps } = adventure as AdventureScript;
      const before = new Set(creaturesOf(world));
      const by = subtract(planePoint(world, at, on), middle);
      const { troubles } = yield* stage(context, prepare, infoOf, steps, { by, whole, hidden });
      for (const each of creaturesOf(world)) if (!before.has(each)) spareIfExposed(world, each);
      recordSecret(context, 'G8', line`The GM adds ${title}.`);
      if (troubles.length > 0)
        recordSecret(context, 'G8', line.danger`Some of ${title} is left out. ${someOf(troubles, 5)}`);
    },
  });

const NO_UPLOAD = 'That upload has gone. Open the file again.';
