// Paints the first screen on a thread of its own, since making the map's textures would hold up the page.
// oxlint-disable-next-line import/no-unassigned-import -- it only sets an option
import '../../no-eval.ts';
import { expose, transfer } from 'comlink';
import SCENES from 'virtual:scenes';
import type { Postcard } from '../../../shared/protocol/postcard.ts';
import { canvasOf } from '../../map/art/tiles.ts';
import { BODY, drawEmblem, drawRing } from '../../map/art/tokens.ts';
import { Camera } from '../../map/camera.ts';
import { faceColoursOf } from '../../map/colours.ts';
import { isScenery, layOutTokens } from '../../map/token-layout.ts';
import { withReroll } from './churn.ts';
import { Easel } from './easel.ts';
import type { PainterApi } from './painter.ts';

const PICTURE = { width: 400, height: 320, resolution: 2 };
/** How many of its subject's radii a picture is high. The cliff needs room below. */
const PICTURE_RADII = 2.6;
/** Tokens are laid out as on a map this much smaller, since a picture is often shown small. */
const TOKEN_SCALE = 1.25;
/** From the middle of the backdrop to its corners, which is about as far as its areas go. */
const BACKDROP_YD = 82;
const LEAST_BACKDROP_PX_PER_YD = 6.5;
const REROLL_SECONDS = 0.7;
/** How much faster than on the map its patterns flow. */
const FLOW = 2.5;

let easel: Promise<Easel> | undefined;
let backdrop = SCENES.raw;
let rerolledAt = 0;

function cameraOn({ subject }: Postcard, width: number, height: number, pxPerYd: number): Camera {
  const camera = Object.assign(new Camera(), { width, height, centre: subject });
  camera.zoom.value = pxPerYd;
  return camera;
}

function drawTokens(context: CanvasRenderingContext2D, postcard: Postcard, { width, height, pxPerYd }: Camera): void {
  const camera = cameraOn(postcard, width / TOKEN_SCALE, height / TOKEN_SCALE, pxPerYd / TOKEN_SCALE);
  const resolution = PICTURE.resolution * TOKEN_SCALE;
  for (const { id, creature, at, radiusPx } of layOutTokens(postcard, camera)) {
    if (isScenery(creature)) continue;
    const size = (resolution * radiusPx) / BODY;
    context.setTransform(size, 0, 0, size, resolution * at.x, resolution * at.y);
    context.save();
    drawEmblem(context, creature.token.emblem, faceColoursOf(postcard.view, id));
    context.restore();
    drawRing(context, creature.side, false);
  }
}

expose({
  async backdrop(width, height, resolution, seconds) {
    const pxPerYd = Math.max(LEAST_BACKDROP_PX_PER_YD, Math.hypot(width, height) / 2 / BACKDROP_YD);
    const camera = cameraOn(backdrop, width, height, pxPerYd);
    if (seconds - rerolledAt >= REROLL_SECONDS) {
      backdrop = withReroll(backdrop, camera);
      rerolledAt = seconds;
    }
    const opened = await (easel ??= Easel.open());
    const startMs = performance.now();
    const frame = opened.paint(backdrop, camera, resolution, FLOW * seconds);
    return transfer({ frame, costMs: performance.now() - startMs }, [frame]);
  },

  async picture(of) {
    const postcard = typeof of === 'string' ? SCENES[of] : of;
    const { width, height, resolution } = PICTURE;
    const camera = cameraOn(postcard, width, height, height / PICTURE_RADII / postcard.subject.radiusYd);
    const terrain = (await (easel ??= Easel.open())).paint(postcard, camera, resolution);
    const context = canvasOf(terrain.width, terrain.height);
    context.drawImage(terrain, 0, 0);
    terrain.close();
    drawTokens(context, postcard, camera);
    return (context.canvas as unknown as OffscreenCanvas).convertToBlob({ type: 'image/jpeg', quality: 0.92 });
  },
} satisfies PainterApi);
