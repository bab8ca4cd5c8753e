// Rolls, wounds, contests and speech, shown for a moment by the tokens that they concern. The log and the announcer say the same.
import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { speechIn, type LoggedRoll, type LogLine } from '../../shared/core/log.ts';
import type { View } from '../../shared/protocol/view.ts';
import type { Fill } from '../../shared/rules/limbo/state.ts';
import type { Point } from '../../shared/space/vector.ts';
import { groundSwatchOf, rawSwatchOf } from '../map/art/tiles.ts';
import { colourOf } from '../map/colours.ts';
import { viewNow } from '../map/input/tap.ts';
import { layOutTokens } from '../map/token-layout.ts';
import { USUAL_FILL } from '../player/claiming.ts';
import { useSession } from '../session/context.ts';
import { Die, Face } from '../ui/controls.ts';

/** Of a burst, such as a round or a skip, only the last few are shown, one after another. */
const MOST_LINES = 5;
const STAGGER_MS = 260;
/** As long as the longest of their styles' animations. */
const LIFE_MS = 2000;
const MOST_DICE = 5;
/** The room over a token that two throws take. */
const PILE_PX = { x: 124, y: 70 };
const BUBBLE = { lifeMs: 6000, length: 140 };

function Throw({ roll: { faces, sides, total, test } }: { roll: LoggedRoll }): JSX.Element {
  const tone = test && (test.result.endsWith('success') ? 'good' : 'danger');
  return (
    <div class="throw" data-critical={test?.result.startsWith('critical') || undefined}>
      {faces.slice(0, MOST_DICE).map((face, index) => (
        <Die key={index} face={face} sides={sides} index={index} />
      ))}
      <b class={tone} data-text={test ? `${total} ${tone === 'good' ? '✓' : '✗'}` : total} />
    </div>
  );
}

const pictureOf = ({ ground, medium }: Fill = USUAL_FILL): string =>
  medium === 'air' && ground !== 'none' ? groundSwatchOf(ground) : rawSwatchOf(medium);

/** Two faces, each over its own ground. The winner's pushes the other back. */
function Contest({ line: { about, winner } }: { line: LogLine }): JSX.Element {
  const { view } = useSession();
  const [left, right] = about;
  const sides = [left, right].map((id) => ({
    id,
    fill: Object.values(view.holds).find(({ holder }) => holder === id)?.fill,
  }));
  return (
    <div class="contest" data-winner={winner !== undefined && winner === left ? 'left' : 'right'}>
      {sides.map(({ id, fill }, index) => (
        <div
          key={index}
          style={{
            '--ground': `url(${pictureOf(fill)})`,
            '--colour': colourOf(view, id ?? null),
          }}
        >
          {id && <Face of={id} />}
        </div>
      ))}
    </div>
  );
}

interface Happening {
  key: string;
  /** Whose token it is shown by. */
  creature: string;
  delayMs: number;
  isSpeech: boolean;
  content: JSX.Element;
}

function happeningsOf({ creatures, self, story }: View, line: LogLine, delayMs: number): Happening[] {
  const { number, rolls, about, cue, hp } = line;
  const [first = ''] = about;
  const named = (name: string): string | undefined =>
    [...about, ...Object.keys(creatures)].find((id) => creatures[id]?.name === name);
  // The dice of a wound are its number's, which is shown in their place. In a race, everyone's would bury the map.
  const thrown = hp ? [] : rolls.filter(({ who }) => !story.race || named(who) === self?.id);
  const shown: [string | undefined, JSX.Element][] = thrown.map((roll, index) => [
    named(roll.who),
    <Throw key={index} roll={roll} />,
  ]);
  if (hp) shown.push([first, <b key="hp" class={`hp ${cue}`} data-text={`${cue === 'hit' ? '−' : '+'}${hp}`} />]);
  if (cue === 'clash') shown.push([first, <Contest key="contest" line={line} />]);
  const words = speechIn(line)?.words;
  if (words)
    shown.push([
      first,
      <q
        key="words"
        class="bubble"
        data-text={words.length > BUBBLE.length ? `${words.slice(0, BUBBLE.length)}…` : words}
      />,
    ]);
  return shown.flatMap(([creature, content], index) =>
    creature ? { key: `${number}/${index}`, creature, delayMs, isSpeech: words !== undefined, content } : [],
  );
}

/** Those of the lines that have come while this page was looking. */
function useHappenings(): Happening[] {
  const session = useSession();
  const lines = session.connection.log.value;
  const happenings = useSignal<Happening[]>([]);
  const seen = useRef(lines);
  useEffect(() => {
    const last = seen.current.at(-1);
    // A log that has been sent afresh shares no line with the old one.
    const news = last
      ? lines.slice(lines.lastIndexOf(last) + 1 || lines.length)
      : lines.slice(seen.current === lines ? lines.length : 0);
    seen.current = lines;
    const fresh = news
      .filter((line) => line.rolls.length > 0 || line.hp || line.cue === 'clash' || speechIn(line))
      .slice(-MOST_LINES)
      .flatMap((line, index) => happeningsOf(session.view, line, index * STAGGER_MS));
    happenings.value = [...happenings.value, ...fresh].slice(-2 * MOST_LINES);
    for (const each of fresh)
      setTimeout(
        () => (happenings.value = happenings.value.filter((other) => other !== each)),
        each.delayMs + (each.isSpeech ? BUBBLE.lifeMs : LIFE_MS),
      );
  }, [lines]);
  return happenings.value;
}

/** Draws a component again in every frame, for as long as it asks. */
function useFramesWhile(isWanted: boolean): void {
  const [, setFrameMs] = useState(0);
  useEffect(() => {
    const request = isWanted ? requestAnimationFrame(setFrameMs) : 0;
    return () => cancelAnimationFrame(request);
  });
}

export function RollEvents(): JSX.Element {
  const session = useSession();
  const happenings = useHappenings();
  // The map may be panned, zoomed or given another size while they show.
  useFramesWhile(happenings.length > 0);
  const tokens = happenings.length > 0 ? layOutTokens(viewNow(session), session.map.camera) : [];
  const played = tokens.find(({ id }) => id === session.view.self?.id)?.at;
  const wouldCoverPlayed = ({ x, y }: Point): boolean =>
    played !== undefined && Math.abs(played.x - x) < PILE_PX.x / 2 && played.y < y && y - played.y < PILE_PX.y;
  return (
    <div class="happenings" aria-hidden="true">
      {tokens.map(({ id, at, radiusPx }) => {
        const own = happenings.filter(({ creature }) => creature === id);
        const isBelow = wouldCoverPlayed(at) && !own.some(({ isSpeech }) => isSpeech);
        const y = at.y + (isBelow ? 1 : -1) * (radiusPx + 4);
        return (
          own.length > 0 && (
            <div key={id} data-below={isBelow || undefined} style={{ '--x': `${at.x}px`, '--y': `${y}px` }}>
              {own.map(({ key, delayMs, content }) => (
                <div key={key} style={{ '--delay': `${delayMs}ms` }}>
                  {content}
                </div>
              ))}
            </div>
          )
        );
      })}
    </div>
  );
}
