// The map on a canvas of its own, for whatever is not the live table: a replay, a video, a battle map.
// oxlint-disable-next-line import/no-unassigned-import -- makes Pixi run without eval, which the page's policy forbids
import 'pixi.js/unsafe-eval';
import { Container, WebGLRenderer } from 'pixi.js';
import { cachedFor } from '../../shared/core/cache.ts';
import { Failure } from '../../shared/core/failure.ts';
import type { Caption, Filmed } from '../../shared/protocol/recording.ts';
import { viewAtTick } from '../../shared/protocol/view-at-tick.ts';
import type { View } from '../../shared/protocol/view.ts';
import { add } from '../../shared/space/vector.ts';
import type { Pictures } from '../session/pictures.ts';
import type { Camera } from './camera.ts';
import { FONT } from './colours.ts';
import { Labels } from './labels.ts';
import { Animations } from './layers/animations.ts';
import { drawInteriors, nameInteriors } from './layers/interiors.ts';
import { drawRings } from './layers/rings.ts';
import { TerrainPicture } from './layers/terrain-picture.ts';
import { TokenLayer } from './layers/tokens.ts';
import { Overlay } from './overlay.ts';
import { layOutTokens } from './token-layout.ts';

/** The rest of a view, for someone who is not at the table. */
const NOBODY: Omit<View, keyof Filmed> = {
  self: null,
  fight: null,
  magic: null,
  lore: null,
  sailing: null,
  prompts: {},
  overlays: {},
  plans: {},
  notes: {},
  encounterTables: {},
  journal: {},
  signs: {},
  story: { premise: '', ending: null, race: null, preparing: false, encounter: null, rollCall: null },
};

export interface Shot {
  view: Filmed;
  tick: number;
  camera: Camera;
  resolution: number;
  /** The time that patterns and animations move by. Without it, nothing is shown on the move. */
  nowMs?: number;
  /** A log whose last lines are the latest. */
  lines?: Caption[];
  /** With no tokens, rings or words. */
  isBare?: boolean;
  /** Raw Limbo is shown round the middle of the picture, and not only where the party could see it. */
  allRaw?: boolean;
  /** Whether it has to be up to date, however slow the machine. */
  exact?: boolean;
}

export class Stage {
  /** Where it finds pictures. */
  pictures: Pick<Pictures, 'get'> = { get: () => undefined };
  readonly #renderer: WebGLRenderer<HTMLCanvasElement>;
  readonly #terrain: TerrainPicture;
  readonly #tokens = new TokenLayer({ get: (hash) => this.pictures.get(hash) });
  readonly #labels = new Labels();
  readonly #root = new Container();
  readonly #animations = new Animations();
  readonly #whole = cachedFor((view: Filmed) => ({ ...NOBODY, ...view }));
  #overlay: Overlay | undefined;

  static #opening: Promise<Stage> | undefined;

  /** A page has one, since a browser allows few graphics contexts. Rejects if it has no WebGL 2. */
  static open(): Promise<Stage> {
    return (Stage.#opening ??= (async () => {
      const renderer = new WebGLRenderer<HTMLCanvasElement>();
      await Promise.allSettled([document.fonts.load(`13px ${FONT}`)]);
      await renderer.init({ width: 1, height: 1, clearBeforeRender: false, skipExtensionImports: true }).catch(() => {
        throw new Failure('This needs WebGL 2, which this browser has turned off.');
      });
      renderer.limits.maxBatchableTextures = 1;
      return new Stage(renderer);
    })());
  }

  private constructor(renderer: WebGLRenderer<HTMLCanvasElement>) {
    this.#renderer = renderer;
    this.#terrain = new TerrainPicture(renderer);
  }

  /** It holds its picture only until the browser next paints. */
  get canvas(): HTMLCanvasElement {
    return this.#renderer.canvas;
  }

  /** A slow machine paints the terrain less often. */
  noteFrame(elapsedMs: number): void {
    this.#terrain.pace.observe(elapsedMs);
  }

  #overlayFor(camera: Camera): Overlay {
    if (this.#overlay?.camera === camera) return this.#overlay;
    this.#root.removeChildren();
    this.#overlay?.graphics.destroy();
    const overlay = (this.#overlay = new Overlay(camera, this.#labels));
    this.#root.addChild(this.#terrain.backdrop, overlay.graphics, this.#tokens.container, this.#labels.pool.container);
    return overlay;
  }

  draw({ view, tick, camera, resolution, nowMs, lines = [], isBare, allRaw = false, exact }: Shot): void {
    const renderer = this.#renderer;
    const { width, height } = camera;
    if (renderer.screen.width !== width || renderer.screen.height !== height || renderer.resolution !== resolution)
      renderer.resize(width, height, resolution);
    const viewAt = viewAtTick(this.#whole(view), tick);
    const overlay = this.#overlayFor(camera);
    const animations = this.#animations;
    const ms = nowMs ?? 0;
    if (nowMs !== undefined) animations.observe(viewAt, lines, nowMs);
    overlay.graphics.clear();
    drawInteriors(viewAt, overlay, false);
    const tokens = isBare ? [] : layOutTokens(viewAt, camera, (id, at) => add(at, animations.lagOf(id, ms)));
    this.#tokens.draw(viewAt, tokens, overlay);
    if (!isBare) {
      drawRings(viewAt, overlay);
      nameInteriors(viewAt, overlay);
      if (nowMs !== undefined) animations.draw(viewAt, overlay, nowMs);
    }
    this.#labels.sweep();
    this.#terrain.draw(viewAt, camera, {
      nowMs: exact ? ms : performance.now(),
      seconds: this.#terrain.pace.slow && !exact ? 0 : ms / 1000,
      reducedMotion: nowMs === undefined,
      gm: allRaw,
      grid: false,
      draft: undefined,
      imageOf: (hash) => this.pictures.get(hash)?.image,
      exact,
    });
    renderer.render(this.#root);
  }
}
