import { FEATURE_NAMES, FEATURES, type FeatureName } from '../../../shared/rules/limbo/terrain/features.ts';
import { BUILDINGS, FOUNDATIONS } from './buildings.ts';
import type { Canvas2d } from './draw.ts';
import { LAND } from './land.ts';
import { memoized } from './memoized.ts';
import { canvasOf } from './tiles.ts';
import { drawAnimal } from './tokens.ts';

/** A feature, or the foundation of a round or a straight one. */
export type Art = FeatureName | keyof typeof FOUNDATIONS;

const ARTS: Art[] = [...FEATURE_NAMES, 'plinth', 'footing'];
const DRAWINGS: Partial<Record<Art, (context: Canvas2d) => void>> = { ...LAND, ...BUILDINGS, ...FOUNDATIONS };

const isLine = (art: Art): boolean => art === 'footing' || (art !== 'plinth' && FEATURES[art].line === true);

/** A feature that nobody has drawn yet is a stone with its name on it. */
function draw(context: Canvas2d, art: Art): void {
  const drawing = DRAWINGS[art];
  if (drawing) return drawing(context);
  context.fillStyle = '#b9b2a4';
  context.beginPath();
  context.ellipse(0, 0, isLine(art) ? TILE_LENGTH : 0.9, 0.9, 0, 0, 2 * Math.PI);
  context.fill();
  context.save();
  context.scale(0.01, 0.01);
  Object.assign(context, {
    fillStyle: '#2b2620',
    font: 'bold 44px sans-serif',
    textAlign: 'center',
    textBaseline: 'middle',
  });
  context.fillText(art, 0, 0, 160);
  context.restore();
}

/** A line's tile is this many times as long as it is wide. */
export const TILE_LENGTH = 3;

const CELL_PX = 320;
const MARGIN_PX = 16;
const COLUMNS = Math.ceil(Math.sqrt(ARTS.length));
export const ATLAS_PX = COLUMNS * CELL_PX;
export const ART_PX = CELL_PX - 2 * MARGIN_PX;

/** The corner of a drawing in the atlas. */
export function cellOf(art: Art): { x: number; y: number } {
  const index = ARTS.indexOf(art);
  return { x: (index % COLUMNS) * CELL_PX + MARGIN_PX, y: Math.floor(index / COLUMNS) * CELL_PX + MARGIN_PX };
}

/** Every drawing on one canvas, so that any number of features is one draw. */
export function paintFeatureAtlas(): HTMLCanvasElement {
  const context = canvasOf(ATLAS_PX, ATLAS_PX);
  const half = ART_PX / 2;
  for (const art of ARTS) {
    const { x, y } = cellOf(art);
    context.save();
    context.beginPath();
    context.rect(x - MARGIN_PX / 2, y - MARGIN_PX / 2, ART_PX + MARGIN_PX, ART_PX + MARGIN_PX);
    context.clip();
    context.setTransform(half / (isLine(art) ? TILE_LENGTH : 1), 0, 0, half, x + half, y + half);
    draw(context, art);
    context.restore();
  }
  return context.canvas;
}

const ICON_PX = 96;
/** A feature's picture for a button, as an image URL. */
export const iconOf = memoized((feature: FeatureName) => {
  const { line, animal } = FEATURES[feature];
  const context = canvasOf(ICON_PX, ICON_PX);
  const scale = ICON_PX / (line ? 5 : 2);
  context.setTransform(scale, 0, 0, scale, ICON_PX / 2, ICON_PX / 2);
  draw(context, feature);
  if (animal) drawAnimal(context, animal.name);
  return context.canvas.toDataURL();
});
