// A recap in Markdown. Each of its sentences is a line of the players' log, or a sum of such lines.
import { interestOf } from '../../shared/core/log.ts';
import { formatClock, formatDuration, secondOf, TICKS_PER_MINUTE, TICKS_PER_SECOND } from '../../shared/core/time.ts';
import type { StoryLine } from '../../shared/protocol/recording.ts';

const MOST_EVENTS = 30;
const MOST_FINDS = 40;
/** A gap this long begins a new paragraph. */
const PAUSE_TICKS = 2 * TICKS_PER_MINUTE;
const MOST_IN_A_PARAGRAPH = 5;
/** Of lesser events, only so many of one rule are told. */
const MOST_OF_A_KIND = 3;

/** Names are the users' own, and must not become links, pictures or markup. */
const plain = (text: string): string =>
  text.replaceAll(/[\\`*_[\]<>#|~&@]|:(?=\/\/)|(?<=www)\.|^[-+]|(?<=^\d+)[.)]/gi, '\\$&');

const times = (count: number): string => (count === 2 ? 'twice' : `${count} times`);

/** The first of each that has the same words, with how often they come. */
function distinct(lines: StoryLine[]): (StoryLine & { times: number })[] {
  const byText = new Map<string, StoryLine & { times: number }>();
  for (const line of lines) {
    const first = byText.get(line.text) ?? { ...line, times: 0 };
    byText.set(line.text, { ...first, times: first.times + 1 });
  }
  return [...byText.values()];
}

const sentenceOf = ({ text, times: count }: StoryLine & { times: number }): string =>
  plain(
    count > 1 ? `${text.replace(/\.$/, '')} (and ${count > 2 ? `${times(count - 1)} more` : 'again'} later).` : text,
  );

/** Whoever is in bad air, and whatever befalls a foe short of death, is no part of a story. */
function isEvent({ weight, cue, rule, about }: StoryLine, party: Record<string, string>): boolean {
  if (weight === 'danger') return rule !== 'L3' && (about.length === 0 || about.some((id) => id in party));
  return cue === 'clash' || (weight !== undefined && weight !== 'find' && weight !== 'routine');
}

/** Deaths, changes of scene, and contests that were lost by the holder. */
const isTurningPoint = ({ weight, rule }: StoryLine): boolean =>
  weight === 'death' || weight === 'scene' || (rule === 'L9' && weight !== undefined);

/** The wound that a death came of, if it was logged in the same second or the one before. */
const blowOf = (lines: StoryLine[], death: StoryLine): StoryLine | undefined =>
  lines.findLast(
    ({ cue, about, count, tick }) =>
      cue === 'hit' && about[0] === death.about[0] && count < death.count && death.tick - tick <= TICKS_PER_SECOND,
  );

function story(lines: StoryLine[], party: Record<string, string>): string[] {
  const told = new Map<string, number>();
  const all = distinct(lines.filter((line) => isEvent(line, party))).filter((line) => {
    if (isTurningPoint(line)) return true;
    const count = told.get(line.rule) ?? 0;
    told.set(line.rule, count + 1);
    return count < MOST_OF_A_KIND;
  });
  // What happens to the party, and happens once, counts for more.
  const worth = (line: (typeof all)[number]): number =>
    interestOf(line) +
    Number(line.cue === 'clash' || line.weight === 'scene') +
    Number(line.about.length === 0 || line.about.some((id) => id in party)) -
    Number(line.times > 2);
  const least = all.map(worth).toSorted((a, b) => b - a)[MOST_EVENTS] ?? -Infinity;
  const sure = all.filter((line) => worth(line) > least);
  // Of those that tie for the last places, some are taken from all through the evening.
  const tied = all.filter((line) => worth(line) === least);
  const room = MOST_EVENTS - sure.length;
  const chosen = new Set([...sure, ...tied.filter((_, index) => (index * room) % tied.length < room)]);
  const paragraphs: (typeof all)[] = [];
  for (const line of all.filter((each) => chosen.has(each))) {
    const last = paragraphs.at(-1) ?? [];
    const goesOn = last.length < MOST_IN_A_PARAGRAPH && line.tick - (last.at(-1)?.tick ?? -Infinity) < PAUSE_TICKS;
    if (goesOn) last.push(line);
    else paragraphs.push([line]);
  }
  return paragraphs.map((each) => {
    const span = new Set([each[0], each.at(-1)].map((line) => formatClock(line?.tick ?? 0)));
    const sentences = each.flatMap((line) => {
      const blow = line.weight === 'death' && blowOf(lines, line);
      return [...(blow ? [plain(blow.text)] : []), plain(line.text)];
    });
    return `**${[...span].join(' to ')}** ${sentences.join(' ')}`;
  });
}

function wounds(lines: StoryLine[], party: Record<string, string>): string[] {
  return Object.entries(party).flatMap(([id, name]) => {
    const hits = lines.filter(({ cue, hp, about }) => cue === 'hit' && hp && about[0] === id);
    const [worst] = hits.toSorted((a, b) => (b.hp ?? 0) - (a.hp ?? 0));
    if (!worst) return [];
    const lost = hits.reduce((sum, { hp = 0 }) => sum + hp, 0);
    const all =
      hits.length > 1 ? `${plain(name)} was hurt ${times(hits.length)}, for ${lost} HP in all. The worst: ` : '';
    return `- ${all}${plain(worst.text)}`;
  });
}

function finds(lines: StoryLine[]): string[] {
  const all = distinct(lines.filter(({ weight }) => weight === 'find')).map((line) => `- ${sentenceOf(line)}`);
  return all.length > MOST_FINDS ? [...all.slice(0, MOST_FINDS), `- And ${all.length - MOST_FINDS} more.`] : all;
}

function hardestBlow(lines: StoryLine[], party: Record<string, string>): string[] {
  const blows = lines.filter(
    ({ cue, about: [victim = '', by = ''] }) => cue === 'hit' && !(victim in party) && by in party,
  );
  return blows
    .toSorted((a, b) => (b.hp ?? 0) - (a.hp ?? 0))
    .slice(0, 1)
    .map(({ text }) => plain(text));
}

/** Without its emphasis and its marks of headings, lists and quotations, which would be escaped. */
const paragraphsOf = (markdown: string): string[] =>
  markdown
    .split(/\n+/)
    .map((each) =>
      each
        .replace(/^\s*(?:[#>*-]+\s+)*/, '')
        .replaceAll(/(\*{1,2})([^*]+)\1/g, '$2')
        .trim(),
    )
    .flatMap((each) => (each ? plain(each) : []));

export interface RecapFacts {
  title: string;
  lines: StoryLine[];
  /** The names of the party, by id. */
  party: Record<string, string>;
  /** A line for each of them, as of `tick`. */
  standing: string[];
  tick: number;
  /** The GM's own Markdown: the premise, and the last words. */
  opening?: string;
  closing?: string;
}

export function recapOf({ title, lines, party, standing, tick, opening = '', closing = '' }: RecapFacts): string {
  const section = (heading: string, parts: string[], between = '\n'): string[] =>
    parts.length > 0 ? [`## ${heading}`, parts.join(between)] : [];
  const events = story(lines, party);
  return `${[
    `# ${plain(title)}`,
    ...paragraphsOf(opening),
    ...section('What happened', events.length > 0 ? events : ['The log has no big event.'], '\n\n'),
    ...paragraphsOf(closing),
    ...section('The hardest blow', hardestBlow(lines, party)),
    ...section('Who was hurt', wounds(lines, party)),
    ...section('Found and shown', finds(lines)),
    ...section(
      `Where the party stands, after ${formatDuration(secondOf(tick))}`,
      standing.map((each) => `- ${plain(each)}`),
    ),
  ].join('\n\n')}\n`;
}
