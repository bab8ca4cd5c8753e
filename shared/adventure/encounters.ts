// G9: the GM's own tables of what may happen on the road and in camp.
import { isSame, must, removeWhere, withId, withoutUndefined } from '../core/collections.ts';
import { idOf, oneOf } from '../core/fields.ts';
import { LIMITS } from '../core/limits.ts';
import { d6, draw, mintId, type Random } from '../core/random.ts';
import type { Steps } from '../core/steps.ts';
import { inSentence } from '../core/words.ts';
import { gmCommand } from '../gurps/command.ts';
import type { RuleContext } from '../gurps/context.ts';
import type { Creature } from '../gurps/creature.ts';
import { halt } from '../gurps/movement/walking.ts';
import { line, markHalting, markImportant, record, recordSecret } from '../gurps/record.ts';
import { refuse, type Refusal } from '../gurps/refusal.ts';
import { inFrameNow, positionOf } from '../gurps/world.ts';
import { freeSpotNear } from '../rules/limbo/places/haven.ts';
import { checkPlace, placed } from '../rules/limbo/places/places.ts';
import { holdOf } from '../rules/limbo/state.ts';
import { partyOf } from '../rules/limbo/survival/shelter.ts';
import { topHoldAt } from '../rules/limbo/terrain/land.ts';
import { landOf } from '../rules/limbo/terrain/terrain.ts';
import {
  add,
  distance,
  headingVector,
  ORIGIN,
  randomDirection,
  scale,
  subtract,
  toward,
  type Point,
} from '../space/vector.ts';
import { copyOf, specialThingsOf } from './copies.ts';
import { checkNote } from './notes.ts';
import {
  encounterTableFields,
  type AdventureWorld,
  type EncounterRow,
  type EncounterTable,
  type PrepareAsGm,
} from './state.ts';
import { giveTo } from './things.ts';

/** How far off a group comes, how far ahead a pocket falls, and how wide that is. */
const MEETING_YD = 12;
const POCKET = { radius: 12, seconds: 300 };
/** A storm rises this far off, and heads for the party. */
const STORM = { awayYd: 70, radius: 30, speed: 2, seconds: 120 };
/** From the party to the near edge of a place that it comes upon. */
const BESIDE_YD = 12;
const PLACE_AHEAD_YD = 30;

const tableById = ({ adventure }: AdventureWorld, wanted: string): EncounterTable =>
  must(withId(adventure.encounterTables, wanted), 'a table');

const checkTable = ({ adventure }: AdventureWorld, wanted: string | undefined): Refusal | undefined =>
  !wanted || withId(adventure.encounterTables, wanted) ? undefined : refuse('There is no such encounter table.');

const groupNamed = ({ bench }: AdventureWorld, group: string): Creature[] =>
  Object.values(bench).filter((each) => !each.player && each.group === group);

/** Whoever leads the way, where they are, and which way they go. */
function vanguardOf(world: AdventureWorld): { at: Point; ahead: Point; roomYd: number } {
  const party = partyOf(world);
  const leader =
    party.find(({ goal }) => goal?.toward) ??
    party.find((each) => holdOf(world, each)) ??
    party.find(({ goal }) => goal) ??
    party[0];
  const at = leader ? positionOf(world, leader) : ORIGIN;
  const finish = withId(world.limbo.landmarks, world.adventure.race?.goal);
  const goal =
    finish && !leader?.goal?.toward ? placed(world, finish).disc : leader?.goal && inFrameNow(world, leader.goal, null);
  const ahead =
    goal && distance(goal, at) > 0 ? subtract(toward(at, goal, 1), at) : randomDirection(draw(world, 'encounters'));
  const under = topHoldAt(landOf(world), at)?.disc;
  return { at, ahead, roomYd: under ? under.radiusYd - distance(under, at) : Infinity };
}

