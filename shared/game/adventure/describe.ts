// The steps that would set up again what a GM has made, without the party.
import { copyOf, specialThingsOf } from '../../adventure/copies.ts';
import { swapValues, type AdventureStep, type Described } from '../../adventure/file.ts';
import type { Thing } from '../../adventure/state.ts';
import { writeWhen } from '../../adventure/story.ts';
import { isSame, must, withId } from '../../core/collections.ts';
import { id } from '../../core/fields.ts';
import { secondOf } from '../../core/time.ts';
import { is, type Creature } from '../../gurps/creature.ts';
import { allCreatures, creaturesOf, inFrameNow, positionOf } from '../../gurps/world.ts';
import { freeSpotNear } from '../../rules/limbo/places/haven.ts';
import { endsOfWall } from '../../rules/limbo/places/outline.ts';
import { isDrifting, placed } from '../../rules/limbo/places/places.ts';
import { rawTableOf } from '../../rules/limbo/raw/rerolls.ts';
import { formatRawTable, RAW_TABLE } from '../../rules/limbo/raw/table.ts';
import { isNative, PLAIN_FILL, type Edit, type Hold, type Landmark } from '../../rules/limbo/state.ts';
import { mediumCommand, SUBSTANCES } from '../../rules/limbo/substances.ts';
import { topHoldAt } from '../../rules/limbo/terrain/land.ts';
import { endsOf, strokesOf } from '../../rules/limbo/terrain/shapes.ts';
import { landOf } from '../../rules/limbo/terrain/terrain.ts';
import { formatBands } from '../../rules/lorn/bands.ts';
import { spellNamed, SPELLS } from '../../rules/lorn/spells.ts';
import type { FramePoint } from '../../space/leg.ts';
import { between, distance, headingOf, ORIGIN, roundPoint, subtract, type Point } from '../../space/vector.ts';
import { picturesNamedBy } from '../pictures.ts';
import { DEFAULT_RULINGS, type Rulings } from '../rulebook/rule.ts';
import type { World } from '../world.ts';

type Step = AdventureStep;

function siteStep({ kind, path: [from = ORIGIN, to], halfYd, hidden, mana }: World['lorn']['sites'][number]): Step {
  const extent = to
    ? { at: between(from, to, 0.5), yards: distance(from, to) / 2, heading: headingOf(subtract(to, from)) }
    : { at: from, yards: halfYd };
  return { do: 'site', kind, hidden, mana, ...extent };
}

function ruleSteps(world: World): Step[] {
  const { media, ...rulings } = world.rulings;
  const changed = Object.entries(rulings).filter(([key, value]) => value !== DEFAULT_RULINGS[key as keyof Rulings]);
  const { spells, tables, sites } = world.lorn;
  const table = rawTableOf(world);
  return [
    ...(changed.length > 0 ? [{ do: 'rulings', ...Object.fromEntries(changed) }] : []),
    ...SUBSTANCES.filter((each) => !isSame(media[each], DEFAULT_RULINGS.media[each])).map((each) =>
      mediumCommand(each, media[each]),
    ),
    ...(isSame(table, RAW_TABLE) ? [] : [{ do: 'rawTable', rows: formatRawTable(table) }]),
    ...(spells
      ? SPELLS.filter(({ name }) => !spellNamed(spells, name)).map(({ name }) => ({ do: 'unlistSpell', spell: name }))
      : []),
    ...(spells ?? [])
      .filter((spell) => !isSame(spell, spellNamed(SPELLS, spell.name)))
      .map((spell) => ({ do: 'listSpell', spell })),
    ...Object.entries(tables).map(([which, bands]) => ({ do: 'magicTable', table: which, rows: formatBands(bands) })),
    ...sites.map(siteStep),
    ...(world.adventure.premise ? [{ do: 'story', premise: world.adventure.premise }] : []),
  ];
}

/** A feature, as one step for each stretch of it that stands. */
function featureSteps(edit: Edit, shift: (at: Point) => Point, fields: { do: string }): Step[] {
  const { feature, heading, disc, ruined } = edit;
  const pieces = strokesOf(edit)?.map(({ path }) => path) ?? [[disc]];
  return pieces.map(([at = disc, to]) => ({ ...fields, feature, heading, ruined, at: shift(at), to: to && shift(to) }));
}

