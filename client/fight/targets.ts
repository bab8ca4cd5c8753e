import { positionIn, type ViewAtTick } from '../../shared/protocol/view-at-tick.ts';
import { distance } from '../../shared/space/vector.ts';
import { Choices } from '../session/choices.ts';
import type { Options } from '../ui/controls.ts';
import { yards } from '../ui/words.ts';

export interface Target {
  id: string;
  name: string;
  awayYd: number;
  friend: boolean;
}

/** Whom the played creature could aim at: the other side first, and then the nearest. */
function targetsIn(viewAt: ViewAtTick): Target[] {
  const { self, creatures } = viewAt.view;
  const from = positionIn(viewAt, self?.id);
  const own = creatures[self?.id ?? ''];
  if (!from || !own) return [];
  const keeper = Object.values(viewAt.view.holds).find(({ haven }) => haven)?.holder;
  return Object.entries(creatures)
    .filter(([, each]) => each !== own && !each.conditions.includes('dead') && !each.secrets?.hidden)
    .map(([id, { name, withParty, native }]) => ({
      id,
      name,
      friend: native || (withParty || id === keeper) === (own.withParty || self?.id === keeper),
      awayYd: distance(from, positionIn(viewAt, id) ?? from),
    }))
    .toSorted((a, b) => Number(a.friend) - Number(b.friend) || a.awayYd - b.awayYd);
}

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
