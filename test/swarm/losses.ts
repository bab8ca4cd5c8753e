// 10. What a command has destroyed, found by looking before and after, and not by the rehearsal that names its costs.
import { foldName } from '../../shared/gurps/sheet/traits.ts';
import { builtOn, featuresLost } from '../../shared/rules/limbo/terrain/losses.ts';

const entriesOf = ({ traits, skills, spells }) => [traits, skills, spells].flatMap((levels) => Object.keys(levels));

export const stockOf = (world) => ({
  tick: world.tick,
  built: builtOn(world),
  holds: world.limbo.holds.map(({ holder, island }) => ({ holder, mooredTo: world.limbo.islands[island].mooredTo })),
  sheets: Object.values(world.creatures).map(({ id, sheet }) => ({ id, entries: entriesOf(sheet) })),
});

/** The ids of the costs that were paid and had not been agreed to. */
export function unnamedLosses(before, world, { definition, command, agreed, viewer, shown, log }) {
  // Nothing is foreseen of dice, nor of what time brings.
  if (definition.rehearse === false || world.tick !== before.tick || log.some(({ gm }) => gm.rolls.length > 0))
    return [];
  const after = stockOf(world);
  const doer = viewer.role === 'player' ? viewer.creature : command.as;
  // Harm to others can be the point of what a creature does.
  const minds = (id) => (doer ? id === doer : viewer.role === 'gm');
  const holdOf = (id) => after.holds.find(({ holder }) => holder === id);
  const holds = before.holds.filter(({ holder }) => minds(holder));
  return [
    ...holds.flatMap(({ holder }) => (holdOf(holder) ? [] : `hold/${holder}`)),
    ...holds.flatMap(({ holder, mooredTo }) =>
      mooredTo && holdOf(holder) && !after.holds.some((each) => each.mooredTo === mooredTo)
        ? `mooring/${mooredTo}`
        : [],
    ),
    ...featuresLost(before.built, after.built).flatMap(({ id }) => (id in shown.shapes ? `feature/${id}` : [])),
    ...before.sheets.flatMap(({ id, entries }) => {
      const kept = minds(id) && after.sheets.find((each) => each.id === id)?.entries.map(foldName);
      return kept ? entries.flatMap((name) => (kept.includes(foldName(name)) ? [] : `sheet/${id}/${name}`)) : [];
    }),
  ].filter((id) => !agreed.includes(id) && !id.startsWith(`${definition.purpose?.(command)}/`));
}
