// oxlint-disable-next-line import/no-unassigned-import -- makes Pixi run without eval, which the page's policy forbids
import 'pixi.js/unsafe-eval';
import { Application } from 'pixi.js';
import { planeOf, viewAtTick } from '../../shared/protocol/view-at-tick.ts';
import { topPlaceAt } from '../../shared/rules/limbo/terrain/land.ts';
import { add, ORIGIN } from '../../shared/space/vector.ts';
import type { Session } from '../session/session.ts';
import { ChangeDetector } from './change-detector.ts';
import { FONT, INK } from './colours.ts';
import { FocusReporter } from './focus.ts';
import { Labels } from './labels.ts';
import { Animations } from './layers/animations.ts';
import { drawEdgeArrows } from './layers/edge-arrows.ts';
import { drawFight } from './layers/fight.ts';
import { drawInteriors, nameInteriors } from './layers/interiors.ts';
import { drawMarks, WalkRoute } from './layers/marks.ts';
import { drawRings } from './layers/rings.ts';
import { drawSites } from './layers/sites.ts';
import { TerrainPicture } from './layers/terrain-picture.ts';
import { TokenLayer } from './layers/tokens.ts';
import { Overlay } from './overlay.ts';
import { FIGHT_PX_PER_YD } from './state.ts';
import { subjectOf } from './subject.ts';
import { layOutTokens } from './token-layout.ts';

const IDLE_FRAME_MS = 33;
const FIRST_VIEW_YD = 48;
/** On a small screen, less is seen rather than all of it tiny. */
const LEAST_FIRST_PX_PER_YD = 4;

/** Draws the table into an element for as long as the page lives. Rejects if the browser has no WebGL 2. */
export async function startMap(element: HTMLElement, session: Session): Promise<void> {
  const app = new Application();
  const resolution = Math.min(2, devicePixelRatio);
  await app.init({
    preference: ['webgl'],
    background: INK,
    resolution,
    clearBeforeRender: false,
    autoDensity: true,
    autoStart: false,
    // Its events, filters and accessibility are a download that the page has no use for.
    skipExtensionImports: true,
  });
  // A label is drawn once, so its typeface has to be there, or to have failed.
  await Promise.allSettled([document.fonts.load(`13px ${FONT}`)]);
  // Each layer has one texture, and a shader that can choose among many is slower for every pixel.
  app.renderer.limits.maxBatchableTextures = 1;
  element.append(app.canvas);

  const { connection, map, choices } = session;
  const { camera } = map;
  const terrain = new TerrainPicture(app.renderer);
  const tokens = new TokenLayer(session.pictures);
  const labels = new Labels();
  const overlay = new Overlay(camera, labels);
  const animations = new Animations();
  const route = new WalkRoute();
  app.stage.addChild(terrain.backdrop, overlay.graphics, tokens.container, labels.pool.container);
  /** Draws the latest frame, with the terrain up to date if it has to be `exact`. */
  let redraw: ((exact: boolean) => void) | undefined;
  map.photograph = () => {
    // The canvas holds its picture only until the browser next paints.
    redraw?.(true);
    return new Promise((resolve) => app.canvas.toBlob(resolve));
  };
  const stillness = matchMedia('(prefers-reduced-motion: reduce)');
  const focus = new FocusReporter(connection, camera);

  function resize(): void {
    const width = Math.max(1, element.clientWidth);
    const height = Math.max(1, element.clientHeight);
    if (width === camera.width && height === camera.height) return;
    Object.assign(camera, { width, height });
    app.renderer.resize(width, height);
  }

  resize();
  const { viewAt: first } = session;
  const start = subjectOf(session.view, first.tick);
  const placeYd = start && topPlaceAt(first.land, planeOf(first, start))?.disc.radiusYd;
  const fitting = Math.max(LEAST_FIRST_PX_PER_YD, camera.zoomToFit(Math.min(FIRST_VIEW_YD, placeYd ?? Infinity)));
  camera.glideTo(session.view.turns ? FIGHT_PX_PER_YD : fitting);
  let drawn = new ChangeDetector();
  let lastMs = 0;
  let seconds = 0;

  function frame(nowMs: number): void {
    requestAnimationFrame(frame);
    const { view } = session;
    if (document.hidden || map.isCovered || map.graphicsLost.value) return;
    const tick = connection.clock.tickAt(nowMs);
    const subject = subjectOf(view, tick);
    resize();
    // With reduced motion, and in the first frame, the camera arrives at once.
    camera.update(view.frames, tick, subject, stillness.matches || lastMs === 0 ? Infinity : nowMs - lastMs);
    terrain.pace.observe(nowMs - lastMs);
    lastMs = nowMs;
    focus.update(nowMs);

    // A still picture is not drawn again, which spares a battery while the table is paused.
    if (!stillness.matches && !terrain.pace.slow) seconds = Math.floor(nowMs / IDLE_FRAME_MS) * (IDLE_FRAME_MS / 1000);
    const tool = session.tool.value;
    const pointer = map.pointer.value;
    const dragging = map.dragging.value;
    const corner = camera.toScreen(ORIGIN);
    const inputs = [
      animations.busy && nowMs,
      map.keyCursor.value && pointer,
      view,
      map.grid.value,
      choices.group.value,
      session.tab.value,
      choices.target.value,
      connection.pings.value,
      tick,
      seconds,
      dragging,
      session.pictures.loaded.value,
      tool,
      tool?.state?.value,
      tool && pointer,
      corner.x.toFixed(1),
      corner.y.toFixed(1),
      camera.zoom.value,
    ];
    if (!drawn.changed(inputs) && !terrain.wantsFrame(nowMs)) return;

    const viewAt = viewAtTick(view, tick, tool?.place);
    if (!stillness.matches) animations.observe(viewAt, connection.log.value, nowMs);
    const hover = pointer && camera.toPlane(pointer);
    const draft = tool?.draft?.(viewAt, hover);
    overlay.graphics.clear();
    const placed = layOutTokens(viewAt, camera, (id, at) => {
      const carried = dragging?.drag.carry?.(viewAt, dragging.to, id);
      if (carried) animations.noteCarried(id);
      return carried ?? add(at, animations.lagOf(id, nowMs));
    });
    dragging?.drag.draw(viewAt, dragging.to, overlay);
    drawInteriors(viewAt, overlay, session.tab.value === 'prepare');
    drawMarks(viewAt, overlay, session, route, placed);
    tool?.draw?.(viewAt, overlay, hover);
    drawFight(viewAt, overlay, session, placed);
    tokens.draw(viewAt, placed, overlay);
    drawEdgeArrows(viewAt, overlay);
    drawRings(viewAt, overlay);
    nameInteriors(viewAt, overlay);
    drawSites(viewAt, overlay);
    animations.draw(viewAt, overlay, nowMs);
    labels.sweep();

    redraw = (exact) => {
      const reducedMotion = stillness.matches;
      terrain.draw(viewAt, camera, {
        nowMs,
        seconds,
        reducedMotion,
        gm: view.gm !== null,
        grid: map.grid.value,
        draft,
        imageOf: (hash) => session.pictures.get(hash)?.image,
        others: [session.pictures.loaded.value, tool?.place],
        exact,
      });
      app.render();
    };
    redraw(false);
  }
  app.canvas.addEventListener('webglcontextlost', () => (map.graphicsLost.value = true));
  app.canvas.addEventListener('webglcontextrestored', () => {
    map.graphicsLost.value = false;
    drawn = new ChangeDetector();
    terrain.forget();
  });
  requestAnimationFrame(frame);
}
