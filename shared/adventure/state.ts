// What a GM has prepared, and what has come of it.
import { z } from 'zod';
import { amount, duration, flag, id, idOf, name, oneOf, tagged, wholeNumber } from '../core/fields.ts';
import { LIMITS } from '../core/limits.ts';
import { byId, count, list, object, tick } from '../core/saved.ts';
import type { Prepared } from '../gurps/command.ts';
import type { RuleContext, RuleQueries } from '../gurps/context.ts';
import { MOST_OF_A_THING } from '../gurps/sheet/sheet.ts';
import { pictureHash } from '../gurps/token.ts';
import { fromPlane, planePoint, type BaseWorld } from '../gurps/world.ts';
import { isWithin } from '../rules/limbo/places/outline.ts';
import { isOffstage, placesOf } from '../rules/limbo/places/places.ts';
import { isInTheOpen } from '../rules/limbo/places/sparing.ts';
import type { LimboWorld } from '../rules/limbo/state.ts';
import { SUBSTANCES } from '../rules/limbo/substances.ts';
import { topHoldAt } from '../rules/limbo/terrain/land.ts';
import { landOf } from '../rules/limbo/terrain/terrain.ts';
import { effectField } from '../rules/lorn/spells.ts';
import { itemFields, type LornWorld } from '../rules/lorn/state.ts';
import { framePointSchema, type FramePoint } from '../space/leg.ts';
import { pointSchema, roundPoint, type Point } from '../space/vector.ts';

/** Several lines, as they are typed or pasted. */
export const noteText = z
  .string('must be text')
  .max(LIMITS.noteLength, `must be at most ${LIMITS.noteLength} characters`)
  .meta({ examples: ['The abbot is *lying*.'] });

/** What players are shown of a note. */
const handout = object({ id, title: name, text: noteText, picture: pictureHash.nullable() });

const note = handout.extend({
  /** For the GM alone. */
  secret: noteText,
  /** What it is about. With none of these, it is loose. */
  place: id.nullable(),
  creature: id.nullable(),
  spot: framePointSchema.nullable(),
  /** It is shown when the party comes to what it is about. */
  onArrival: z.boolean(),
});
export type Note = Readonly<z.infer<typeof note>>;

const thingSchema = object({
  name,
  count: wholeNumber(1, MOST_OF_A_THING),
  /** What it does to whoever uses it, in the words of a spell's effects. */
  effect: effectField.optional(),
  /** It is one of Lorn's. */
  magic: itemFields.optional(),
});
export type Thing = z.infer<typeof thingSchema>;

const things = list(thingSchema, 2 * LIMITS.things);

/** Things that lie at a spot. */
const pile = object({ id, spot: framePointSchema, things });
export type Pile = z.infer<typeof pile>;

const rowFields = z.strictObject({
  label: name,
  weight: wholeNumber(1, 100).default(1),
  once: flag,
  note: idOf('note').optional(),
  group: name.optional().describe('of creatures on the bench, of which copies come'),
  yards: amount(3, 500).optional().describe('how far ahead its group, pocket or place comes'),
  pocket: oneOf(SUBSTANCES).optional(),
  storm: flag,
  place: idOf('landmark').optional().describe('which is put in the party’s way'),
});
export type EncounterRow = z.infer<typeof rowFields>;

export const encounterTableFields = z.strictObject({
  name,
  during: oneOf(['road', 'camp', 'both', 'always']).default('road'),
  seconds: duration(10, LIMITS.skipSeconds).default(600).describe('between rolls'),
  chance: wholeNumber(1, 6).default(2).describe('in 6'),
  byItself: flag.describe('what is rolled happens, and the GM is not asked'),
  rows: list(rowFields, LIMITS.encounterRows).default([]),
});

const encounterTable = encounterTableFields.extend({ id, elapsedSeconds: count });
export type EncounterTable = z.infer<typeof encounterTable>;

