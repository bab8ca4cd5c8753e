// oxlint-disable-next-line import/no-unassigned-import -- makes Pixi run without eval, which the page's policy forbids

import 'pixi.js/unsafe-eval';
import { Application } from 'pixi.js';
import { viewAtTick } from '../../shared/protocol/view-at-tick.ts';
import { ORIGIN } from '../../shared/space/vector.ts';
import type { Session } from '../session/session.ts';
import { ChangeDetector } from './change-detector.ts';
import { INK } from './colours.ts';
import { DetailLevel } from './detail.ts';
import { FocusReporter } from './focus.ts';
import { Labels } from './labels.ts';
import { Animations } from './layers/animations.ts';
import { drawEdgeArrows } from './layers/edge-arrows.ts';
import { FeatureLayer } from './layers/features.ts';
import { drawFight } from './layers/fight.ts';
import { drawMarks, WalkRoute } from './layers/marks.ts';
import { drawRings } from './layers/rings.ts';
import { drawSites } from './layers/sites.ts';
import { TerrainLayer } from './layers/terrain.ts';
import { TerrainEvents } from './layers/terrain-events.ts';
import { TokenLayer } from './layers/tokens.ts';
import { Overlay } from './overlay.ts';
import { sightOf } from './sight.ts';
import { FIGHT_PX_PER_YD } from './state.ts';
import { subjectOf } from './subject.ts';

const IDLE_FRAME_MS = 33;
const SHARPEN_MS = 400;
const FIRST_VIEW_YD = 48;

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
  });
  // Each layer has one texture, and a shader that can choose among many is slower for every pixel.
  app.renderer.limits.maxBatchableTextures = 1;
  element.append(app.canvas);

  const { connection, map, choices } = session;
  const { camera } = map;
  const terrain = new TerrainLayer(app.renderer);
  const features = new FeatureLayer(terrain.cells);
  const tokens = new TokenLayer();
  const labels = new Labels();
  const overlay = new Overlay(camera, labels);
  const animations = new Animations();
  const terrainEvents = new TerrainEvents();
  const route = new WalkRoute();
  const detail = new DetailLevel();
  app.stage.addChild(
    terrain.backdrop,
    features.pool.container,
    overlay.graphics,
    tokens.pool.container,
    labels.pool.container,
  );
  /** Draws the latest frame, with the terrain at a share of full detail. */
  let redraw: ((share: number) => void) | undefined;
  map.photograph = () => {
    // The canvas holds its picture only until the browser next paints.
    redraw?.(1);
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
  if (session.view.turns) camera.glideTo(FIGHT_PX_PER_YD);
  else camera.fit(FIRST_VIEW_YD);
  let drawn = new ChangeDetector();
  let lastMs = 0;
  let drawnMs = -1;
  let soft = false;

  function frame(nowMs: number): void {
    requestAnimationFrame(frame);
    const { view } = session;
    if (document.hidden || map.graphicsLost.value) return;
    const tick = connection.clock.tickAt(nowMs);
    const { gm } = view;
    const subject = subjectOf(view, tick);
    resize();
    // With reduced motion, and in the first frame, the camera arrives at once.
    camera.update(view.frames, tick, subject, stillness.matches || lastMs === 0 ? Infinity : nowMs - lastMs);
    if (drawnMs === lastMs) detail.observe(nowMs - lastMs);
    lastMs = nowMs;
    focus.update(nowMs);

    // A still picture is not drawn again, which spares a battery while the table is paused.
    const seconds = stillness.matches ? 0 : Math.floor(nowMs / IDLE_FRAME_MS) * (IDLE_FRAME_MS / 1000);
    const tool = session.tool.value;
    const pointer = map.pointer.value;
    const corner = camera.toScreen(ORIGIN);
    const inputs = [
      (animations.busy || terrainEvents.busy) && nowMs,
      map.keyCursor.value && pointer,
      view,
      map.grid.value,
      choices.group.value,
      session.tab.value,
      choices.target.value,
      connection.pings.value,
      tick,
      seconds,
      tool,
      tool?.state?.value,
      tool && pointer,
      corner.x.toFixed(1),
      corner.y.toFixed(1),
      camera.zoom.value,
    ];
    if (!drawn.changed(inputs)) {
      if (soft && nowMs - drawnMs > SHARPEN_MS) redraw?.(1);
      return;
    }
    drawnMs = nowMs;

    const viewAt = viewAtTick(view, tick);
    const sight = sightOf(viewAt, camera.centre, gm !== null);
    if (!stillness.matches) animations.observe(viewAt, connection.log.value, nowMs);
    if (!stillness.matches) terrainEvents.observe(viewAt, nowMs);
    const ghost = terrainEvents.ghost(viewAt, nowMs);
    const hover = pointer && camera.toPlane(pointer);
    const draft = tool?.draft?.(viewAt, hover);
    features.draw(viewAt, camera, draft, ghost);
    overlay.graphics.clear();
    drawMarks(viewAt, overlay, session, route);
    tool?.draw?.(viewAt, overlay, hover);
    drawFight(viewAt, overlay, session);
    tokens.draw(viewAt, camera, labels, (id) => animations.lagOf(id, nowMs));
    drawEdgeArrows(viewAt, overlay);
    drawRings(viewAt, overlay);
    drawSites(viewAt, overlay);
    terrainEvents.draw(viewAt, overlay, nowMs);
    animations.draw(viewAt, overlay, nowMs);
    labels.sweep();

    redraw = (share) => {
      soft = share < 1;
      terrain.draw(viewAt, camera, {
        sight,
        seconds,
        hazy: !gm && view.self !== null,
        grid: map.grid.value,
        ghost,
        draft,
        detail: share,
      });
      features.fit(camera, terrain.cellPx, resolution);
      app.render();
    };
    redraw(detail.share);
  }
  app.canvas.addEventListener('webglcontextlost', () => (map.graphicsLost.value = true));
  app.canvas.addEventListener('webglcontextrestored', () => {
    map.graphicsLost.value = false;
    drawn = new ChangeDetector();
  });
  requestAnimationFrame(frame);
}
