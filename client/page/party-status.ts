import { positionIn, spotAt, type ViewAtTick } from '../../shared/protocol/view-at-tick.ts';
import type { View } from '../../shared/protocol/view.ts';
import { substanceName, yards } from '../ui/words.ts';

/** A line for each of the players' characters. It says nothing that a player may not know. */
export function partyStatus(viewAt: ViewAtTick): string[] {
  const { view } = viewAt;
  const describe = (
    { name, hp, maxHp, fp, maxFp }: View['roster'][string],
    ...more: (string | null | undefined)[]
  ): string =>
    `${name}: ${[`HP ${hp}/${maxHp}`, fp !== null && `FP ${fp}/${maxFp}`, ...more].filter(Boolean).join(', ')}`;
  const inPlay = Object.entries(view.roster).flatMap(([id, entry]) => {
    const creature = view.creatures[id];
    const at = positionIn(viewAt, id);
    if (!creature || !at || creature.secrets?.hidden) return [];
    const hold = Object.values(view.holds).find(({ holder }) => holder === id);
    const { medium } = spotAt(viewAt, at);
    return [
      describe(
        entry,
        ...creature.conditions,
        medium && `in ${substanceName(medium)}`,
        hold && `holds ${yards(hold.radiusYd)}`,
      ),
    ];
  });
  const away = Object.values(view.bench).flatMap((entry) =>
    entry.shared ? [describe(entry, entry.dead ? 'dead' : null, 'out of Limbo')] : [],
  );
  return [...inPlay, ...away];
}
