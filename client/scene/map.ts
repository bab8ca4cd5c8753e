// oxlint-disable-next-line import/no-unassigned-import -- makes Pixi run without eval, which the page's policy forbids
import 'pixi.js/unsafe-eval';
import { Application } from 'pixi.js';
import type { View } from '../../shared/protocol/view.ts';
import { alongLeg, type Place } from '../../shared/space/leg.ts';
import { distance, type Point } from '../../shared/space/vector.ts';
import type { Session } from '../session.ts';
import { INK } from './colours.ts';
import { FeatureLayer } from './features.ts';
import { Labels } from './labels.ts';
import { momentOf, positionIn } from './moment.ts';
import { RingLayer } from './rings.ts';
import { TerrainLayer } from './terrain.ts';
import { TokenLayer } from './tokens.ts';

/** The GM is sent raw areas around the middle of the map, and asks again on moving this far. */
const REFOCUS_YD = 8;
const REFOCUS_MS = 200;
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
  await app.init({ preference: ['webgl'], background: INK, antialias: resolution < 2, resolution, autoDensity: true });
  element.append(app.canvas);

  const { camera, connection } = session;
  const [terrain, features, rings, tokens, labels] = [
    new TerrainLayer(),
    new FeatureLayer(),
    new RingLayer(),
    new TokenLayer(),
    new Labels(),
  ];
  app.stage.addChild(
    terrain.mesh,
    features.pool.container,
    rings.graphics,
    tokens.pool.container,
    labels.pool.container,
  );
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
  camera.fit(camera.width < 600 ? FIRST_VIEW_YD * 0.6 : FIRST_VIEW_YD);
  app.ticker.add(({ deltaMS }) => {
    const screen = connection.screen.value;
    if (!screen) return;
    const nowMs = performance.now();
    const moment = momentOf(screen, connection.clock.tickAt(nowMs));
    const gm = screen.table.role === 'gm';
    resize();
    camera.update(screen.frames, moment.tick, subjectOf(screen, moment.tick), deltaMS);
    if (gm) refocus(nowMs);
    const eye = (gm ? null : positionIn(moment, screen.self?.id)) ?? camera.centre;
    terrain.draw(moment, camera, eye, stillness.matches ? 0 : nowMs / 1000);
    features.draw(moment, camera);
    tokens.draw(moment, camera, labels);
    rings.draw(moment, camera, labels, session.tool.value, session.pointer.value);
    labels.sweep();
  });
}
