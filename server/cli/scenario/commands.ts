// A step's `do`, and how its names and pairs become the command that a page would send. Ranges are left to the game,
// so that a scenario can show a refusal.
import { z } from 'zod';
import { word } from '../../../shared/core/fields.ts';
import type { Prompt } from '../../../shared/core/prompts.ts';
import { withoutUndefined } from '../../../shared/core/world.ts';
import { STYLES } from '../../../shared/gurps/combat/approach.ts';
import { POSTURES } from '../../../shared/gurps/combat/maneuvers.ts';
import { CONDITIONS } from '../../../shared/gurps/creature.ts';
import { USE_LUCK } from '../../../shared/gurps/dice/luck.ts';
import { foldName } from '../../../shared/gurps/sheet/traits.ts';
import { TRICKS } from '../../../shared/rules/limbo/holds/tricks.ts';
import { allOrderFields } from '../../../shared/rules/limbo/standing-orders.ts';
import { LANDMARK_KINDS } from '../../../shared/rules/limbo/state.ts';
import { GROUNDS, SUBSTANCES } from '../../../shared/rules/limbo/substances.ts';
import { FEATURE_NAMES } from '../../../shared/rules/limbo/terrain/features.ts';
import { itemFields, KEEPS, SITE_KINDS } from '../../../shared/rules/lorn/state.ts';
import { HINDRANCE_NAMES } from '../../../shared/rules/lorn/tables.ts';
import { BIDS } from '../../../shared/rules/turning/state.ts';
import { duration, flag, listOf, number, pair, text, type Cast } from './fields.ts';

export function stepFields(cast: Cast): Record<string, z.ZodRawShape> {
  const at = pair(number);
  // A script has said what it means, so it passes a warning unless it asks to be stopped by one.
  const anyway = flag.default(true);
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
    orders: {
      ...allOrderFields.partial().shape,
      follow: cast.nullable().optional(),
      foe: cast.nullable().optional(),
    },
    attack: { target: cast, with: text.optional(), style: word(STYLES).optional(), anyway },
    grapple: { target: cast, anyway },
    slam: { target: cast, anyway },
    breakFree: { anyway },
    letGo: {},
    doubleDefense: { anyway },
    increasedDefense: { anyway },
    concentrate: {},
    posture: { to: word(POSTURES), anyway },
    turn: { control: flag.optional(), choose: flag.optional(), anyway },
    bid: { to: word(BIDS), target: cast.optional() },
    answer: { with: text.optional(), victims: listOf(cast).optional() },
    luck: {},
    cast: {
      spell: text,
      time: duration.optional(),
      hindrances: listOf(word(HINDRANCE_NAMES)).optional(),
      target: cast.optional(),
      at: at.optional(),
      stone: text.optional(),
      keep: word(KEEPS).default('always'),
      anyway,
    },
    lengthen: { time: duration },
    cancelCasting: {},
    drawLey: { anyway },
    pullIron: { target: cast.optional(), anyway },
    roll: { against: text, modifier: number.optional() },
    site: {
      kind: word(SITE_KINDS),
      at,
      yards: number,
      heading: number.optional(),
      hidden: flag.optional(),
      mana: number.optional(),
    },
    give: { who: cast, item: itemFields },
    setTally: { who: cast, tally: number },
    endTurn: { byOrders: flag.optional() },
    startTurns: {},
    endTurns: {},
    nextRound: {},
    giveTurn: { who: cast },
    reorder: { who: cast, place: number },
    unturn: { who: cast },
    travel: { landmark: text },
    moor: { fast: flag.optional() },
    enter: {},
    say: { text },
    pocket: { substance: word(SUBSTANCES), at, radius: number, for: duration.optional(), over: flag.optional() },
    injure: { who: cast, amount: number, iron: flag.optional() },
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
    rewind: {},
  };
}

export interface Ids {
  creature(name: string): string;
  hold(name: string): string;
  landmark(name: string): string;
}

export function toOrder({ for: lasting, time, ...fields }: Record<string, unknown>, ids: Ids): Record<string, unknown> {
  const { who, to, target, against, follow, foe, landmark, watch } = fields;
  return {
    ...fields,
    ...withoutUndefined({ seconds: lasting ?? time }),
    ...(typeof who === 'string' && { who: ids.creature(who) }),
    ...(typeof to === 'string' && fields.do === 'consent' && { to: ids.creature(to) }),
    ...(typeof target === 'string' && { target: ids.creature(target) }),
    ...(typeof foe === 'string' && { foe: ids.creature(foe) }),
    ...(typeof follow === 'string' && { follow: ids.creature(follow) }),
    ...(typeof landmark === 'string' && { landmark: ids.landmark(landmark) }),
    ...(Array.isArray(watch) && { watch: watch.map((name) => ids.creature(String(name))) }),
    ...(typeof against === 'string' && fields.do === 'claim' && { against: ids.hold(against) }),
  };
}

/** `luck` takes the creature's latest offer. `answer` takes its oldest other prompt, by the start of an option's words. */
export function toAnswer(
  { do: verb, with: words, victims }: Record<string, unknown>,
  prompts: Prompt[],
  ids: Ids,
): Record<string, unknown> {
  const prompt =
    verb === 'luck'
      ? prompts.findLast(({ kind }) => kind === 'luck')
      : (prompts.find(({ kind }) => kind !== 'luck') ?? prompts[0]);
  const wanted = verb === 'luck' ? USE_LUCK : typeof words === 'string' ? words : (prompt?.default ?? '');
  return {
    do: 'answer',
    // The game refuses an id that is not a prompt's.
    prompt: prompt?.id ?? 'x00000000000',
    option:
      Object.values(prompt?.labels ?? {})
        .filter((each) => foldName(each).startsWith(foldName(wanted)))
        .toSorted((a, b) => a.length - b.length)[0] ?? wanted,
    ...(Array.isArray(victims) && { picked: victims.map((each) => ids.creature(String(each))) }),
  };
}
