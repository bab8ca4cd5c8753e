// A replay as a time-lapse.
import { BufferTarget, CanvasSource, getFirstEncodableVideoCodec, Mp4OutputFormat, Output, Quality } from 'mediabunny';
import { sleep } from '../../shared/connection/sleep.ts';
import { must } from '../../shared/core/collections.ts';
import { Failure } from '../../shared/core/failure.ts';
import { formatClock } from '../../shared/core/time.ts';
import { Camera } from '../map/camera.ts';
import { FONT } from '../map/colours.ts';
import type { Showing } from './open.ts';
import { followAction } from './playback.ts';

const SIZE = { width: 960, height: 540 };
const FRAMES_A_SECOND = 20;
const LONGEST_MS = 60_000;
const CAPTION = { linePx: 26, paddingPx: 14, mostLines: 3, leastMs: 1200 };

function drawCaption(pen: OffscreenCanvasRenderingContext2D, text: string): void {
  const { linePx, paddingPx, mostLines } = CAPTION;
  const widthPx = SIZE.width - 2 * paddingPx;
  pen.font = `20px ${FONT}`;
  const lines: string[] = [];
  for (const word of text.split(' ')) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && pen.measureText(longer).width <= widthPx) lines.splice(-1, 1, longer);
    else lines.push(word);
  }
  if (lines.length > mostLines) lines.splice(mostLines - 1, Infinity, `${lines[mostLines - 1]}…`);
  const top = SIZE.height - lines.length * linePx - paddingPx;
  Object.assign(pen, { fillStyle: '#0f0d18d8' }).fillRect(0, top, SIZE.width, SIZE.height);
  pen.fillStyle = '#fff4d6';
  for (const [index, line] of lines.entries()) pen.fillText(line, paddingPx, top + (index + 1) * linePx, widthPx);
}

/** `onFrame` is told the share that is done, and can throw to give up. */
export async function timeLapse({ playback, stage }: Showing, onFrame: (share: number) => void): Promise<Blob> {
  const quality = new Quality('high');
  const codec = await getFirstEncodableVideoCodec(['avc', 'vp9', 'av1'], { ...SIZE, quality });
  if (!codec) throw new Failure('This browser cannot make a video.');
  const canvas = new OffscreenCanvas(SIZE.width, SIZE.height);
  const pen = must(canvas.getContext('2d'), 'a canvas');
  const source = new CanvasSource(canvas, { codec, quality });
  const output = new Output({ format: new Mp4OutputFormat({ fastStart: 'in-memory' }), target: new BufferTarget() });
  output.addVideoTrack(source, { frameRate: FRAMES_A_SECOND });
  await output.start();

  const camera = Object.assign(new Camera(), SIZE);
  const frameMs = 1000 / FRAMES_A_SECOND;
  const count = Math.ceil(Math.min(LONGEST_MS, playback.lengthMs) / frameMs);
  let caption = { text: '', sinceMs: -Infinity };
  try {
    for (let index = 0; index < count; index++) {
      const nowMs = index * frameMs;
      const moment = playback.momentAt((playback.lengthMs * index) / Math.max(1, count - 1));
      const text = moment.captions.at(-1)?.text ?? '';
      if (nowMs - caption.sinceMs >= CAPTION.leastMs && text !== caption.text) caption = { text, sinceMs: nowMs };
      followAction(camera, moment, index === 0 ? undefined : 2 * frameMs);
      stage.draw({ ...moment, camera, resolution: 1, nowMs, exact: true });
      pen.drawImage(stage.canvas, 0, 0);
      drawCaption(pen, `${formatClock(Math.floor(moment.tick))}   ${caption.text}`);
      await source.add(nowMs / 1000, frameMs / 1000);
      // The page has to show the progress, and hear of a cancel.
      await sleep();
      onFrame((index + 1) / count);
    }
  } catch (error) {
    await output.cancel();
    throw error;
  }
  await output.finalize();
  return new Blob([must(output.target.buffer, 'a video')], { type: 'video/mp4' });
}
