// Watching a replay, in a table's page or in a file of its own.
import pauseIcon from '~icons/lucide/pause';
import playIcon from '~icons/lucide/play';
import backIcon from '~icons/lucide/skip-back';
import nextIcon from '~icons/lucide/skip-forward';
import { useSignal } from '@preact/signals';
import type { ComponentChildren, ComponentProps, JSX } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { formatClock } from '../../shared/core/time.ts';
import { Camera } from '../map/camera.ts';
import type { Stage } from '../map/stage.ts';
// oxlint-disable-next-line import/no-unassigned-import -- it is a style
import '../styles/replay.css';
import { Icon } from '../ui/icon.tsx';
import { followAction, type Playback } from './playback.ts';

const SPEEDS = [0.5, 1, 2, 4, 8, 16, 64];
/** Going back skips a mark that has only just been passed. */
const JUST_PASSED_MS = 1500;
/** A tab that comes back from being hidden goes on from where it was. */
const LONGEST_FRAME_MS = 1000;

/** Dragging pans and the wheel zooms, and either takes the camera until the next jump. */
const handlingOf = (camera: Camera): ComponentProps<'div'> => ({
  onPointerMove: ({ buttons, movementX: x, movementY: y }) => buttons && camera.panBy({ x, y }),
  onWheel({ deltaY }) {
    camera.following.value = false;
    camera.zoomBy(Math.exp(-deltaY / 500));
  },
});

export function Player({
  playback,
  stage,
  children,
}: {
  playback: Playback;
  stage: Stage;
  children?: ComponentChildren;
}): JSX.Element {
  const { marks, lengthMs } = playback;
  const stillness = matchMedia('(prefers-reduced-motion: reduce)').matches;
  const screen = useRef<HTMLDivElement>(null);
  const camera = useMemo(() => new Camera(), []);
  const ms = useSignal(0);
  const speed = useSignal(1);
  const isPlaying = useSignal(!stillness);
  const hasJumped = useRef(true);

  useEffect(() => {
    let request = 0;
    let lastMs = performance.now();
    let drawn = '';
    function frame(nowMs: number): void {
      request = requestAnimationFrame(frame);
      const elapsedMs = Math.max(0, Math.min(LONGEST_FRAME_MS, nowMs - lastMs));
      lastMs = nowMs;
      if (isPlaying.peek()) ms.value = Math.min(lengthMs, ms.peek() + elapsedMs * speed.peek());
      if (ms.peek() >= lengthMs) isPlaying.value = false;
      camera.width = Math.max(1, screen.current?.clientWidth ?? 1);
      camera.height = Math.max(1, screen.current?.clientHeight ?? 1);
      const moment = playback.momentAt(ms.peek());
      const isJump = hasJumped.current;
      hasJumped.current = false;
      followAction(camera, moment, isJump || stillness ? undefined : elapsedMs);
      const { width, height, centre, pxPerYd } = camera;
      const shown = [ms.peek(), width, height, centre.x, centre.y, pxPerYd].map((each) => each.toFixed(2)).join();
      if (shown === drawn) return;
      drawn = shown;
      stage.noteFrame(elapsedMs);
      const isMoving = isPlaying.peek() && !stillness;
      const resolution = Math.min(2, devicePixelRatio);
      stage.draw({ ...moment, camera, resolution, nowMs: isMoving ? nowMs : undefined, exact: !isPlaying.peek() });
    }
    screen.current?.append(stage.canvas);
    request = requestAnimationFrame(frame);
    return () => cancelAnimationFrame(request);
  }, [playback]);

  function jump(toMs: number): void {
    ms.value = toMs;
    camera.following.value = true;
    hasJumped.current = true;
  }
  function toggle(): void {
    if (ms.value >= lengthMs) jump(0);
    isPlaying.value = !isPlaying.value;
  }
  const { tick, captions } = playback.momentAt(ms.value);
  const earlier = marks.findLast((each) => each.ms < ms.value - (isPlaying.value ? JUST_PASSED_MS : 0));
  const later = marks.find((each) => each.ms > ms.value);
  const marked = useMemo(
    () =>
      marks.map((each, index) => (
        <option key={index} value={each.ms}>
          {formatClock(each.tick)} {each.kind}: {each.text}
        </option>
      )),
    [playback],
  );
  const ticks = useMemo(
    () =>
      marks.map((each, index) => (
        <i key={index} data-kind={each.kind} style={{ left: `${(100 * each.ms) / lengthMs}%` }} />
      )),
    [playback],
  );
  return (
    <section class="replay" aria-label="Replay">
      <div ref={screen} class="screen" role="img" aria-label="The map as it was" {...handlingOf(camera)} />
      <div class="captions">
        {captions.map(({ text }, index) => (
          <p key={index}>{text}</p>
        ))}
      </div>
      <div class="scrubber">
        <div aria-hidden="true">{ticks}</div>
        <input
          type="range"
          aria-label="Time"
          aria-valuetext={formatClock(Math.floor(tick))}
          max={lengthMs}
          value={ms.value}
          step="any"
          onInput={({ currentTarget }) => jump(currentTarget.valueAsNumber)}
        />
      </div>
      <div class="row wrap">
        <button type="button" class="primary" aria-label={isPlaying.value ? 'Pause' : 'Play'} onClick={toggle}>
          <Icon of={isPlaying.value ? pauseIcon : playIcon} />
        </button>
        <button type="button" aria-label="The mark before" onClick={() => jump(earlier?.ms ?? 0)}>
          <Icon of={backIcon} />
        </button>
        <button type="button" aria-label="The next mark" disabled={!later} onClick={() => later && jump(later.ms)}>
          <Icon of={nextIcon} />
        </button>
        <time>{formatClock(Math.floor(tick))}</time>
        <select aria-label="Speed" onChange={({ currentTarget }) => (speed.value = Number(currentTarget.value))}>
          {SPEEDS.map((each) => (
            <option key={each} value={each} selected={each === speed.value}>
              ×{each}
            </option>
          ))}
        </select>
        <select
          class="grow"
          aria-label="Jump to"
          onChange={({ currentTarget }) => {
            jump(Number(currentTarget.value));
            currentTarget.value = '';
          }}
        >
          <option value="">Jump to…</option>
          {marked}
        </select>
        {children}
      </div>
    </section>
  );
}