function placeSteps(world: World, place: Landmark): Step[] {
  const { id, name, kind, disc, size, fill, stability, hidden, feature, start, picture } = place;
  const { x, y } = placed(world, place).disc;
  const local = (at: Point): Point => roundPoint(subtract(at, disc), 1000);
  const common = { called: id, name, at: { x, y }, hidden, ...fill };
  const on = { place: id, on: id };
  const isPlain = !fill || (feature !== null && place.edits.length + place.doors.length + place.labels.length === 0);
  const drifts = isDrifting(place);
  if (isPlain)
    return [
      { do: 'landmark', ...common, kind, radius: disc.radiusYd, feature: feature ?? undefined },
      ...(drifts || start || stability !== 'shapeable'
        ? [{ do: 'editLandmark', landmark: id, drifts, start, ...(fill && { stability }) }]
        : []),
    ];
  const extent = size ? { width: size.widthYd, height: size.heightYd } : { radius: disc.radiusYd };
  return [
    { do: 'place', ...common, ...extent, stability, drifts, start, picture, walls: place.walls },
    ...place.edits.flatMap((edit): Step[] => {
      const { ground, medium, stroke } = edit;
      if (edit.feature) return featureSteps(edit, local, { do: 'build', ...on });
      return stroke
        ? [{ do: 'paintPlace', ...on, ground, medium, path: stroke.path.map(local), width: 2 * stroke.halfYd }]
        : [];
    }),
    ...place.doors.map(({ id: called, ends, state, key }) => {
      const [at, to] = endsOfWall(ends).map(local);
      return { do: 'addDoor', called, ...on, at, to, state, key };
    }),
    ...place.labels.map(({ at, text }) => ({ do: 'label', ...on, at: local(at), text })),
  ];
}

const thingStep = ({ name, ...thing }: Thing, where: object): Step => ({
  do: 'addThing',
  thing: name,
  ...thing,
  ...where,
});

/** A point as it is written, which is on a place if it lies in one's frame. */
function whereOf(world: World, spot: FramePoint): { at: Point; on?: string } {
  const place = withId(world.limbo.landmarks, spot.frame);
  const isOwn = place && place.disc.x === 0 && place.disc.y === 0 && place.fill && !place.feature;
  return isOwn ? { at: spot.at, on: place.id } : { at: roundPoint(inFrameNow(world, spot, null), 1000) };
}

function creatureSteps(world: World, creature: Creature, at: Point): Step[] {
  const { id, hidden } = creature;
  const isConcealed = world.limbo.landmarks.some(({ concealed }) => concealed.includes(id));
  const special = specialThingsOf(world, creature);
  return [
    { ...copyOf(world, creature), called: id, hidden: hidden && !isConcealed, at: roundPoint(at, 1000) },
    ...special.map((thing) => thingStep(thing, { who: id })),
  ];
}

/** What its holder has built comes back as shaping, which takes its time. What was painted does not. */
function holdSteps(world: World, { holder, island, radiusYd, fill, frozen }: Hold): Step[] {
  const onPlane = (at: Point): Point => roundPoint(inFrameNow(world, { frame: island, at }, null), 1000);
  const land = landOf(world);
  const isOwn = (edit: Edit): boolean =>
    edit.feature !== undefined &&
    edit.shaper === holder &&
    [...endsOf(edit)].every((end) => topHoldAt(land, onPlane(end))?.hold.holder === holder);
  return [
    { do: 'grant', who: holder, radius: radiusYd, filled: true },
    ...(isSame(fill, PLAIN_FILL) ? [] : [{ do: 'shape', as: holder, ...fill }]),
    ...(frozen ? [{ do: 'freeze', who: holder }] : []),
    ...(world.limbo.keeper === holder ? [{ do: 'haven', who: holder }] : []),
    ...land
      .shapesOn(island)
      .filter(isOwn)
      .flatMap((edit) => featureSteps(edit, onPlane, { do: 'shape', as: holder } as Step)),
  ];
}

function storySteps(world: World): Step[] {
  const { notes, piles, encounterTables, race } = world.adventure;
  const isGms = (id: string | null): id is string =>
    id !== null && allCreatures(world).some((each) => each.id === id && isPrepared(world, each));
  const exists = (id: string | undefined): string | undefined =>
    withId<{ id: string }>([...notes, ...world.limbo.landmarks], id) ? id : undefined;
  return [
    ...notes.map(({ id, place, creature, spot, ...written }) => ({
      do: 'note',
      called: id,
      ...written,
      place: place ?? undefined,
      creature: isGms(creature) ? creature : undefined,
      ...(spot && whereOf(world, spot)),
    })),
    ...piles.flatMap(({ spot, things }) => things.map((thing) => thingStep(thing, whereOf(world, spot)))),
    ...encounterTables.map(({ id, elapsedSeconds: _elapsed, rows, ...table }) => ({
      do: 'encounterTable',
      called: id,
      ...table,
      rows: rows.map((row) => ({ ...row, note: exists(row.note), place: exists(row.place) })),
    })),
    ...(race && !race.score
      ? [
          {
            do: 'race',
            goal: race.goal,
            prizes: race.prizes,
            seconds: Math.max(60, secondOf(race.untilTick) - secondOf(world.tick)),
          },
        ]
      : []),
    ...world.plans.map(({ tick, when, command }) => ({
      do: 'schedule',
      command,
      ...(when ? { when: writeWhen(when) } : { second: Math.max(1, secondOf(tick) - secondOf(world.tick)) }),
    })),
  ];
}

