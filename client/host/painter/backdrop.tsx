import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Painter } from './painter.ts';

/** From one frame to the next, at the least: every other one of a screen that shows 60 a second. */
const FRAME_MS = 22;
/** After a pause, as in a hidden tab, it goes on from where it was. */
const LONGEST_STEP_MS = 100;
/** It stands still for good once so many frames in a row have each taken this long. */
const SLOW = { frames: 4, ms: 36 };
/** A dense screen gets no more pixels than this. */
const MOST_PIXELS = 2_200_000;

const nextFrame = (): Promise<number> => new Promise(requestAnimationFrame);

/** Paints one frame after another while motion is wanted and cheap, and otherwise one for each size of the window. */
async function keepPainted(canvas: HTMLCanvasElement, painter: Painter): Promise<void> {
  const context = canvas.getContext('bitmaprenderer');
  const stillness = matchMedia('(prefers-reduced-motion: reduce)');
  let slowFrames = 0;
  let seconds = 0;
  while (canvas.isConnected) {
    const { clientWidth: width, clientHeight: height } = canvas;
    const resolution = Math.min(2, devicePixelRatio, Math.max(1, Math.sqrt(MOST_PIXELS / (width * height))));
    const startMs = performance.now();
    const { frame, costMs } = await painter.remote.backdrop(width, height, resolution, seconds);
    context?.transferFromImageBitmap(frame);
    if (slowFrames < SLOW.frames) slowFrames = costMs > SLOW.ms ? slowFrames + 1 : 0;
    const moves = !stillness.matches && slowFrames < SLOW.frames;
    canvas.dataset.motion = moves ? 'moving' : 'still';
    if (moves) {
      // It rests for at least as long as it has worked.
      while ((await nextFrame()) - startMs < Math.max(FRAME_MS, 2 * costMs));
      seconds += Math.min(LONGEST_STEP_MS, performance.now() - startMs) / 1000;
    } else if (canvas.clientWidth === width && canvas.clientHeight === height) {
      await new Promise((resolve) => addEventListener('resize', resolve, { once: true }));
    }
  }
}

/** Raw Limbo, behind everything. Without WebGL it stays clear, and the page's own colours show. */
export function Backdrop({ painter }: { painter: Painter }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const element = canvas.current;
    if (element) keepPainted(element, painter).catch(() => (element.dataset.motion = 'none'));
  }, [painter]);
  return <canvas ref={canvas} class="backdrop" aria-hidden="true" />;
}
