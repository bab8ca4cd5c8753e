import { FEATURE_NAMES, FEATURES, type FeatureName } from '../../../shared/rules/limbo/terrain/features.ts';
import { BUILDINGS } from './buildings.ts';
import type { Canvas2d } from './draw.ts';
import { LAND } from './land.ts';
import { memoized } from './memoized.ts';
import { canvasOf } from './tiles.ts';
import { drawAnimal } from './tokens.ts';

const ART: Partial<Record<FeatureName, (context: Canvas2d) => void>> = { ...LAND, ...BUILDINGS };

/** A feature that nobody has drawn yet is a stone with its name on it. */
function draw(context: Canvas2d, feature: FeatureName): void {
  const art = ART[feature];
  if (art) return art(context);
  context.fillStyle = '#b9b2a4';
  context.beginPath();
  context.ellipse(0, 0, FEATURES[feature].line ? TILE_LENGTH : 0.9, 0.9, 0, 0, 2 * Math.PI);
  context.fill();
  context.save();
  context.scale(0.01, 0.01);
  Object.assign(context, {
    fillStyle: '#2b2620',
    font: 'bold 44px sans-serif',
    textAlign: 'center',
    textBaseline: 'middle',
  });
  context.fillText(feature, 0, 0, 160);
  context.restore();
}

/** A line's tile is this many times as long as it is wide. */
export const TILE_LENGTH = 3;

const CELL_PX = 320;
const MARGIN_PX = 16;
const COLUMNS = Math.ceil(Math.sqrt(FEATURE_NAMES.length));

/** Where a feature lies in the atlas. */
export function cellOf(feature: FeatureName): { x: number; y: number; size: number } {
  const index = FEATURE_NAMES.indexOf(feature);
  return {
    x: (index % COLUMNS) * CELL_PX + MARGIN_PX,
    y: Math.floor(index / COLUMNS) * CELL_PX + MARGIN_PX,
    size: CELL_PX - 2 * MARGIN_PX,
  };
}

/** Every feature on one canvas, so that any number of them is one draw. */
export function paintFeatureAtlas(): HTMLCanvasElement {
  const context = canvasOf(COLUMNS * CELL_PX, COLUMNS * CELL_PX);
  for (const feature of FEATURE_NAMES) {
    const { x, y, size } = cellOf(feature);
    context.save();
    context.beginPath();
    context.rect(x - MARGIN_PX / 2, y - MARGIN_PX / 2, size + MARGIN_PX, size + MARGIN_PX);
    context.clip();
    context.setTransform(
      size / 2 / (FEATURES[feature].line ? TILE_LENGTH : 1),
      0,
      0,
      size / 2,
      x + size / 2,
      y + size / 2,
    );
    draw(context, feature);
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
