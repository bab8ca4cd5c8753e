// Reading what a table on the bench has recorded.
import { Film } from '../../shared/protocol/film.ts';
import { FILMED } from '../../shared/protocol/recording.ts';
import { eveningText } from '../../shared/table/replays.ts';

export async function recordingOf({ host, table }, evening = 1, reel = 'gm') {
  await (await table()).saveRecording();
  let text = '';
  for await (const piece of eveningText(host.store, host.clock, { title: 'T', evening, reel })) text += piece;
  return JSON.parse(text);
}

export const filmOf = async (table, reel, evening) => Film.of(await recordingOf(table, evening, reel), reel);

export const filmed = (view, reel) =>
  JSON.parse(JSON.stringify(Object.fromEntries(FILMED[reel].map((name) => [name, view[name]]))));
