import type { Signal } from '@preact/signals';
import { cachedFor } from '../../shared/core/cache.ts';
import { attacksOf, type Attack } from '../../shared/gurps/sheet/weapons.ts';
import { positionIn, type ViewAtTick } from '../../shared/protocol/view-at-tick.ts';
import type { View } from '../../shared/protocol/view.ts';
import { distance } from '../../shared/space/vector.ts';
import { Choices } from '../session/choices.ts';
import { Session } from '../session/session.ts';
import type { Options } from '../ui/controls.ts';
import { yards } from '../ui/words.ts';

export interface Target {
  id: string;
  name: string;
  awayYd: number;
  friend: boolean;
}

/** Only foes are against anyone, and they are against all the rest but the animals. */
export function areOnOneSide({ creatures }: View, a: string, b: string): boolean {
  const isFoe = (id: string): boolean => creatures[id]?.side === 'foe';
  return isFoe(a) === isFoe(b) || creatures[b]?.native === true;
}

/** The name that the player last chose for the played creature to attack with. */
export const chosenWeapon = ({ choices, self }: Session): Signal<string> => choices.remembered(`${self.id}/weapon`, '');

/** Until one is chosen, it is one for close quarters if the target is a move away. */
export function weaponInHand(session: Session): Attack | undefined {
  const { self, choices, viewAt } = session;
  const weapons = attacksOf(self.sheet);
  const chosen = weapons.find(({ name }) => name === chosenWeapon(session).value);
  if (chosen) return chosen;
  const isNear = (aimOf(choices, viewAt).target?.awayYd ?? Infinity) <= self.move;
  return (isNear ? weapons.find(({ range, damage }) => range === null && damage) : undefined) ?? weapons[0];
}

/** The GM's page knows of creatures miles off, which are nobody's targets without a weapon that reaches them. */
const USUAL_RANGE_YD = 300;

/** Whom the played creature could aim at: the other side first, and then the nearest. */
const targetsIn = cachedFor((viewAt: ViewAtTick): Target[] => {
  const { self, creatures } = viewAt.view;
  const from = positionIn(viewAt, self?.id);
  const own = creatures[self?.id ?? ''];
  if (!from || !own) return [];
  const furthestYd = Math.max(USUAL_RANGE_YD, ...(self?.sheet.attacks ?? []).map(({ range }) => range ?? 0));
  return Object.entries(creatures)
    .filter(([, each]) => each !== own && !each.conditions.includes('dead') && !each.secrets?.hidden)
    .map(([id, { name }]) => ({
      id,
      name,
      friend: areOnOneSide(viewAt.view, self?.id ?? '', id),
      awayYd: distance(from, positionIn(viewAt, id) ?? from),
    }))
    .filter(({ awayYd }) => awayYd <= furthestYd)
    .toSorted((a, b) => Number(a.friend) - Number(b.friend) || a.awayYd - b.awayYd);
});

/** The possible targets, and the chosen one. A friend is never that unless the player has said so. */
export function aimOf(choices: Choices, viewAt: ViewAtTick): { targets: Target[]; target?: Target } {
  const targets = targetsIn(viewAt);
  return {
    targets,
    target: targets.find(({ id }) => id === choices.target.value) ?? targets.find(({ friend }) => !friend),
  };
}

export const targetOptions = (targets: Target[], prefix = ''): Options<string> =>
  targets.map(({ id, name, awayYd }) => [id, `${prefix}${name}, ${yards(awayYd)}`]);

/** What the weapon in hand needs to be full again, if anything. */
export const reloadInHand = (session: Session): { shots: number; readies: number } | undefined =>
  session.view.fight?.reloads.find(({ weapon }) => weapon === weaponInHand(session)?.name);
