import type { Reply } from '../../shared/protocol/messages.ts';
import { newKey } from '../store/directory.ts';
import { DONE, refused, type TableState } from './state.ts';

/** Seats a player. Only `outright` takes the character from another seat that has it. */
export function sit(state: TableState, seat: string, wanted: string | null, outright: boolean): Reply {
  if (wanted === null) {
    state.sitting.delete(seat);
  } else {
    const creature = state.world.creatures[wanted];
    if (!creature?.player || (creature.hidden && !outright))
      return refused('That is not a character that a player can take.');
    const [rival] = [...state.sitting].find(([other, played]) => played === wanted && other !== seat) ?? [];
    if (rival && !outright) return refused(`Someone else is playing ${creature.sheet.name}.`);
    if (rival) state.sitting.delete(rival);
    state.sitting.set(seat, wanted);
  }
  state.changed = true;
  return DONE;
}

export function removeSeat(state: TableState, seat: string): Reply {
  state.sitting.delete(seat);
  state.unsaved.removedSeats.push(seat);
  state.changed = true;
  return DONE;
}

/** Seats that were taken through the old invitation stay. */
export function renewLinks(state: TableState): Reply {
  Object.assign(state, { invitation: newKey(), watchKey: newKey(), changed: true });
  return DONE;
}
