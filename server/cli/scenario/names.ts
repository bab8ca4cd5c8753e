// A scenario names what a command gives by its id.
import type { Tag } from '../../../shared/core/fields.ts';
import type { World } from '../../../shared/game/world.ts';
import type { Creature } from '../../../shared/gurps/creature.ts';
import { allCreatures } from '../../../shared/gurps/world.ts';
import { ragingStorms } from '../../../shared/rules/limbo/raw/storms.ts';
import type { ScriptedTable } from './table.ts';

/** One with no name goes by its place in the list, from 1. */
interface Thing {
  id: unknown;
  name?: string;
}

/** The game refuses this, as it does any id that is not a thing's. */
export const NO_ID = 'x00000000000';

export const creatureNamed = (world: World, name: string): Creature | undefined =>
  allCreatures(world).find(({ sheet }) => sheet.name === name);

const creatures = ({ world }: ScriptedTable): Thing[] =>
  allCreatures(world).map(({ id, sheet }) => ({ id, name: sheet.name }));

const holds = ({ world }: ScriptedTable, key: 'id' | 'island'): Thing[] =>
  world.limbo.holds.map((hold) => ({ id: hold[key], name: world.creatures[hold.holder]?.sheet.name }));

/** All that a field with each tag could stand for. */
export const NAMED: { [Each in Tag]?: (table: ScriptedTable) => Thing[] } = {
  creature: creatures,
  benched: creatures,
  seat: creatures,
  hold: (table) => holds(table, 'id'),
  island: (table) => [...holds(table, 'island'), ...table.world.limbo.landmarks],
  landmark: ({ world }) => world.limbo.landmarks,
  door: ({ world }) => world.limbo.landmarks.flatMap(({ doors }) => doors),
  note: ({ world }) => world.adventure.notes.map(({ id, title }) => ({ id, name: title })),
  encounterTable: ({ world }) => world.adventure.encounterTables,
  pile: ({ world }) => world.adventure.piles,
  pocket: ({ world }) => world.limbo.pockets,
  storm: ({ world }) => ragingStorms(world),
  site: ({ world }) => world.lorn.sites,
  activeSpell: ({ world }) => world.lorn.activeSpells,
  plan: ({ world }) => world.plans,
  roll: ({ log }) => log.map(({ gm }) => ({ id: gm.rolls[0]?.key, name: gm.number })),
  checkpoint({ host }) {
    const { undo, checkpoints } = host.store.save.timeline;
    return [...checkpoints.map(({ id, label }) => ({ id, name: label })), { id: undo[0]?.id, name: 'start' }];
  },
};

/** These go by the name of a creature. */
export const BY_CREATURE: Tag[] = ['creature', 'benched', 'seat', 'hold'];

export type Find = (tag: Tag, name: string) => unknown;

export const finder =
  (table: ScriptedTable): Find =>
  (tag, name) =>
    NAMED[tag]?.(table).find((thing, index) => (thing.name ?? `${index + 1}`) === name)?.id ??
    (tag === 'checkpoint' ? -1 : NO_ID);
