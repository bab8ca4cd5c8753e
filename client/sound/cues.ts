// Which sounds a change at the table calls for. It goes only by what the page has been told.
import type { LogLine } from '../../shared/core/log.ts';
import { TICKS_PER_SECOND } from '../../shared/core/time.ts';
import type { PageView } from '../../shared/protocol/messages.ts';
import { newsIn } from '../log/passages.ts';
import type { Sound } from './sounds.ts';

/** What a page knows after an update. */
export interface Snapshot {
  view: PageView;
  tick: number;
  log: LogLine[];
  online: boolean;
}

/** When more game time than this goes by in one update, its dice and blows are too many to hear. */
const BRISK_TICKS = 3 * TICKS_PER_SECOND;

/** The GM acts for everyone whose player is not there. */
const isMine = ({ gm, self, table }: PageView, id: string): boolean =>
  gm ? table.seated[id] !== 'here' : id === self?.id;

/** What the table is waiting for from this page, as keys. The GM's creatures' turns in a row are one. */
function awaited(view: PageView): string[] {
  const { turns, prompts, gm } = view;
  const questions = Object.values(prompts).filter(({ who, takesDice }) => isMine(view, who) && !takesDice);
  const turn = turns?.current && isMine(view, turns.current) ? [gm ? 'turn' : `turn ${turns.round}`] : [];
  return [...turn, ...questions.map(({ id }) => id)];
}

const isThreatened = ({ self }: PageView): boolean =>
  self !== null && [...self.effects, ...self.next].some(({ tone }) => tone === 'danger');

/** A player is warned for their own character, and the GM and watchers for any of the party. */
function isWarning({ gm, self, roster }: PageView, { weight, about }: LogLine): boolean {
  return (
    weight === 'danger' && (about.length === 0 || about.some((id) => (self && !gm ? id === self.id : id in roster)))
  );
}

/** In the order in which they are played, and each at most once. */
export function soundsFor(before: Snapshot, now: Snapshot): Sound[] {
  const { view } = now;
  // A first view, a reconnection and a change of eyes all bring a great deal that is not news.
  if (!before.online || !now.online || view.table.role !== before.view.table.role || view.table.skipping) return [];
  const news = newsIn(now.log, before.log);
  const heard = before.view.table.skipping || now.tick - before.tick > BRISK_TICKS ? [] : news;
  const isSame = !view.gm && view.self?.id === before.view.self?.id;
  const waited = awaited(before.view);
  const due: Record<Sound, boolean> = {
    dice: heard.some(({ rolls, hp }) => rolls.length > 0 && !hp),
    hit: heard.some(({ cue }) => cue === 'hit' || cue === 'dust'),
    death: heard.some(({ weight }) => weight === 'death'),
    danger: news.some((line) => isWarning(view, line)) || (isSame && isThreatened(view) && !isThreatened(before.view)),
    turn: awaited(view).some((key) => !waited.includes(key)),
  };
  return (Object.keys(due) as Sound[]).filter((sound) => due[sound]);
}
