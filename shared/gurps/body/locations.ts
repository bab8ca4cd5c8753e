// B11: the parts of a body that a blow can land on.
import { z } from 'zod';
import { name, tagged, wholeNumber } from '../../core/fields.ts';
import { LIMITS } from '../../core/limits.ts';
import { list } from '../../core/saved.ts';
import { isPointed, type DamageType } from './damage.ts';

/** The parts that have rules of their own. Any other is wounded as a torso is. */
export const PARTS = [
  'torso',
  'skull',
  'eye',
  'face',
  'neck',
  'vitals',
  'groin',
  'arm',
  'leg',
  'hand',
  'foot',
] as const;
export type Part = (typeof PARTS)[number];

/** The parts of other bodies that are wounded as one of a human's is. */
const LIKE = new Map<string, Part>([
  ['brain', 'skull'],
  ['wing', 'arm'],
  ['tail', 'hand'],
  ['fin', 'hand'],
]);

export const locationName = tagged('location', z.string('must be text').trim().toLowerCase().pipe(name));

const locationFields = z.strictObject({
  name: locationName,
  /** Its kind, such as `arm` for the right arm. */
  id: locationName,
  penalty: wholeNumber(-LIMITS.modifier, LIMITS.modifier),
  /** The least and the most that 3d show for a random blow to land there. */
  rolls: z.tuple([wholeNumber(3, 18), wholeNumber(3, 18)]).nullable(),
});
export type HitLocation = z.infer<typeof locationFields>;

export const bodyField = list(locationFields, LIMITS.locations)
  .min(1, 'must have a location')
  .refine((body) => new Set(body.map((each) => each.name)).size === body.length, 'must name each location once');

const part = (called: string, penalty: number, least?: number, most = least): HitLocation => ({
  name: called,
  id: called.replace(/^(right|left) /, ''),
  penalty,
  rolls: least && most ? [least, most] : null,
});

export const HUMANOID: HitLocation[] = [
  part('eye', -9),
  part('skull', -7, 3, 4),
  part('face', -5, 5),
  part('right leg', -2, 6, 7),
  part('right arm', -2, 8),
  part('torso', 0, 9, 10),
  part('groin', -3, 11),
  part('left arm', -2, 12),
  part('left leg', -2, 13, 14),
  part('hand', -4, 15),
  part('foot', -4, 16),
  part('neck', -5, 17, 18),
  part('vitals', -3),
];

/** In place of a location's name, it leaves that to the dice. */
export const RANDOM = 'random';

export interface HasBody {
  /** Null for a human's. */
  body: HitLocation[] | null;
}

export const bodyOf = ({ body }: HasBody): HitLocation[] => body ?? HUMANOID;

export const partOf = ({ id }: Pick<HitLocation, 'id'>): Part | undefined =>
  PARTS.find((each) => each === id) ?? LIKE.get(id);

/** Where a blow lands that is aimed at nothing smaller: the torso, or failing that whatever is easiest to hit. */
export const mainLocation = (sheet: HasBody): HitLocation =>
  bodyOf(sheet).find(({ id }) => id === 'torso') ??
  bodyOf(sheet).reduce((easiest, each) => (each.penalty > easiest.penalty ? each : easiest));

/** By its name, or else its kind: `arm` is the first arm, and `left hand` a hand. */
export function locationNamed(sheet: HasBody, wanted: string): HitLocation | undefined {
  const kind = wanted.replace(/^(right|left) /, '');
  const body = bodyOf(sheet);
  return body.find((each) => each.name === wanted) ?? body.find((each) => each.name === kind || each.id === kind);
}

export const locationRolled = (sheet: HasBody, total: number): HitLocation =>
  bodyOf(sheet).find(({ rolls }) => rolls && total >= rolls[0] && total <= rolls[1]) ?? mainLocation(sheet);

/** Only a point finds an eye or the vitals. */
export const canStrike = (location: HitLocation, type: DamageType): boolean =>
  isPointed(type) || !(partOf(location) === 'eye' || partOf(location) === 'vitals');

const NEAR_THE_TORSO: (Part | undefined)[] = ['skull', 'eye', 'face', 'neck', 'vitals', 'groin'];

/** Whether a miss by 1 there hits the torso. */
export const isNearTheTorso = (location: HitLocation): boolean => NEAR_THE_TORSO.includes(partOf(location));

/** Whether it fells whoever it is crippled on. */
export const bearsWeight = (location: HitLocation): boolean => location.id === 'leg' || location.id === 'foot';
