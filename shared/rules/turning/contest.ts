// T1, T2, T5: the priest's roll against each type's.
import { idsOf } from '../../core/collections.ts';
import { flag } from '../../core/fields.ts';
import { signed } from '../../core/log.ts';
import { TICKS_PER_SECOND } from '../../core/time.ts';
import { anywayField, checkStanding, takeManeuver } from '../../gurps/combat/seconds.ts';
import { creatureCommand } from '../../gurps/command.ts';
import { attributeModifiers, helpless, is, type Creature } from '../../gurps/creature.ts';
import { defineSuccessRoll, rollSuccess } from '../../gurps/dice/deferred-rolls.ts';
import {
  asRolled,
  checkTarget,
  forecastOf,
  succeeded,
  targetOf,
  type SuccessRoll,
  type Test,
} from '../../gurps/dice/roll.ts';
import { percent, THROWS } from '../../gurps/dice/success.ts';
import { halt } from '../../gurps/movement/walking.ts';
import { cue, line, listed, record } from '../../gurps/record.ts';
import { refuse, type Refusal } from '../../gurps/refusal.ts';
import { UNDEAD_TYPES, type UndeadType } from '../../gurps/sheet/sheet.ts';
import { traitLevel } from '../../gurps/sheet/traits.ts';
import { creaturesOf, yardsBetween } from '../../gurps/world.ts';
import { EDGE_YD } from '../../space/disc.ts';
import { blunder } from './mishap.ts';
import { smite, type Rite } from './smiting.ts';
import {
  embolden,
  equivalentOf,
  faithOf,
  isPriest,
  livingAmong,
  mark,
  marksOf,
  type TurningContext,
  type TurningWorld,
} from './state.ts';
import {
  CRITICAL_BONUS,
  CRITICAL_CHOICES,
  CRITICAL_WEAKENING,
  describeConduct,
  describeRow,
  ROW_NAMES,
  rowFor,
  ROWS,
  type RowName,
  type Smiting,
} from './tables.ts';

/** Hidden undead are lying in wait, and a turning that touched them would give them away. */
function undeadNear(world: TurningWorld, priest: Creature): Creature[] {
  const away = (other: Creature): number => yardsBetween(world, priest, other);
  return creaturesOf(world)
    .filter(
      (each) =>
        each.sheet.undead &&
        each !== priest &&
        !each.hidden &&
        !is(each, 'dead') &&
        away(each) <= world.rulings.turningYd + EDGE_YD,
    )
    .toSorted((a, b) => equivalentOf(world, a) - equivalentOf(world, b) || away(a) - away(b));
}

const isImmune = (world: TurningWorld, priest: Creature, undead: Creature): boolean =>
  marksOf(world, undead).immuneTo.includes(faithOf(priest));

const wasTried = (world: TurningWorld, priest: Creature, undead: Creature): boolean =>
  world.turning.tries.some(
    (each) => each.priest === priest.id && each.undead === undead.id && world.tick < each.untilTick,
  );

interface Group {
  type: UndeadType;
  /** The strongest, which rolls for them all. */
  leader: Creature;
  members: Creature[];
}

/** Those that the priest may try to turn, by type, weakest first. */
export function groupsOf(
  world: TurningWorld,
  priest: Creature,
  counts: (undead: Creature) => boolean = () => true,
): Group[] {
  const targets = undeadNear(world, priest).filter(
    (each) => !isImmune(world, priest, each) && !wasTried(world, priest, each) && counts(each),
  );
  return UNDEAD_TYPES.flatMap((type) => {
    const members = targets.filter(({ sheet }) => sheet.undead === type);
    const leader = members.at(-1);
    return leader ? [{ type, leader, members }] : [];
  }).toSorted((a, b) => equivalentOf(world, a.leader) - equivalentOf(world, b.leader));
}

function priestTest(by: Creature): Test {
  return {
    by,
    label: 'Turn Undead',
    base: by.sheet.iq + traitLevel(by.sheet, 'turn undead'),
    modifiers: attributeModifiers(by, 'IQ'),
    natural: true,
  };
}

/** Nothing is turned by a priest's 18, or through its own 3. */
const differenceOf = (score: number, total: number, equivalent: number, resisted: number): number =>
  total === 18 || resisted === 3 ? -Infinity : score - total - (equivalent - resisted);