/** The GM's commands that a row comes to. Those for its group are first. */
function commandsFor(world: AdventureWorld, row: EncounterRow, byItself = false): object[] {
  const { at, ahead, roomYd } = vanguardOf(world);
  const onward = (yards: number): Point => add(at, scale(ahead, yards));
  const spots: Point[] = partyOf(world).map((each) => positionOf(world, each));
  const arrivals = groupNamed(world, row.group ?? '').flatMap((each) => {
    const spot = freeSpotNear(onward(row.yards ?? Math.max(3, Math.min(MEETING_YD, roomYd - 3))), spots);
    spots.push(spot);
    return { ...copyOf(world, each), hidden: each.hidden && !byItself, group: row.label, at: spot };
  });
  const place = withId(world.limbo.landmarks, row.place);
  return [
    ...arrivals,
    row.pocket && {
      do: 'pocket',
      substance: row.pocket,
      at: onward(row.yards ?? POCKET.radius),
      over: true,
      ...POCKET,
    },
    row.storm && { do: 'storm', ...stormFrom(at, draw(world, 'encounters')) },
    place && {
      do: 'editLandmark',
      landmark: place.id,
      hidden: false,
      // One that the party does not halt for lies beside its way, or the holder would run aground on it.
      at: add(
        onward(place.disc.radiusYd + (row.yards ?? PLACE_AHEAD_YD)),
        scale({ x: ahead.y, y: -ahead.x }, byItself ? place.disc.radiusYd + BESIDE_YD : 0),
      ),
    },
    row.note && { do: 'showNote', note: row.note },
  ].filter((command) => typeof command === 'object');
}

function stormFrom(at: Point, random: Random) {
  const { awayYd, ...storm } = STORM;
  const heading = 45 * Math.floor(8 * random());
  return { ...storm, heading, at: add(at, scale(headingVector(heading), -awayYd)) };
}

