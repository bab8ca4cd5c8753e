// What a haven's keeper says to someone who has just taken a character.
import { speechIn } from '../core/log.ts';
import { signsFor } from '../game/crossing/wilds.ts';
import { apply } from '../game/game.ts';
import { senseless } from '../gurps/creature.ts';
import { positionOf } from '../gurps/world.ts';
import { compass, distance, subtract } from '../space/vector.ts';
import { log, type TableState } from './state.ts';
import { recentLines } from './store.ts';

/** Nobody is greeted while their last greeting is still in the page's log. */
export function greet(state: TableState, seat: string): void {
  const { world, seats, stored, unsaved } = state;
  const [keeper, guest] = [world.limbo.keeper, seats.get(seat)?.creature].map((id) => world.creatures[id ?? '']);
  if (!keeper || !guest || guest.guest || senseless(keeper)) return;
  const welcome = `Welcome, ${guest.sheet.name}.`;
  const recent = [...stored.recent.players, ...recentLines('players', unsaved.entries)];
  if (recent.some((line) => line.about[0] === keeper.id && speechIn(line)?.words.startsWith(welcome))) return;
  const from = positionOf(world, guest);
  const [sign] = Object.values(signsFor(world, guest)).toSorted((a, b) => distance(a.at, from) - distance(b.at, from));
  const words = [
    `${welcome} My ground is safe, and beyond it there is only what you claim. Hold some, build on it, and it goes where you walk.`,
    sign && `I have noticed ${sign.name.toLowerCase()} to the ${compass(subtract(sign.at, from))}. Go and see.`,
  ];
  const said = apply(world, { role: 'gm' }, { do: 'say', speaker: keeper.id, text: words.filter(Boolean).join(' ') });
  if (said.ok) log(state, said.log);
}
