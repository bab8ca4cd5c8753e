import { Failure } from '../../shared/core/failure.ts';
import { Film } from '../../shared/protocol/film.ts';
import type { Recording, Reel } from '../../shared/protocol/recording.ts';
import { Stage } from '../map/stage.ts';
import { Playback } from './playback.ts';
import { picturesOf } from './pictures.ts';

export interface Showing {
  playback: Playback;
  stage: Stage;
}

/** Sets the page's stage for one reel of a recording. */
export async function openReplay(recording: Recording, reel: Reel): Promise<Showing> {
  const [film, stage, pictures] = await Promise.all([Film.of(recording, reel), Stage.open(), picturesOf(recording)]);
  if (film.frames.length === 0) throw new Failure('All of that evening has been undone.');
  stage.pictures = pictures;
  return { playback: new Playback(film), stage };
}
