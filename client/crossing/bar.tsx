// The race at a glance, in the page's top bar.
import pauseIcon from '~icons/lucide/pause';
import playIcon from '~icons/lucide/play';
import type { JSX } from 'preact';
import { leaderOf } from '../../shared/bots/crew/advice.ts';
import { courseOf, headwayOf } from '../../shared/protocol/sailing.ts';
import { positionIn } from '../../shared/protocol/view-at-tick.ts';
import { distance, ORIGIN, subtract, type Point } from '../../shared/space/vector.ts';
import { useSession } from '../session/context.ts';
import { DialogButton, Send } from '../ui/buttons.tsx';
import { yards } from '../ui/words.ts';
import { COURSE_DIALOG } from './course.tsx';
import { isWalking, margin, minutes, pace, situationIn } from './standing.ts';

/** North is up, as on the map. */
const turnedTo = ({ x, y }: Point): string => `rotate(${Math.round((Math.atan2(x, y) * 180) / Math.PI)})`;

/** The arrow is the wind, and the dot is the goal. */
const Compass = ({ wind, goal }: { wind: Point | null; goal: Point }): JSX.Element => (
  <svg class="compass" viewBox="-20 -20 40 40" aria-hidden="true">
    <circle r="16" />
    {wind && distance(wind, ORIGIN) > 0 && <path d="M0 -12 7 8 0 4 -7 8Z" transform={turnedTo(wind)} />}
    <circle class="goal" cy="-16" r="4" transform={turnedTo(goal)} />
  </svg>
);

export function RaceBar(): JSX.Element | null {
  const session = useSession();
  const { view, viewAt, tick } = session;
  const { self, roster, table } = view;
  // All who are aboard go as their holder does, even while they stand on some flotsam, and so do those who fall off.
  const situation = situationIn(viewAt);
  const leader = situation?.self.hold ? leaderOf(situation) : undefined;
  const eye = leader ?? situation?.deck?.holder ?? self?.id ?? Object.keys(roster)[0] ?? '';
  const [course, at] = [courseOf(view, eye, tick), positionIn(viewAt, eye)];
  if (!course || !at) return null;
  const { wind, goal, awayYd, secondsLeft } = course;
  const headway = wind && headwayOf(wind, at, goal);
  const isStill = !isWalking(view, eye, tick);
  const { text, isLate } = margin(awayYd, headway ?? 0, secondsLeft);
  return (
    <>
      <DialogButton class="race-bar" dialog={COURSE_DIALOG} disabled={!self}>
        <Compass wind={wind} goal={subtract(goal, at)} />
        <span>
          <strong>
            <span role="timer" aria-label="Time left">
              {minutes(secondsLeft)}
            </span>{' '}
            · {yards(awayYd)}
          </strong>
          <small class={isLate ? 'warning' : 'good'}>
            {headway === null ? 'Adrift' : `${isStill ? 'Hove to' : pace(headway)} · ${text}`}
          </small>
        </span>
      </DialogButton>
      {table.game && !table.gmPresent && (table.paused || table.game.mayPause) && (
        <Send
          class={table.paused ? 'tile primary' : 'tile'}
          icon={table.paused ? playIcon : pauseIcon}
          command={table.paused ? { do: 'run', speed: 1 } : { do: 'pause' }}
        >
          {table.paused ? 'Go on' : 'Pause'}
        </Send>
      )}
    </>
  );
}
