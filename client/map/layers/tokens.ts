import { CanvasSource, Rectangle, Sprite, Texture } from 'pixi.js';
import type { ViewAtTick } from '../../../shared/protocol/view-at-tick.ts';
import type { CreatureView } from '../../../shared/protocol/view.ts';
import { onPlane } from '../../../shared/space/leg.ts';
import { add, distance, ORIGIN, type Point } from '../../../shared/space/vector.ts';
import type { Canvas2d } from '../art/draw.ts';
import { canvasOf } from '../art/tiles.ts';
import { drawAnimal, drawDust, drawToken } from '../art/tokens.ts';
import { tokenLabel } from '../../ui/words.ts';
import type { Camera } from '../camera.ts';
import { colourOf } from '../colours.ts';
import type { Labels } from '../labels.ts';
import { Pool } from '../pool.ts';

const CELL_PX = 128;
const COLUMNS = 12;
/** The share of its cell that a token's body fills. */
const BODY = 0.76;
const MOST_NAMED = 24;
const ANIMAL_YD = 2.6;
const SMALLEST_ANIMAL_PX = 4;

export const radiusPx = (camera: Camera): number => Math.min(30, Math.max(7, 8.5 + camera.pxPerYd * 0.3));

const letters = new Intl.Segmenter();
/** `Z` for Zeth, and `Z2` for Zombie 2. */
const initialOf = (name: string): string =>
  (letters
    .segment(name.replace(/^the\s+/i, ''))
    .containing(0)
    ?.segment.toUpperCase() ?? '') + (/ (\d{1,2})$/.exec(name)?.[1] ?? '');

/** Lowest first: animals, the GM's creatures, the party, and the one being played. */
function onScreen(
  { view, tick }: ViewAtTick,
  camera: Camera,
  lagOf: (id: string) => Point = () => ORIGIN,
): { id: string; creature: CreatureView; at: Point; rank: number }[] {
  return Object.entries(view.creatures)
    .map(([id, creature]) => {
      const rank =
        id === view.self?.id ? 3 : creature.player ? 2 : creature.native || creature.statuses.includes('dust') ? 0 : 1;
      return { id, creature, rank, at: camera.toScreen(add(onPlane(view.frames, creature.leg, tick), lagOf(id))) };
    })
    .filter(({ at }) => camera.shows(at, 60))
    .toSorted((a, b) => a.rank - b.rank);
}

/** The creature under a screen point. */
export const tokenAt = (viewAt: ViewAtTick, camera: Camera, point: Point): string | undefined =>
  onScreen(viewAt, camera)
    .filter(({ at }) => distance(at, point) <= radiusPx(camera) + 4)
    .toSorted((a, b) => distance(a.at, point) - distance(b.at, point))[0]?.id;

/** All tokens share one texture, which gains a cell for each new style. */
export class TokenLayer {
  readonly pool = new Pool<Sprite>();
  readonly #context = canvasOf(COLUMNS * CELL_PX, COLUMNS * CELL_PX);
  readonly #source = new CanvasSource({ resource: this.#context.canvas, autoGenerateMipmaps: true });
  readonly #textures = new Map<string, Texture>();
  readonly #initials = new WeakMap<CreatureView, string>();

  #textureOf(key: string, draw: (context: Canvas2d) => void): Texture {
    let texture = this.#textures.get(key);
    if (texture) return texture;
    if (this.#textures.size === COLUMNS * COLUMNS) this.#textures.clear();
    const x = (this.#textures.size % COLUMNS) * CELL_PX;
    const y = Math.floor(this.#textures.size / COLUMNS) * CELL_PX;
    this.#context.setTransform(CELL_PX / 2, 0, 0, CELL_PX / 2, x + CELL_PX / 2, y + CELL_PX / 2);
    this.#context.clearRect(-1, -1, 2, 2);
    draw(this.#context);
    this.#source.update();
    this.#textures.set(
      key,
      (texture = new Texture({ source: this.#source, frame: new Rectangle(x, y, CELL_PX, CELL_PX) })),
    );
    return texture;
  }

  #dress(sprite: Sprite, { view }: ViewAtTick, camera: Camera, id: string, creature: CreatureView): void {
    const { name, player, native, leg, conditions } = creature;
    if (native) {
      sprite.texture = this.#textureOf(`animal/${name}`, (context) => drawAnimal(context, name));

      if (leg.endTick > leg.startTick) sprite.rotation = -Math.atan2(leg.to.y - leg.from.y, leg.to.x - leg.from.x);
    } else if (creature.statuses.includes('dust')) {
      sprite.texture = this.#textureOf('dust', drawDust);
    } else {
      const initial = this.#initials.get(creature) ?? initialOf(name);
      this.#initials.set(creature, initial);
      const style = { colour: colourOf(view, id), initial, round: player, played: id === view.self?.id };
      sprite.texture = this.#textureOf(Object.values(style).join(), (context) => drawToken(context, style));

      sprite.angle = conditions.some((each) => each !== 'coughing' && each !== 'stunned' && each !== 'kneeling')
        ? 90
        : 0;
    }
    sprite.setSize(native ? ANIMAL_YD * camera.pxPerYd : (2 * radiusPx(camera)) / BODY);
    sprite.alpha =
      creature.secrets?.hidden || conditions.includes('dead')
        ? 0.6
        : creature.statuses.includes('shimmering')
          ? 0.4
          : 1;
  }

  /** `lagOf` is how far behind its place a token is drawn, in yards. */
  draw(viewAt: ViewAtTick, camera: Camera, labels: Labels, lagOf: (id: string) => Point): void {
    const radius = radiusPx(camera);
    const tokens = onScreen(viewAt, camera, lagOf).filter(
      ({ rank }) => rank > 0 || ANIMAL_YD * camera.pxPerYd >= SMALLEST_ANIMAL_PX,
    );
    for (const { id, creature, at } of tokens) {
      const sprite = this.pool.take(id, () => new Sprite({ anchor: 0.5 }));
      this.#dress(sprite, viewAt, camera, id, creature);
      sprite.position.copyFrom(at);
    }
    const named = tokens
      .filter(({ rank }) => rank > 0)
      .toReversed()
      .slice(0, MOST_NAMED);
    for (const { at } of named) labels.reserve(at, radius - 1);
    for (const { id, creature, at } of named) {
      labels.put(id, tokenLabel(creature), '#ffffff', (half) => [
        { x: at.x, y: at.y + radius + 11 },
        { x: at.x, y: at.y - radius - 11 },
        { x: at.x + radius + 4 + half, y: at.y },
        { x: at.x - radius - 4 - half, y: at.y },
      ]);
    }
    this.pool.sweep();
  }
}
