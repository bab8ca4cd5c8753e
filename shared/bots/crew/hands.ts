// What those who do not hold do: fight, turn the dead, cast, tend the fallen and fetch what there is.
import { HANDLING_YD } from '../../adventure/reach.ts';
import { isEmpty } from '../../core/collections.ts';
import { BESIDE_YD } from '../../gurps/body/fallen.ts';
import { hasTrait } from '../../gurps/sheet/traits.ts';
import { covers } from '../../space/disc.ts';
import { distance, ORIGIN } from '../../space/vector.ts';
import type { RuleCommand } from '../policy.ts';
import { COMING_YD, isUp, THREAT_YD, type Sight, type Situation } from './situation.ts';

export const JOBS = ['hold', 'fight', 'turn', 'cast'] as const;
export type Job = (typeof JOBS)[number];

export function jobOf({ self: { sheet } }: Situation): Job {
  if (hasTrait(sheet, 'turn undead')) return 'turn';
  if (!isEmpty(sheet.spells)) return 'cast';
  return sheet.attacks.length > 0 ? 'fight' : 'hold';
}

export const keepUp = ({ self, deck }: Situation): RuleCommand | null =>
  deck?.holder && (self.following !== deck.holder || self.orders.foe)
    ? { do: 'orders', follow: deck.holder, foe: null }
    : null;

/** What a draught heals. None is used on anyone who would waste some of it. */
const DRAUGHT_HP = 5;

const isHurt = (each?: { hp: number; maxHp: number }): boolean =>
  each !== undefined && each.hp <= each.maxHp - DRAUGHT_HP;

const isBadlyHurt = (each?: { hp: number; maxHp: number }): boolean => each !== undefined && each.hp <= each.maxHp / 2;

/** For the holder, who cannot drink and hold at once, then for itself, and in a lull for a friend who is badly hurt. */
function dose({ view, self, friends, deck }: Situation, isLull: boolean): RuleCommand | null {
  const thing = view.things.own.find(({ effect }) => effect?.startsWith('heal'))?.name;
  if (!thing) return null;
  const holder = friends.find(({ id }) => id === deck?.holder && isHurt(view.roster[id]));
  if (!holder && isHurt(view.roster[self.id])) return { do: 'use', thing };
  const needy =
    holder ??
    friends.find(
      (each) => isLull && isUp(each) && isBadlyHurt(view.roster[each.id]) && deck && covers(deck.disc, each.at),
    );
  if (!needy) return null;
  return needy.awayYd < HANDLING_YD ? { do: 'use', thing, target: needy.id } : { do: 'move', to: needy.at };
}

const threatsTo = ({ foes, deck }: Situation): Situation['foes'] =>
  foes.filter(
    ({ at, awayYd }) =>
      deck && covers(deck.disc, at) && (awayYd <= THREAT_YD / 2 || distance(at, deck.disc) <= THREAT_YD),
  );

/** Short of the spells' range, since both may be walking. */
const SPELL_YD = 8;

function cast(situation: Situation, senses: Sight): RuleCommand | null {
  const { self, deck, foes, friends } = situation;
  const { magic } = senses.view(['magic'], 'those near');
  if (!magic || magic.casting || magic.tally + 3 > magic.threshold) return null;
  const spell = (name: string, target: string): RuleCommand => ({ do: 'cast', spell: name, target, keep: 'no' });
  if (self.source === 'raw' && self.medium !== 'air') return spell('Bubble of Air', self.id);
  const isShaperNear = foes.some(({ token, awayYd }) => token.emblem === 'slaad shaper' && awayYd < 45);
  const holder = friends.find(({ id, awayYd }) => id === deck?.holder && awayYd <= SPELL_YD);
  if (holder && isShaperNear && !magic.activeSpells.some(({ name }) => name === 'Steady Mind'))
    return spell('Steady Mind', holder.id);
  const [foe] = foes;
  return foe && foe.awayYd <= SPELL_YD && !foe.undead && magic.tally < 0.7 * magic.threshold
    ? spell('Fire Dart', foe.id)
    : null;
}

