// A step's `do`, and how its names and pairs become the command that a page would send. Ranges are left to the game,
// so that a scenario can show a refusal.
import { TRICKS } from '../../shared/rules/limbo/tricks.ts';
import { LANDMARK_KINDS } from '../../shared/rules/limbo/state.ts';
import { z } from 'zod';
import { CONDITIONS } from '../../shared/gurps/creature.ts';
import { FEATURE_NAMES } from '../../shared/rules/limbo/features.ts';
import { GROUNDS, SUBSTANCES } from '../../shared/rules/limbo/substances.ts';
import { duration, flag, listOf, number, pair, text, word, type Cast } from './fields.ts';

export function orderFields(cast: Cast): Record<string, z.ZodRawShape> {
  const at = pair(number);
  const fill = { ground: word(GROUNDS).optional(), medium: word(SUBSTANCES).optional() };
  const conditions = listOf(word(CONDITIONS)).optional();
  return {
    claim: { radius: number.optional(), against: cast.optional(), ...fill },
    shape: { ...fill, feature: word(FEATURE_NAMES).optional(), at: at.optional(), to: at.optional() },
    paint: { ...fill, path: z.array(at, 'must be a list of [x, y]'), width: number },
    trick: { target: cast, effect: word(TRICKS) },
    release: {},
    consent: { to: cast, allow: flag.optional() },
    ask: {},
    move: { to: at },
    stop: {},
    orders: { claimInDanger: flag.optional(), consentToFriends: flag.optional(), follow: cast.nullable().optional() },
    travel: { landmark: text },
    moor: { fast: flag.optional() },
    enter: {},
    say: { text },
    pocket: { substance: word(SUBSTANCES), at, radius: number, for: duration.optional(), over: flag.optional() },
    injure: { who: cast, amount: number },
    restore: { who: cast },
    condition: { who: cast, set: conditions, clear: conditions },
    drift: { who: cast, heading: z.union([number, word(['pinned', 'free'])], 'must be degrees, pinned or free') },
    haven: { who: cast },
    hide: { who: cast },
    reveal: { who: cast },
    night: {},
    heal: { who: cast, amount: number },
    grant: { who: cast, radius: number.optional() },
    freeze: { who: cast, frozen: flag.optional() },
    strip: { who: cast },
    reroll: { at, when: word(['now', 'next']).optional(), substance: word(SUBSTANCES).optional() },
    storm: { at, radius: number, heading: number.optional(), speed: number.optional(), for: duration },
    landmark: {
      name: text,
      at,
      kind: word(LANDMARK_KINDS).optional(),
      radius: number.optional(),
      hidden: flag.optional(),
      ...fill,
    },
    camp: { watch: listOf(cast).optional(), for: duration, anyway: flag.optional() },
    undo: {},
    redo: {},
  };
}

export interface Ids {
  creature(name: string): string;
  hold(name: string): string;
  landmark(name: string): string;
}

export function toOrder({ for: seconds, ...fields }: Record<string, unknown>, ids: Ids): Record<string, unknown> {
  const { who, to, target, against, follow, landmark, watch } = fields;
  return {
    ...fields,
    ...(seconds !== undefined && { seconds }),
    ...(typeof who === 'string' && { who: ids.creature(who) }),
    ...(typeof to === 'string' && { to: ids.creature(to) }),
    ...(typeof target === 'string' && { target: ids.creature(target) }),
    ...(typeof follow === 'string' && { follow: ids.creature(follow) }),
    ...(typeof landmark === 'string' && { landmark: ids.landmark(landmark) }),
    ...(Array.isArray(watch) && { watch: watch.map((name) => ids.creature(String(name))) }),
    ...(typeof against === 'string' && { against: ids.hold(against) }),
  };
}