export function encounterRules<W extends AdventureWorld>(prepare: PrepareAsGm<W>) {
  function* play(context: RuleContext<W>, table: EncounterTable | undefined, row: EncounterRow): Steps<void> {
    const { world } = context;
    world.adventure.encounter = null;
    if (row.once && table) table.rows = table.rows.filter((each) => !isSame(each, row));
    recordSecret(context, 'G9', line.scene`The encounter comes: ${row.label}.`);
    markImportant(context);
    if (row.group && groupNamed(world, row.group).length === 0)
      recordSecret(context, 'G9', line.danger`No group called ${row.group} is on the bench.`);
    const originals = groupNamed(world, row.group ?? '');
    for (const [index, command] of commandsFor(world, row, table?.byItself).entries()) {
      const { refusal, run } = prepare(context, command);
      if (refusal) recordSecret(context, 'G9', line.danger`Part of ${row.label} cannot happen: ${refusal.reason}`);
      const copy = world.creatures[(run && (yield* run(context))) ?? ''];
      const original = originals[index];
      if (copy && original) for (const thing of specialThingsOf(world, original)) giveTo(world, copy, thing);
    }
    const sighted = withId(world.limbo.landmarks, row.place);
    if (!sighted || sighted.hidden) return;
    record(
      context,
      'G9',
      line.scene`The party sights ${inSentence(sighted.name)}${table?.byItself ? '' : ', and halts'}.`,
    );
    for (const each of table?.byItself ? [] : partyOf(world)) halt(world, each);
  }

  /** Any row but the one that was just turned down, if there is another. */
  function* roll(context: RuleContext<W>, table: EncounterTable, except?: EncounterRow): Steps<void> {
    const { world } = context;
    const others = table.rows.filter((each) => !isSame(each, except));
    const rows = others.length > 0 ? others : table.rows;
    let left = draw(world, `encounter/${table.id}`)() * rows.reduce((sum, { weight }) => sum + weight, 0);
    const row = must(
      rows.find(({ weight }) => (left -= weight) < 0),
      'a row',
    );
    if (table.byItself && !except) return yield* play(context, table, row);
    world.adventure.encounter = { table: table.id, row: { ...row } };
    recordSecret(context, 'G9', line.scene`${table.name} gives ${row.label}.`);
    markHalting(context);
  }

  /** Called as each second ends. */
  function* rollWhenDue(context: RuleContext<W>): Steps<void> {
    const { world } = context;
    const { adventure, limbo, turns } = world;
    if (adventure.ending || turns) return;
    const doing = limbo.camp ? 'camp' : partyOf(world).some(({ goal }) => goal?.toward) ? 'road' : null;
    for (const table of adventure.encounterTables) {
      const isDue = table.during === 'always' || table.during === doing || (doing && table.during === 'both');
      if (adventure.encounter || table.rows.length === 0 || !isDue) continue;
      if (++table.elapsedSeconds < table.seconds) continue;
      table.elapsedSeconds = 0;
      if (d6(draw(world, `encounter/${table.id}`)) <= table.chance) yield* roll(context, table);
    }
  }

  const encounterTable = gmCommand({
    about: 'Writes an encounter table, or replaces one. A row may have a note, a group, a pocket, a storm and a place.',
    plan: ({ name }) => `write the table ${name}`,
    rehearse: false,
    fields: { table: idOf('encounterTable').optional(), ...encounterTableFields.shape },
    check: (world: W, { table, rows }) =>
      !table && world.adventure.encounterTables.length >= LIMITS.encounterTables
        ? refuse(`A table has room for ${LIMITS.encounterTables} encounter tables.`)
        : (checkTable(world, table) ??
          rows.map(({ note, place }) => checkNote(world, note) ?? checkPlace(world, place)).find(Boolean)),
    run(context, { table, ...fields }) {
      const { world } = context;
      const written = { ...fields, rows: fields.rows.map((row) => withoutUndefined(row)) };
      recordSecret(context, 'G9', line`The GM writes the encounter table ${fields.name}.`);
      if (table) return Object.assign(tableById(world, table), written).id;
      const id = mintId(world, 'encounters');
      world.adventure.encounterTables.push({ id, elapsedSeconds: 0, ...written });
      return id;
    },
  });

  const removeEncounterTable = gmCommand({
    about: 'Removes an encounter table.',
    plan: () => 'remove an encounter table',
    fields: { table: idOf('encounterTable') },
    check: (world: W, { table }) => checkTable(world, table),
    costs({ world }, { table }) {
      const { name, rows } = tableById(world, table);
      return rows.length > 0 ? [{ id: `encounters/${table}`, text: `The rows of ${name} would be lost.` }] : [];
    },
    run(context, { table }) {
      const { adventure } = context.world;
      recordSecret(context, 'G9', line`The GM removes the encounter table ${tableById(context.world, table).name}.`);
      removeWhere(adventure.encounterTables, ({ id }) => id === table);
      if (adventure.encounter?.table === table) adventure.encounter = null;
    },
  });

  const rollEncounter = gmCommand({
    about: 'Rolls a row of an encounter table now.',
    plan: () => 'roll an encounter',
    rehearse: false,
    fields: { table: idOf('encounterTable') },
    check: (world: W, { table }) =>
      checkTable(world, table) ??
      (tableById(world, table).rows.length > 0 ? undefined : refuse('That table has no rows.')),
    run: (context, { table }) => roll(context, tableById(context.world, table)),
  });

  const encounter = gmCommand({
    about: 'Accepts, rerolls or drops the encounter that has been rolled.',
    plan: false,
    rehearse: false,
    fields: { choice: oneOf(['accept', 'reroll', 'drop']) },
    check: ({ adventure }: W) => (adventure.encounter ? undefined : refuse('No encounter is waiting.')),
    *run(context, { choice }) {
      const { adventure } = context.world;
      const { table: id, row } = must(adventure.encounter, 'an encounter');
      const table = withId(adventure.encounterTables, id);
      if (choice === 'accept') return yield* play(context, table, row);
      if (choice === 'reroll' && table?.rows.length) return yield* roll(context, table, row);
      adventure.encounter = null;
      recordSecret(context, 'G9', line`The GM discards ${row.label}.`);
    },
  });

  return { rollWhenDue, commands: { encounterTable, removeEncounterTable, rollEncounter, encounter } };
}