/** What each of those who were asked for a roll has come to. Null is one that is yet to be made. */
const rollCall = object({
  id,
  against: z.string(),
  secret: z.boolean(),
  results: byId(object({ name: z.string(), outcome: z.string().nullable(), made: z.boolean() })),
});

export const LEVELS = ['easy', 'normal', 'hard'] as const;
export type Level = (typeof LEVELS)[number];

export const raceFields = z.strictObject({
  goal: idOf('landmark'),
  prizes: list(z.strictObject({ thing: tagged('thing', name), points: wholeNumber(1, 1000) }), 20).default([]),
  code: name.nullable().default(null).describe('of the Crossing that it is'),
  level: oneOf(LEVELS).nullable().default(null),
});

/** A run to a place against the clock. */
const race = raceFields.extend({
  sinceTick: tick,
  untilTick: tick,
  /** Where the party was, every few seconds. */
  trail: list(pointSchema, LIMITS.trailPoints),
  /** How long each of the party has been out cold, and how often one has had to be brought back. */
  outSeconds: byId(count),
  returns: count,
  score: list(object({ what: z.string(), points: z.int() }), 30).nullable(),
});
export type Race = z.infer<typeof race>;

export const adventureSchema = object({
  /** What the players are told that it is all about. */
  premise: noteText,
  /** Players are told nothing of what the GM does, until time passes. */
  preparing: z.boolean(),
  /** These two are replaced, and never changed. */
  notes: list(note, LIMITS.notes).readonly(),
  journal: list(handout.extend({ tick }), 2 * LIMITS.notes).readonly(),
  encounterTables: list(encounterTable, LIMITS.encounterTables),
  /** The row that waits for the GM's word. */
  encounter: object({ table: id, row: rowFields }).nullable(),
  rollCall: rollCall.nullable(),
  /** By creature, but for Lorn's items, which that keeps. */
  carried: byId(things),
  piles: list(pile, LIMITS.piles),
  race: race.nullable(),
  /** The cells of the plane whose sites have become part of it. */
  wilds: list(z.string(), LIMITS.wilds).readonly(),
  ending: object({ tick, won: z.boolean(), text: noteText }).nullable(),
});
export type Adventure = z.infer<typeof adventureSchema>;

export const ADVENTURE_RULINGS = { ammunition: false, wilds: 0 };

export interface AdventureWorld extends LimboWorld, LornWorld {
  rulings: LimboWorld['rulings'] & LornWorld['rulings'] & typeof ADVENTURE_RULINGS;
  adventure: Adventure;
}

export type AdventureContext = RuleContext<AdventureWorld>;

/** Checks a command of the GM's, for one that gives others. */
export type PrepareAsGm<W extends BaseWorld> = (queries: RuleQueries<W>, command: unknown) => Prepared<W>;

export const newAdventure = (): Adventure => ({
  premise: '',
  preparing: false,
  notes: [],
  journal: [],
  encounterTables: [],
  encounter: null,
  rollCall: null,
  carried: {},
  piles: [],
  race: null,
  wilds: [],
  ending: null,
});

/** A spot that a command gives, in the frame of the place that it lies on, or else of its island. */
export function spotFor(world: AdventureWorld, at: Point, on: string | undefined): FramePoint {
  const point = planePoint(world, at, on);
  const isOpen = isInTheOpen(world, point);
  const under = placesOf(world).findLast(
    (each) => each.place.fill && isWithin(each, point) && (each.place.id === on || !(isOpen && isOffstage(each.place))),
  );
  const frame = under?.place.id ?? topHoldAt(landOf(world), point)?.hold.island ?? null;
  return { frame, at: roundPoint(fromPlane(world, point, frame), 1000) };
}

/** Whether a spot is in a place that is no part of the plane yet. */
export const isOffstageAt = ({ limbo }: AdventureWorld, { frame }: FramePoint): boolean =>
  limbo.landmarks.some((place) => place.id === frame && isOffstage(place));
