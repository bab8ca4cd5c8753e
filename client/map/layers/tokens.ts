import { Container, Sprite } from 'pixi.js';
import type { ViewAtTick } from '../../../shared/protocol/view-at-tick.ts';
import type { CreatureView, View } from '../../../shared/protocol/view.ts';
import { add, distance, headingVector, scale, type Point } from '../../../shared/space/vector.ts';
import { Pictures } from '../../session/pictures.ts';
import { stateOf, tokenLabel } from '../../ui/words.ts';
import { BADGES, type Badge } from '../art/emblems.ts';
import { BODY, drawAnimal, drawBadge, drawDust, drawEmblem, drawPicture, drawRing, drawWounds } from '../art/tokens.ts';
import { Atlas, type AtlasCell } from '../atlas.ts';
import { faceColoursOf, WHITE } from '../colours.ts';
import { Overlay } from '../overlay.ts';
import { Pool } from '../pool.ts';
import { isScenery, type PlacedToken } from '../token-layout.ts';

const MOST_NAMED = 24;
const MOST_BADGES = 3;
const ANIMAL_YD = 2.6;
const SMALLEST_ANIMAL_PX = 4;
/** A token that has stepped aside by more than this share of its radius is tied to its spot. */
const TETHERED = 0.8;

function badgesOf(creature: CreatureView): Badge[] {
  const state: string[] = stateOf(creature).concat(creature.statuses);
  return BADGES.filter((badge) => state.includes(badge)).slice(0, MOST_BADGES);
}

/** Each token is a face, under its wounds, its side's ring and its badges. No two overlap, so each is a layer of its own. */
export class TokenLayer {
  readonly #atlas = new Atlas();
  readonly #layers = { scenery: new Pool<Sprite>(), faces: new Pool<Sprite>(), marks: new Pool<Sprite>() };
  readonly container = new Container({ children: Object.values(this.#layers).map(({ container }) => container) });

  constructor(readonly pictures: Pick<Pictures, 'get'>) {}

  #put(layer: Pool<Sprite>, key: string, { texture }: AtlasCell, at: Point, widthPx: number): Sprite {
    const sprite = layer.take(key, () => new Sprite({ anchor: 0.5 }));
    sprite.texture = texture;
    sprite.position.copyFrom(at);
    sprite.setSize(widthPx);
    return sprite;
  }

  #drawScenery({ id, creature: { name, native, leg }, at, radiusPx }: PlacedToken, pxPerYd: number): void {
    const { scenery } = this.#layers;
    if (ANIMAL_YD * pxPerYd < SMALLEST_ANIMAL_PX) return;
    if (!native) return void this.#put(scenery, id, this.#atlas.cell('dust', drawDust), at, 2 * radiusPx);
    const cell = this.#atlas.cell(`animal/${name}`, (context) => drawAnimal(context, name));
    const sprite = this.#put(scenery, id, cell, at, ANIMAL_YD * pxPerYd);
    if (leg.endTick > leg.startTick) sprite.rotation = -Math.atan2(leg.to.y - leg.from.y, leg.to.x - leg.from.x);
  }

  #faceOf(view: View, { id, creature: { token } }: PlacedToken): AtlasCell {
    const picture = token.picture && this.pictures.get(token.picture);
    if (picture) return this.#atlas.cell(`picture/${token.picture}`, (context) => drawPicture(context, picture.image));
    const colours = faceColoursOf(view, id);
    return this.#atlas.cell(`${token.emblem}/${colours.ground}`, (context) =>
      drawEmblem(context, token.emblem, colours),
    );
  }

  #drawToken(view: View, token: PlacedToken): void {
    const { id, creature, at, radiusPx } = token;
    const { side, wounds, conditions, statuses, secrets } = creature;
    const { faces, marks } = this.#layers;
    const widthPx = (2 * radiusPx) / BODY;
    const dead = conditions.includes('dead');
    const alpha = secrets?.hidden || statuses.includes('shimmering') ? 0.6 : 1;
    const cell = this.#faceOf(view, token);
    const face = this.#put(faces, id, cell, at, widthPx);
    Object.assign(face, {
      alpha,
      zIndex: cell.page,
      tint: dead ? 0x5a5a66 : 0xffffff,
      angle: dead || conditions.includes('prone') ? 90 : 0,
    });
    if (wounds !== 'unhurt' && !dead)
      this.#put(
        marks,
        `${id}/wounds`,
        this.#atlas.cell(wounds, (context) => drawWounds(context, wounds)),
        at,
        widthPx,
      );
    const played = id === view.self?.id;
    const ring = this.#atlas.cell(`${side}/${played}`, (context) => drawRing(context, side, played));
    Object.assign(this.#put(marks, id, ring, at, widthPx), { alpha, tint: dead ? 0x808088 : 0xffffff });
    const badgePx = Math.min(34, Math.max(16, 0.9 * radiusPx));
    for (const [index, badge] of badgesOf(creature).entries()) {
      const { x, y } = scale(headingVector(45 + (index * 55 * badgePx) / radiusPx), radiusPx);
      this.#put(
        marks,
        `${id}/${index}`,
        this.#atlas.cell(badge, (context) => drawBadge(context, badge)),
        add(at, { x, y: -y }),
        badgePx,
      );
    }
  }

  draw({ view }: ViewAtTick, tokens: PlacedToken[], overlay: Overlay): void {
    const { camera, labels } = overlay;
    const standing = tokens.filter(({ creature }) => !isScenery(creature));
    for (const token of tokens) if (isScenery(token.creature)) this.#drawScenery(token, camera.pxPerYd);
    for (const token of standing) {
      const { at, spot, radiusPx } = token;
      this.#drawToken(view, token);
      labels.reserve(at, radiusPx - 1);
      if (distance(at, spot) > TETHERED * radiusPx)
        overlay.path(
          [spot, at].map((each) => camera.toPlane(each)),
          { width: 1 },
        );
    }
    const named = standing.filter(({ more }, rank) => rank < MOST_NAMED || more > 0);
    for (const { id, creature, at, radiusPx, more } of named) {
      const name = id === view.self?.id && !creature.secrets ? 'You' : creature.name;
      labels.put(id, more > 0 ? `${name} +${more}` : tokenLabel({ ...creature, name }), WHITE, (half) => [
        { x: at.x, y: at.y + radiusPx + 11 },
        { x: at.x, y: at.y - radiusPx - 11 },
        { x: at.x + radiusPx + 6 + half, y: at.y },
        { x: at.x - radiusPx - 6 - half, y: at.y },
      ]);
    }
    for (const layer of Object.values(this.#layers)) layer.sweep();
    this.#atlas.endFrame();
  }
}
