import { Failure } from '../../shared/core/failure.ts';
import { Film } from '../../shared/protocol/film.ts';
import type { Recording } from '../../shared/protocol/recording.ts';

const SLOT = '<script id="recording" type="application/json">';

/** The players' reel inside the page that plays it. */
export async function sharedFile(recording: Recording, page: Blob): Promise<Blob> {
  const [before, after] = (await page.text()).split(SLOT);
  if (after === undefined) throw new Failure('The server did not send the replay’s page. Reload, and try again.');
  const shared = await (await Film.of(recording, 'players')).toShare(recording);
  // So that no title can end the script.
  const json = JSON.stringify(shared).replaceAll('<', '\\u003c');
  return new Blob([before ?? '', SLOT, json, after], { type: 'text/html' });
}
