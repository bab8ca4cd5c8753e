// The scene of the benchmarks: islands on a grid, each with a host who holds it and some guests.
import { apply, step } from '../../shared/game/game.ts';
import { newWorld } from '../../shared/game/world.ts';
import { NO_STANDING_ORDERS } from '../../shared/rules/limbo/standing-orders.ts';

export const ISLAND_YD = 20;
const GRID_YD = 70;
const COLUMNS = 7;

const homeOfIsland = (island) => ({ x: (island % COLUMNS) * GRID_YD, y: Math.floor(island / COLUMNS) * GRID_YD });

/** The middle of a player's island, with four to each. */
export const homeOfPlayer = (index) => homeOfIsland(Math.floor(index / 4));

export const isHost = ({ name }) => name.startsWith('Host');

/** Gives a command as the GM, and returns whatever it made. */
export function decree(world, command, dice) {
  const applied = apply(world, { role: 'gm' }, command, dice);
  if (!applied.ok) throw new Error(`${command.do}: ${applied.reason}`);
  return applied.made;
}

/** Arrows and fire wound them, but never stop them. Every other one is an Anarch, the host among them. */
const sheetOf = (index, place) => ({
  name: `${place === 0 ? 'Host' : 'Guest'} ${index}`,
  iq: 14,
  will: 14,
  hp: 10_000,
  dr: 2,
  traits: { "Doesn't Breathe": 1, ...(place % 2 === 0 && { Anarch: 1 }) },
  attacks: [{ name: 'Bow', level: 16, damage: '1d+1 impaling', range: 200 }],
});

/** Players on finished islands that all drift east. */
export function fieldWorld(count, perIsland = 4, islandYd = ISLAND_YD) {
  const world = newWorld('field');
  const ids = Array.from({ length: count }, (_, index) => {
    const at = homeOfIsland(Math.floor(index / perIsland));
    const sheet = sheetOf(index, index % perIsland);
    const who = decree(world, { do: 'spawn', sheet, player: true, at, orders: NO_STANDING_ORDERS });
    if (isHost(sheet)) {
      decree(world, { do: 'grant', who, radius: islandYd });
      decree(world, { do: 'drift', who, heading: 90 });
    }
    return who;
  });
  step(world, 10 * islandYd);
  for (const who of ids) decree(world, { do: 'restore', who });
  for (const as of ids) decree(world, { do: 'orders', as, claimInDanger: true, fights: 'back' });
  return { world, ids, islandYd };
}

/** A usual table: six players on an island as wide as the sample's haven. */
export const partyWorld = () => fieldWorld(6, 6, 40);
