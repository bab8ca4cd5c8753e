// What one of a Crossing's crew makes of its view.
import { senseless } from '../../gurps/creature.ts';
import { courseOf } from '../../protocol/sailing.ts';
import type { CreatureView } from '../../protocol/view.ts';
import { covers } from '../../space/disc.ts';
import { inFrame } from '../../space/leg.ts';
import { holdsIn, othersIn, whereIs } from '../bearings.ts';
import { NEAR_YD, type Senses } from '../policy.ts';

const SECTIONS = [
  'self',
  'frames',
  'creatures',
  'holds',
  'shapes',
  'landmarks',
  'story',
  'things',
  'sailing',
  'roster',
] as const;

/** A foe this near the party is its business. */
export const THREAT_YD = 22;
/** A stranger's hold this near is a hunter on its way. */
export const COMING_YD = 60;
const GONE = new Set(['fleeing', 'leaving', 'hangingBack']);

export const isUp = ({ conditions }: Pick<CreatureView, 'conditions'>): boolean => !senseless({ conditions });

/** All that a page has too. */
export type Sight = Pick<Senses, 'tick' | 'view'>;

export type Situation = NonNullable<ReturnType<typeof situationOf>>;

/** Null outside a race. */
export function situationOf(senses: Sight) {
  const { tick } = senses;
  const view = senses.view(SECTIONS, 'those near');
  const { self } = view;
  const course = self && courseOf(view, self.id, tick);
  if (!self || !course) return null;
  const at = whereIs(self.id, view, tick);
  const others = othersIn(view, self.id, tick).filter(({ player, awayYd }) => player || awayYd <= NEAR_YD);
  const friends = others.filter(({ player }) => player);
  const holds = holdsIn(view, tick);
  const scoreOf = (id: string | null): number => view.roster[id ?? '']?.control.score ?? 0;
  /** The party's hold that it is in, of the best holder. */
  const [deck] = holds
    .filter(({ holder, disc }) => scoreOf(holder) > 0 && covers(disc, at))
    .toSorted((a, b) => scoreOf(b.holder) - scoreOf(a.holder));
  return {
    tick,
    view,
    self,
    at,
    course,
    friends,
    others,
    deck,
    scoreOf,
    isAshore: Object.values(view.landmarks).some(({ disc }) => covers(disc, at)),
    /** Nearest first. */
    foes: others.filter(
      (each) => each.side === 'foe' && isUp(each) && !each.statuses.some((status) => GONE.has(status)),
    ),
    /** The holds of strangers, highest first. */
    rivals: holds.filter(({ holder }) => scoreOf(holder) === 0),
    fallen: friends.filter((each) => each.conditions.includes('unconscious') && deck && covers(deck.disc, each.at)),
    piles: Object.entries(view.things.piles).map(([id, pile]) => ({
      id,
      ...pile,
      at: inFrame(view.frames, pile.spot, null, tick),
    })),
    pockets: Object.entries(view.shapes).filter(([, { by, medium }]) => by === 'gm' && medium !== 'air'),
  };
}

/** Whether nobody near could hold better. */
export const isBestHolder = ({ self, friends, scoreOf }: Situation): boolean =>
  friends.every((each) => !isUp(each) || each.awayYd > 20 || scoreOf(each.id) <= self.control.score);
