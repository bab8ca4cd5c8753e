// G11: an adventure that is a run to a place against the clock, and has a score.
import { withId } from '../core/collections.ts';
import { duration } from '../core/fields.ts';
import { LIMITS } from '../core/limits.ts';
import { formatDuration, secondOf, TICKS_PER_SECOND } from '../core/time.ts';
import { capital, inSentence, someOf } from '../core/words.ts';
import { makeWhole } from '../gurps/body/recovery.ts';
import { gmCommand } from '../gurps/command.ts';
import { is, isOutCold, type Creature } from '../gurps/creature.ts';
import { line, record } from '../gurps/record.ts';
import { removeCreature } from '../gurps/roster.ts';
import { creaturesOf, positionOf, yardsBetween } from '../gurps/world.ts';
import { teleport } from '../rules/limbo/places/landmarks.ts';
import { checkPlace, placeById, placed } from '../rules/limbo/places/places.ts';
import { holdOf, visitorOf } from '../rules/limbo/state.ts';
import { holdDisc } from '../rules/limbo/terrain/terrain.ts';
import { covers, discAt } from '../space/disc.ts';
import { add, distance, roundPoint, type Point } from '../space/vector.ts';
import { hasArrivedAt } from './notes.ts';
import { raceFields, type AdventureContext, type AdventureWorld, type Race } from './state.ts';
import { endAdventure } from './story.ts';
import { describeThing, isCalled } from './thing-names.ts';
import { thingsOf } from './things.ts';

const POINTS = { arrival: 500, second: 1, member: 50, castaway: 250, return: -100, perYards: 10 };
/** Whoever is this near the goal when the first arrives is through as well, as is anyone on the ground that brought it. */
const THROUGH_YD = 25;
/** So that nobody sits out for a minute. */
const OUT_SECONDS = 50;
const ASTRAY_YD = 40;
/** Hunters and corpses that are this far from the party have no more part in it. */
const GONE_YD = 75;

export const race = gmCommand({
  about:
    'Makes the adventure a race to a place. It is won on arrival, and lost when the time is up or the whole party is down.',
  plan: ({ goal }) => `start a race to ${goal}`,
  rehearse: false,
  fields: { ...raceFields.shape, seconds: duration(60, 3 * 3600) },
  check: (world: AdventureWorld, { goal }) => checkPlace(world, goal),
  run(context, { seconds, ...fields }) {
    const { world } = context;
    const span = { sinceTick: world.tick, untilTick: world.tick + seconds * TICKS_PER_SECOND };
    world.adventure.race = { ...fields, ...span, trail: [], outSeconds: {}, returns: 0, score: null };
    record(
      context,
      'G11',
      line.scene`The party has ${formatDuration(seconds)} to reach ${placeById(world, fields.goal).name}.`,
    );
  },
});

function scoreOf(world: AdventureWorld, run: Race, goal: Point, won: boolean): NonNullable<Race['score']> {
  const present = creaturesOf(world).filter((each) => !each.hidden && !is(each, 'dead'));
  const decks = present
    .filter((each) => each.player && distance(positionOf(world, each), goal) <= THROUGH_YD)
    .flatMap((each) => holdOf(world, each) ?? [])
    .map((hold) => holdDisc(world, hold));
  const through = present.filter((each) =>
    [discAt(goal, THROUGH_YD), ...decks].some((disc) => covers(disc, positionOf(world, each))),
  );
  const members = through.filter(({ player }) => player);
  const missing = present.filter((each) => each.player && !members.includes(each));
  const castaways = through.filter(({ player, side }) => !player && side === 'friend').length;
  const things = members.flatMap((each) => thingsOf(world, each));
  const secondsLeft = secondOf(run.untilTick) - secondOf(world.tick);
  const [start = goal] = run.trail;
  const gainedYd = Math.round(distance(start, goal) - Math.min(...run.trail.map((at) => distance(at, goal))));
  const lines = won
    ? [
        { what: 'Through', points: POINTS.arrival },
        { what: `${formatDuration(secondsLeft)} to spare`, points: secondsLeft * POINTS.second },
        { what: `${members.length} of the party`, points: members.length * POINTS.member },
        { what: castaways === 1 ? 'A castaway' : `${castaways} castaways`, points: castaways * POINTS.castaway },
        ...run.prizes.map(({ thing, points }) => {
          const count = things.filter(isCalled(thing)).reduce((sum, each) => sum + each.count, 0);
          return { what: describeThing({ name: thing, count }), points: count * points };
        }),
        { what: `Brought back ×${run.returns}`, points: run.returns * POINTS.return },
      ]
    : [{ what: `${gainedYd} yd gained`, points: Math.round(gainedYd / POINTS.perYards) }];
  const leftBehind = `Left behind, with all that they carry: ${someOf(missing.map(({ sheet }) => sheet.name))}`;
  return [
    ...lines.filter(({ points }) => points !== 0),
    ...(won && missing.length > 0 ? [{ what: leftBehind, points: 0 }] : []),
  ];
}