/** One type's roll: puts its members' rows in force, and returns them. */
function resolveGroup(
  context: TurningContext,
  { by: priest, total, test }: SuccessRoll,
  resistance: SuccessRoll,
  members: Creature[],
): Map<Creature, RowName> {
  const { world } = context;
  const differences = members.map((each) =>
    differenceOf(test.target, total, equivalentOf(world, each), resistance.total),
  );
  const rows = new Map<Creature, RowName>();
  for (const [count, difference] of [...new Set(differences)].entries()) {
    const alike = members.filter((_, index) => differences[index] === difference);
    const row = rowFor(difference);
    // The difference would tell a player the roll of the GM's creatures.
    const gmOnly = Number.isFinite(difference) ? ` (difference ${difference})` : '';
    record(
      context,
      'T2',
      [...listed(alike), row ? `: row ${row}, ${describeConduct(ROWS[row])}` : ': not turned', { gmOnly }, '.'],
      count === 0 ? [resistance] : [],
    );
    if (row) for (const each of alike) rows.set(each, row);
  }
  for (const [undead, row] of rows) {
    world.turning.turned[undead.id] = {
      priest: priest.id,
      row,
      untilTick: world.tick + world.rulings.turningSeconds * TICKS_PER_SECOND,
      obeys: null,
    };
    halt(world, undead);
  }
  if (resistance.total === 3) {
    const barred = priest.sheet.god === null ? [priest] : [`a priest of ${priest.sheet.god}`];
    record(context, 'T5', [
      ...listed(members),
      ' can never be turned by ',
      ...barred,
      `, and will attack at ${signed(CRITICAL_BONUS)}.`,
    ]);
    for (const each of members) {
      mark(world, each, { immuneTo: [...marksOf(world, each).immuneTo, faithOf(priest)] });
      embolden(world, each, CRITICAL_BONUS);
      const turner = world.creatures[world.turning.turned[each.id]?.priest ?? ''];
      if (turner && faithOf(turner) === faithOf(priest)) delete world.turning.turned[each.id];
    }
  } else if (resistance.total === 18) {
    record(context, 'T5', [
      'The power breaks ',
      ...listed(members),
      `: ${CRITICAL_WEAKENING} weaker against turning, for good.`,
    ]);
    for (const each of members) mark(world, each, { weakened: marksOf(world, each).weakened + CRITICAL_WEAKENING });
  }
  return rows;
}

function waysOf(world: TurningWorld, { by: priest, total }: SuccessRoll, rows: Map<Creature, RowName>): Rite['ways'] {
  const best = ROW_NAMES.findLast((name) => [...rows.values()].includes(name));
  const within = (undead: Creature, { limit }: Smiting): boolean => equivalentOf(world, undead) <= limit;
  const ownRowDestroys = (undead: Creature): boolean => {
    const row = rows.get(undead);
    return row !== undefined && (ROWS[row].choices ?? []).some((choice) => within(undead, choice));
  };
  const exposed = undeadNear(world, priest).filter((each) =>
    total === 3 ? !isImmune(world, priest, each) : ownRowDestroys(each),
  );
  const choices = total === 3 ? CRITICAL_CHOICES : ((best && ROWS[best].choices) ?? []);
  return choices.map((choice) => ({ ...choice, victims: idsOf(exposed.filter((each) => within(each, choice))) }));
}

