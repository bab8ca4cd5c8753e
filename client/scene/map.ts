// oxlint-disable-next-line import/no-unassigned-import -- makes Pixi run without eval, which the page's policy forbids
import 'pixi.js/unsafe-eval';
import { Application } from 'pixi.js';
import type { View } from '../../shared/protocol/view.ts';
import { alongLeg, inFrame, type Place } from '../../shared/space/leg.ts';
import { distance, ORIGIN, type Point } from '../../shared/space/vector.ts';
import type { Session } from '../session.ts';
import { INK } from './colours.ts';
import { FeatureLayer } from './features.ts';
import { Labels } from './labels.ts';
import { momentOf } from '../../shared/protocol/moment.ts';
import { drawMarks } from './marks.ts';
import { Pen } from './pen.ts';
import { drawRings } from './rings.ts';
import { TerrainLayer } from './terrain.ts';
import { TokenLayer } from './tokens.ts';

/** The GM is sent raw areas around the middle of the map, and asks again on moving this far. */
const REFOCUS_YD = 8;
const REFOCUS_MS = 200;
const IDLE_FRAME_MS = 33;
const FIRST_VIEW_YD = 48;

function subjectOf(view: View, tick: number): Place | null {
  const party = Object.keys(view.roster).map((id) => view.creatures[id]?.leg);
  const leg = (view.self && view.creatures[view.self.id]?.leg) ?? view.plane.haven ?? party[0];
  return leg ? { frame: leg.frame, at: alongLeg(leg, tick) } : null;
}

/** Draws the table into an element for as long as the page lives. Rejects if the browser has no WebGL 2. */
export async function startMap(element: HTMLElement, session: Session): Promise<void> {
  const app = new Application();
  const resolution = Math.min(2, devicePixelRatio);
  await app.init({
    preference: ['webgl'],
    background: INK,
    antialias: resolution < 2,
    resolution,
    autoDensity: true,
    autoStart: false,
  });
  element.append(app.canvas);

  const { camera, connection } = session;
  const [terrain, features, tokens, labels] = [new TerrainLayer(), new FeatureLayer(), new TokenLayer(), new Labels()];
  const pen = new Pen(camera, labels);
  app.stage.addChild(terrain.mesh, features.pool.container, pen.graphics, tokens.pool.container, labels.pool.container);
  session.photograph = () => {
    // The canvas holds its picture only until the browser next paints.
    app.render();
    return new Promise((resolve) => app.canvas.toBlob(resolve));
  };
  const stillness = matchMedia('(prefers-reduced-motion: reduce)');
  let focus: { at: Point; askedMs: number } | null = null;

  function resize(): void {
    const [width, height] = [Math.max(1, element.clientWidth), Math.max(1, element.clientHeight)];
    if (width === camera.width && height === camera.height) return;
    Object.assign(camera, { width, height });
    app.renderer.resize(width, height);
  }

  function refocus(nowMs: number): void {
    if (!connection.online.value) focus = null;
    else if (!focus || (nowMs - focus.askedMs > REFOCUS_MS && distance(focus.at, camera.centre) > REFOCUS_YD)) {
      focus = { at: camera.centre, askedMs: nowMs };
      void connection.request({ do: 'look', at: focus.at });
    }
  }

  resize();
  camera.fit(FIRST_VIEW_YD);
  let drawn: unknown[] = [];
  let lastMs = 0;

  function frame(nowMs: number): void {
    requestAnimationFrame(frame);
    const screen = connection.screen.value;
    if (!screen) return;
    const tick = connection.clock.tickAt(nowMs);
    const gm = screen.table.role === 'gm';
    const subject = subjectOf(screen, tick);
    resize();
    camera.update(screen.frames, tick, subject, nowMs - lastMs);
    lastMs = nowMs;
    if (gm) refocus(nowMs);

    // A still picture is not drawn again, which spares a battery while the table is paused.
    const seconds = stillness.matches ? 0 : Math.floor(nowMs / IDLE_FRAME_MS) * (IDLE_FRAME_MS / 1000);
    const [tool, pointer, corner] = [session.tool.value, session.pointer.value, camera.toScreen(ORIGIN)];
    const inputs = [
      screen,
      session.grid.value,
      session.group.value,
      connection.pings.value,
      tick,
      seconds,
      tool,
      tool.kind !== 'walk' && pointer,
      corner.x.toFixed(1),
      corner.y.toFixed(1),
      camera.pxPerYd.value,
    ];
    if (inputs.every((input, index) => input === drawn[index])) return;
    drawn = inputs;

    const moment = momentOf(screen, tick);
    const eye = gm || !subject ? camera.centre : inFrame(screen.frames, subject, null, tick);
    terrain.draw(moment, camera, eye, seconds, session.grid.value);
    features.draw(moment, camera);
    tokens.draw(moment, camera, labels);
    pen.graphics.clear();
    drawRings(moment, pen);
    drawMarks(moment, pen, session);
    labels.sweep();
    app.render();
  }
  app.canvas.addEventListener('webglcontextrestored', () => (drawn = []));
  requestAnimationFrame(frame);
}
