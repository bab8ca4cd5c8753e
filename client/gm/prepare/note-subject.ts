import type { GameCommand } from '../../../shared/game/game.ts';

/** A note that is there, or what a new one is about. */
export type NoteSubject = Pick<Extract<GameCommand, { do: 'note' }>, 'note' | 'place' | 'creature' | 'at' | 'on'>;