/** Gives each id a short name. A step that names something which is not in the file, such as one of the party, is left out. */
function withNames(steps: Step[]): { steps: Step[]; leftOut: number } {
  const names = new Map<string, string>();
  const kept = steps.flatMap(({ called, ...step }) => {
    let isWhole = true;
    const named = swapValues(step, (value) => {
      if (!id.safeParse(value).success) return undefined;
      isWhole &&= names.has(value as string);
      return { the: names.get(value as string) };
    }) as Step;
    if (called && isWhole) names.set(called, `${step.do} ${names.size + 1}`);
    return isWhole ? { ...named, called: names.get(called ?? '') } : [];
  });
  return { steps: JSON.parse(JSON.stringify(kept)) as Step[], leftOut: steps.length - kept.length };
}

const isPrepared = (world: World, creature: Creature): boolean =>
  !creature.player && !is(creature, 'dead') && !isNative(world, creature);

function described(title: string, middle: Point, all: Step[]): Described {
  const { steps, leftOut } = withNames(all);
  return {
    script: { title, middle, steps },
    pictures: [...new Set(steps.flatMap(picturesNamedBy))],
    leftOut: leftOut > 0 ? [`Plans that name the party, an island or something that is gone: ${leftOut}.`] : [],
  };
}

export const isPlayed = (world: World): boolean =>
  world.adventure.journal.length > 0 ||
  world.adventure.ending !== null ||
  allCreatures(world).some((each) => !each.player && is(each, 'dead'));

const USED_UP = 'What play has used up: the dead, things taken and plans that have come.';

export function describeAdventure(world: World, title: string): Described {
  const { landmarks, holds, pockets } = world.limbo;
  const cast = creaturesOf(world).filter((each) => isPrepared(world, each));
  const reserves = Object.values(world.bench).filter((each) => isPrepared(world, each));
  const first = landmarks.findLast(({ start }) => start) ?? landmarks[0];
  const { x, y } = first ? placed(world, first).disc : cast[0] ? positionOf(world, cast[0]) : ORIGIN;
  const whole = described(title, { x, y }, [
    ...ruleSteps(world),
    ...landmarks.flatMap((place) => placeSteps(world, place)),
    ...landmarks.flatMap(({ id: landmark, leadsTo }) => (leadsTo ? { do: 'editLandmark', landmark, leadsTo } : [])),
    ...pockets.flatMap(({ disc, substance, untilTick }) =>
      untilTick === null ? { do: 'pocket', substance, at: { x: disc.x, y: disc.y }, radius: disc.radiusYd } : [],
    ),
    ...cast.flatMap((each) => creatureSteps(world, each, positionOf(world, each))),
    ...holds
      .toReversed()
      .filter(({ holder }) => withId(cast, holder))
      .flatMap((hold) => holdSteps(world, hold)),
    ...reserves.flatMap((each) => [...creatureSteps(world, each, { x, y }), { do: 'bench', who: each.id }]),
    ...storySteps(world),
  ]);
  return { ...whole, leftOut: [...(isPlayed(world) ? [USED_UP] : []), ...whole.leftOut] };
}

/** Some creatures, as they stand toward one another, for the bestiary. */
export function describeCreatures(world: World, title: string, members: Creature[]): Described {
  const spots: Point[] = [];
  const [first] = members;
  const middle = first ? positionOf(world, first) : ORIGIN;
  const steps = members.flatMap((each) => {
    const own = subtract(positionOf(world, each), middle);
    // Those on the bench are nowhere, and those far off would land out of sight.
    spots.push(freeSpotNear(each.id in world.creatures && distance(own, ORIGIN) <= 30 ? own : ORIGIN, spots));
    const [spawn, ...things] = creatureSteps(world, each, spots.at(-1) ?? ORIGIN);
    return [
      { ...must(spawn, 'a step'), hidden: false, player: false, group: members.length > 1 ? title : null },
      ...things,
    ];
  });
  return described(title, ORIGIN, steps);
}
