// Which drawings each feature is made of, and where they lie in the atlas.
import { FEATURES, type FeatureName } from '../../../shared/rules/limbo/terrain/features.ts';
import { BUILDINGS } from './buildings.ts';
import { LAND } from './land.ts';
import { memoized } from './memoized.ts';
import { LIGHT_STRENGTH, Pen, type Drawing } from './pen.ts';
import { drawAnimal } from './tokens.ts';

export type Art = keyof typeof LAND | keyof typeof BUILDINGS;
export const DRAWINGS: Record<Art, Drawing> = { ...LAND, ...BUILDINGS };

/** One of the layers that a feature is drawn in. */
export interface Coat {
  /** Each feature takes one of these. */
  arts: [Art, ...Art[]];
  /** A stamp lies about the feature's middle, a strip along its line, and a weave over the island, so that two join. */
  lie: 'stamp' | 'strip' | 'weave';
  /** How far in from its edge it may be ragged. */
  frayYd?: number;
  /** How far its shadow falls to the east, and to the south. */
  shadowYd?: number;
  /** The terrain itself shows this, so it is drawn only where there is no terrain, as in a preview. */
  standsIn?: true;
}

const cover = (art: Art, frayYd = 0.6): Coat => ({ arts: [art], lie: 'weave', frayYd });
const stamp = (shadowYd: number, ...arts: Coat['arts']): Coat => ({ arts, lie: 'stamp', shadowYd });
const WATER: Coat = { arts: ['water'], lie: 'weave', standsIn: true };

const COATS: Partial<Record<FeatureName, Coat[]>> = {
  meadow: [cover('meadow')],
  flowers: [cover('flowers')],
  sand: [cover('sand')],
  snow: [cover('snow')],
  marsh: [cover('marsh')],
  pond: [WATER, stamp(0, 'lilies')],
  hill: [stamp(0, 'hill')],
  tree: [stamp(0.6, 'oak', 'elm', 'birch')],
  forest: [cover('undergrowth'), { ...cover('canopy', 1.8), shadowYd: 0.6 }],
  boulders: [stamp(0.25, 'crag', 'cairn')],
  stream: [WATER, { arts: ['current'], lie: 'strip', frayYd: 0.6 }],
  hedge: [{ ...cover('hedge', 0), shadowYd: 0.25 }],
  hut: [stamp(0.45, 'hut')],
  house: [stamp(0.6, 'cottage', 'hall')],
  wall: [{ arts: ['wall'], lie: 'strip', shadowYd: 0.4 }],
  street: [cover('cobbles', 0.35)],
  bridge: [{ arts: ['bridge'], lie: 'strip', shadowYd: 0.25 }],
  well: [stamp(0.2, 'well')],
  field: [cover('crops', 0.45)],
  tower: [stamp(1, 'tower')],
  temple: [stamp(0.5, 'temple')],
  palace: [stamp(0.8, 'palace')],
  fountain: [stamp(0.2, 'fountain')],
  sheep: [cover('pasture')],
  deer: [cover('pasture')],
};

export const FOUNDATION: Coat = { arts: ['flagstones'], lie: 'weave' };

/** Lowest first. A feature that nobody has drawn yet is paved. */
export const coatsOf = (feature: FeatureName): Coat[] => COATS[feature] ?? [FOUNDATION];

const SQUARE_PX = 256;
const COLUMNS = 8;
/** A weave runs on into this margin, so that it has no seam when it is drawn small. */
export const MARGIN_PX = 16;

/** The middle of a drawing in the atlas, and its width there. */
interface Place {
  x: number;
  y: number;
  sizePx: number;
}

/** Each goes into the first gap that fits it, the widest first. */
function pack(): Map<Drawing, Place> {
  const taken = new Set<number>();
  const places = new Map<Drawing, Place>();
  for (const drawing of Object.values(DRAWINGS).toSorted((a, b) => (b.squares ?? 1) - (a.squares ?? 1))) {
    const side = drawing.squares ?? 1;
    const squaresFrom = (first: number): number[] =>
      Array.from({ length: side * side }, (_, index) => first + (index % side) + Math.floor(index / side) * COLUMNS);
    let first = 0;
    while ((first % COLUMNS) + side > COLUMNS || squaresFrom(first).some((square) => taken.has(square))) first++;
    for (const square of squaresFrom(first)) taken.add(square);
    places.set(drawing, {
      x: ((first % COLUMNS) + side / 2) * SQUARE_PX,
      y: (Math.floor(first / COLUMNS) + side / 2) * SQUARE_PX,
      sizePx: side * SQUARE_PX - 2 * MARGIN_PX,
    });
  }
  return places;
}

export const PLACES = pack();

/** Every drawing with one pen, so that any number of features is one draw. */
export function paintFeatureAtlas(): Pen {
  const heightPx = Math.max(...[...PLACES.values()].map(({ y, sizePx }) => y + sizePx / 2 + MARGIN_PX));
  const pen = new Pen(COLUMNS * SQUARE_PX, heightPx);
  for (const [drawing, { x, y, sizePx }] of PLACES) pen.place(drawing, [x, y], sizePx, sizePx + 2 * MARGIN_PX);
  return pen;
}

const ICON_PX = 96;

/** A feature's picture for a button, as an image URL. */
export const iconOf = memoized((feature: FeatureName) => {
  const { line, animal, radiusYd } = FEATURES[feature];
  const pen = new Pen(ICON_PX, ICON_PX);
  const { colours, relief } = pen;
  const half = ICON_PX / 2;
  const depthPx = line ? (2 * radiusYd * ICON_PX) / DRAWINGS.wall.yards : ICON_PX;
  colours.roundRect(0, half - depthPx / 2, ICON_PX, depthPx, half);
  colours.clip();
  for (const { arts } of coatsOf(feature)) pen.place(DRAWINGS[arts[0]], [half, half], ICON_PX, ICON_PX);
  const image = colours.getImageData(0, 0, ICON_PX, ICON_PX);
  const leans = relief.getImageData(0, 0, ICON_PX, ICON_PX).data;
  for (let at = 0; at < leans.length; at += 4) {
    const lit = (256 - (leans[at] ?? 0) - (leans[at + 1] ?? 0)) / 127 / Math.SQRT2;
    for (let channel = at; channel < at + 3; channel++)
      image.data[channel] = (image.data[channel] ?? 0) * (1 + LIGHT_STRENGTH * lit);
  }
  colours.putImageData(image, 0, 0);
  colours.setTransform(half, 0, 0, half, half, half);
  if (animal) drawAnimal(colours, animal.name);
  return colours.canvas.toDataURL();
});