export const TURNING = defineSuccessRoll<TurningWorld, Pick<Rite, 'control' | 'choose'> & { groups: string[][] }>({
  id: 'turningUndead',
  label: 'turning undead',
  isPoor: ([priest, ...types], index) =>
    index === 0 &&
    priest !== undefined &&
    (!succeeded(priest) || types.some(({ test }) => test.margin > priest.test.margin)),
  resolve(context, { groups, ...terms }, roll, ...resistances) {
    const { world } = context;
    const priest = roll.by;
    const late = helpless(priest) || !world.rulings.turning;
    record(
      context,
      'T1',
      line`${priest} calls on ${priest.sheet.god ?? 'holy power'} to ${terms.control ? 'command' : 'turn'} the undead${late ? ', too late' : ''}.`,
      [roll],
    );
    if (late) return;
    cue(context, 'turning');
    const results = resistances.map((resistance, index) => {
      const members = livingAmong(world, groups[index] ?? []);
      return {
        members,
        broken: resistance.total === 18,
        rows: members.length > 0 ? resolveGroup(context, roll, resistance, members) : [],
      };
    });
    const rows = new Map(results.flatMap((each) => [...each.rows]));
    const seared = [...rows]
      .filter(([undead, row]) => equivalentOf(world, undead) >= (ROWS[row].hurtsFrom ?? Infinity))
      .map(([{ id }]) => id);
    const hurts = [seared, ...results.filter(({ broken }) => broken).map(({ members }) => idsOf(members))];
    const rite = { ...terms, priest: priest.id, ways: waysOf(world, roll, rows), hurts };
    if (roll.total === 18) blunder(context, rite, groups.flat());
    else smite(context, rite);
  },
});

/** The chance of each row, and under null of no effect. */
function rowOdds(score: number, equivalent: number): Map<RowName | null, number> {
  const odds = new Map<RowName | null, number>();
  for (const a of THROWS) {
    for (const b of THROWS) {
      const row = rowFor(differenceOf(score, a.total, equivalent, b.total));
      odds.set(row, (odds.get(row) ?? 0) + (a.ways * b.ways) / 216 / 216);
    }
  }
  return odds;
}

function checkTargets(world: TurningWorld, priest: Creature): Refusal | undefined {
  if (groupsOf(world, priest).length > 0) return undefined;
  const near = undeadNear(world, priest);
  if (near.length === 0) return refuse(`No undead are within ${world.rulings.turningYd} yd.`);
  return near.every((each) => isImmune(world, priest, each))
    ? refuse(
        `These undead can never be turned by ${priest.sheet.god === null ? priest.sheet.name : `a priest of ${priest.sheet.god}`}.`,
      )
    : refuse(`${priest.sheet.name} gets one try in ${world.rulings.turningSeconds} s against the same undead.`);
}

export const turn = creatureCommand({
  about: 'Turns, or controls, the undead nearby. With `choose`, the priest is asked for the choices.',
  fields: { control: flag, choose: flag, ...anywayField },
  check(world: TurningWorld, { anyway }, priest, queries) {
    if (!world.rulings.turning) return refuse('The rules for turning undead are switched off at this table.');
    if (!isPriest(priest)) return refuse(`${priest.sheet.name} lacks the trait Turn Undead.`);
    return checkTargets(world, priest) ?? checkTarget(priestTest(priest)) ?? checkStanding(queries, priest, anyway);
  },
  forecast(queries, _, priest) {
    const { world } = queries;
    const test = priestTest(priest);
    const groups = groupsOf(world, priest, (each) => queries.knowsOf(priest, each));
    // A dracolich's figure is its IQ, which is the GM's secret.
    const odds = groups.map(({ type, leader }) =>
      priest.player && type === 'dracolich' ? null : rowOdds(targetOf(asRolled(test)), equivalentOf(world, leader)),
    );
    const rows = [null, ...ROW_NAMES].map((row) => [
      row ? `${row}: ${describeRow(ROWS[row])}` : 'No effect',
      ...odds.map((each) => (each ? percent(each.get(row) ?? 0) : '?')),
    ]);
    return {
      ...forecastOf(test),
      odds: undefined,
      table: [['Result', ...groups.map(({ type, members }) => `${type} ×${members.length}`)], ...rows],
    };
  },
  run(context, { control, choose }, priest) {
    const { world } = context;
    const groups = groupsOf(world, priest);
    if (!takeManeuver(context, priest)) return;
    const untilTick = world.tick + world.rulings.turningSeconds * TICKS_PER_SECOND;
    for (const { id } of groups.flatMap(({ members }) => members))
      world.turning.tries.push({ priest: priest.id, undead: id, untilTick });
    const resistances = groups.map(({ type, leader }): Test => ({
      by: leader,
      label: type,
      base: equivalentOf(world, leader),
      modifiers: [],
      natural: true,
    }));
    rollSuccess(context, TURNING, { control, choose, groups: groups.map(({ members }) => idsOf(members)) }, [
      priestTest(priest),
      ...resistances,
    ]);
  },
});
