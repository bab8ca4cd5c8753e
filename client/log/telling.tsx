// A line's faces and words.
import type { JSX } from 'preact';
import crown from '~icons/lucide/crown';
import dices from '~icons/lucide/dices';
import dot from '~icons/lucide/dot';
import gem from '~icons/lucide/gem';
import flag from '~icons/lucide/flag';
import history from '~icons/lucide/history';
import skull from '~icons/lucide/skull';
import sparkles from '~icons/lucide/sparkles';
import alert from '~icons/lucide/triangle-alert';
import { speechIn, type LogLine, type Weight } from '../../shared/core/log.ts';
import { Icon, TokenFace } from '../ui/controls.ts';
import type { Cast } from './cast.ts';

const MOST_FACES = 2;

/** The events that stand out, each with a sign of its own, so that colour is not all that tells them apart. */
export const SIGNS: Partial<Record<Weight, string>> = {
  death: skull,
  danger: alert,
  feat: sparkles,
  scene: flag,
  find: gem,
};

/** What stands in for the face of a line that has none. */
function signOf({ rule, rolls, weight, text }: LogLine): string {
  if (rule === 'Time') return history;
  if (rolls.length > 0) return dices;
  return (weight && SIGNS[weight]) ?? (text.startsWith('The GM') ? crown : dot);
}

/** Whoever comes first in a line, with the next behind. */
export function Faces({ line, cast }: { line: LogLine; cast: Cast }): JSX.Element {
  const faces = line.about.flatMap((id) => cast[id]?.face ?? []).slice(0, MOST_FACES);
  return (
    <span class="faces">
      {faces.map((face, index) => (
        <TokenFace key={index} {...face} />
      ))}
      {faces.length === 0 && <Icon of={signOf(line)} />}
    </span>
  );
}

/** The text, cut so that every second piece is one of the names. */
function splitAtNames(text: string, names: string[]): string[] {
  if (names.length === 0) return [text];
  const any = names
    .toSorted((a, b) => b.length - a.length)
    .map((name) => name.replaceAll(/[$()*+.?[\\\]^{|}]/g, '\\$&'));
  return text.split(new RegExp(String.raw`(?<![\p{L}\p{N}])(${any.join('|')})(?![\p{L}\p{N}])`, 'u'));
}

export function Words({ line, cast }: { line: LogLine; cast: Cast }): JSX.Element {
  const speech = speechIn(line);
  if (speech) {
    return (
      <span class="text speech">
        <b>{speech.who}</b>
        <span class="unseen"> says: </span>
        <q>{speech.words}</q>
      </span>
    );
  }
  const names = line.about.flatMap((id) => cast[id]?.name ?? []);
  return (
    <span class="text">
      {splitAtNames(line.text, names).map((piece, index) => (index % 2 === 0 ? piece : <b key={index}>{piece}</b>))}
    </span>
  );
}