/** Null unless it is out cold or far behind. */
export function secondsUntilReturn({ outSeconds }: Race, { id }: Creature): number | null {
  const seconds = outSeconds[id];
  return seconds === undefined ? null : Math.max(0, OUT_SECONDS - seconds);
}

/** Whoever has been out cold or far behind for too long is found again, whole, beside one who is still up. */
function bringBack(context: AdventureContext, run: Race, party: Creature[], goal: Point): void {
  const { world } = context;
  const up = party.filter((each) => !isOutCold(each));
  const [host] = up.toSorted((a, b) => (holdOf(world, b)?.radiusYd ?? 0) - (holdOf(world, a)?.radiusYd ?? 0));
  const awayYd = (each: Creature): number => distance(positionOf(world, each), goal);
  for (const each of party) {
    const isAstray = host && yardsBetween(world, each, host) > ASTRAY_YD && awayYd(each) > awayYd(host);
    const seconds = isOutCold(each) || isAstray ? (run.outSeconds[each.id] ?? 0) + 1 : 0;
    if (seconds > 0) run.outSeconds[each.id] = seconds;
    else delete run.outSeconds[each.id];
    if (seconds < OUT_SECONDS || !host) continue;
    makeWhole(context, each);
    teleport(context, each, add(positionOf(world, host), { x: 1, y: 1 }));
    visitorOf(world, each).exposure = {};
    delete run.outSeconds[each.id];
    run.returns++;
    record(context, 'G11', line.scene`${each} returns whole, which costs ${-POINTS.return} points.`);
  }
}

/** Called as each second ends. */
export function runRace(context: AdventureContext): void {
  const { world } = context;
  const { race: run, ending } = world.adventure;
  const place = withId(world.limbo.landmarks, run?.goal);
  const party = run ? creaturesOf(world).filter(({ player, hidden }) => player && !hidden) : [];
  if (!run || run.score || ending || !place || party.length === 0) return;
  const goal = placed(world, place).disc;
  const spots = party.map((each) => positionOf(world, each));
  const won = hasArrivedAt(world, place.id);
  const loss =
    world.tick >= run.untilTick
      ? `${capital(place.name)} has closed.`
      : party.every(isOutCold)
        ? 'The whole party is down.'
        : null;
  const share = (world.tick - run.sinceTick) / (run.untilTick - run.sinceTick);
  const helm =
    spots[
      Math.max(
        0,
        party.findIndex((each) => holdOf(world, each)),
      )
    ] ?? goal;
  if (run.trail.length <= Math.min(share * (LIMITS.trailPoints - 2), LIMITS.trailPoints - 2) || won || loss)
    run.trail.push(roundPoint(won ? goal : helm, 1));
  if (won || loss) {
    run.score = scoreOf(world, run, goal, won);
    return endAdventure(context, won, won ? `The party is through ${inSentence(place.name)}.` : (loss ?? ''));
  }
  bringBack(context, run, party, goal);
  clearAway(context, spots, goal);
}

/** Takes out of play the foes of encounters that are done with, so that neither their holds nor their bodies pile up. */
function clearAway(context: AdventureContext, party: Point[], goal: Point): void {
  const { world } = context;
  const met = new Set<string | null>(
    world.adventure.encounterTables.flatMap(({ rows }) => rows.map(({ label }) => label)),
  );
  for (const each of creaturesOf(world)) {
    if (!met.has(each.group) || each.player || each.hidden || each.side !== 'foe' || thingsOf(world, each).length > 0)
      continue;
    const at = positionOf(world, each);
    const isBehind = party.every((spot) => distance(spot, at) > GONE_YD && distance(spot, goal) < distance(at, goal));
    if (each.policy === 'hunter' ? !isOutCold(each) && !isBehind : !isOutCold(each) || !isBehind) continue;
    record(context, 'G11', line.routine`${each} melts back into the chaos.`);
    removeCreature(context, each);
  }
}