const unguarded = ({ piles, foes }: Situation): Situation['piles'] =>
  piles.filter(({ at }) => foes.every((foe) => distance(foe.at, at) > 6));

export function takeWhatIsNear(situation: Situation): RuleCommand | null {
  const pile = unguarded(situation).find(({ isNear }) => isNear);
  return pile ? { do: 'take', pile: pile.id } : null;
}

export function salvage(situation: Situation): RuleCommand | null {
  const { self, deck } = situation;
  const pile = unguarded(situation).find(({ at }) => deck && distance(at, deck.disc) < deck.radiusYd - 3);
  if (!pile) return null;
  if (pile.isNear) return { do: 'take', pile: pile.id };
  return self.goal && !self.following ? null : { do: 'move', to: pile.at };
}

/** A person aboard would rather have something to do, and so has the first go at what has not yet gone by. */
function unclaimed({ view, piles, friends, deck, course }: Situation): Situation['piles'] {
  const hasTaker = friends.some(
    (each) => each.id !== deck?.holder && isUp(each) && view.sailing?.people.includes(each.id),
  );
  const isMoored = distance(course.wind ?? ORIGIN, ORIGIN) === 0;
  if (!deck || !hasTaker || isMoored) return piles;
  return piles.filter(({ at, isNear }) => isNear || distance(at, course.goal) > distance(deck.disc, course.goal));
}

function nurse({ self, view, fallen: [patient], course }: Situation): RuleCommand | null {
  if (view.creatures[self.id]?.statuses.includes('carrying')) return patient ? null : { do: 'putDown' };
  if (!patient) return null;
  if (patient.awayYd > BESIDE_YD) return { do: 'move', to: patient.at };
  return { do: course.awayYd < 60 ? 'carry' : 'tend', target: patient.id };
}

/** With `idles`, it only keeps up. */
export function hand(situation: Situation, senses: Sight, idles: boolean): RuleCommand | null {
  const { view, self, deck, rivals, at } = situation;
  const job = jobOf(situation);
  if (idles) return keepUp(situation);
  if (view.creatures[self.id]?.statuses.includes('tending')) return null;
  const threats = threatsTo(situation);
  const isLull = threats.length === 0;
  const drink = threats.every(({ awayYd }) => awayYd > 3) && dose(situation, isLull);
  if (drink) return drink;
  if (job === 'turn' && situation.foes.some(({ undead }) => undead) && senses.view(['fight'], 'nobody').fight?.mayTurn)
    return { do: 'turn' };
  const spell = job === 'cast' && cast(situation, senses);
  if (spell) return spell;

  const isContested =
    rivals.some(({ disc }) => distance(disc, at) < COMING_YD) ||
    threats.some(({ token }) => token.emblem === 'slaad shaper');
  const isFree = job !== 'fight' && threats.every(({ awayYd }) => awayYd > 3);
  if (deck?.holder && isContested && isFree && !self.isHelping) return { do: 'help', target: deck.holder };
  const foe = self.sheet.attacks.length > 0 && threats.find(({ awayYd }) => job === 'fight' || awayYd < 5);
  if (foe) return self.orders.foe ? null : { do: 'orders', foe: foe.id, follow: null };

  const isNurse = job === 'turn' || situation.fallen.some(({ token }) => token.emblem === 'priest');
  const isFetcher = job === 'fight';
  const errand = isLull
    ? ((isNurse ? nurse(situation) : null) ??
      (isFetcher ? salvage({ ...situation, piles: unclaimed(situation) }) : null))
    : null;
  const isOnErrand = self.goal && !self.following && situation.piles.length + situation.fallen.length > 0;
  return errand ?? (isOnErrand ? null : keepUp(situation));
}
