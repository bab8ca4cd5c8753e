// Tokens, drawn from -1 to 1.
import { WOUNDS, type Emblem, type Side, type Wounds } from '../../../shared/gurps/token.ts';
import { GOLD, INK, SIDE_COLOURS, type FaceColours } from '../colours.ts';
import { blob, disc, pathThrough, SHADOW, stroke, TURN, type Canvas2d, type Pair } from './draw.ts';
import { ICON_SIZE, outlineOf, type Badge } from './emblems.ts';

/** Seen from above, facing east. */
export function drawAnimal(context: Canvas2d, name: string): void {
  stroke(context, SHADOW, 0.62, 'M -0.28 0.1 H 0.28');
  if (name === 'Deer') {
    stroke(context, '#9a6636', 0.5, 'M -0.4 0 H 0.2');
    for (const [x, y] of [
      [-0.35, 0.08],
      [-0.15, -0.1],
      [0.05, 0.07],
      [-0.66, 0],
    ] as const)
      disc(context, x, y, 0.05, '#f6ead2');
    stroke(context, '#7d4f26', 0.24, 'M 0.4 0 H 0.72');
    stroke(context, '#efe2c4', 0.06, 'M 0.5 -0.08 L 0.42 -0.36 L 0.62 -0.46 M 0.5 0.08 L 0.42 0.36 L 0.62 0.46');
    return;
  }
  stroke(context, '#3d332c', 0.26, 'M 0.45 0 H 0.62');
  stroke(context, '#3d332c', 0.1, 'M 0.48 -0.22 V 0.22');
  for (const [index, x] of [-0.3, 0.1, -0.1].entries())
    blob(context, x, 0, 0.38, index === 2 ? '#fffaf0' : '#e9e1cf', index);
}

/** The share of its drawing that a token's ring encloses, and the same for its face. */
export const BODY = 0.8;
const FACE = 0.7;

function circle(context: Canvas2d, colour: string, radius: number, width: number): void {
  Object.assign(context, { strokeStyle: colour, lineWidth: width });
  context.beginPath();
  context.arc(0, 0, radius, 0, TURN);
  context.stroke();
}

function keepToFace(context: Canvas2d): void {
  context.beginPath();
  context.arc(0, 0, FACE, 0, TURN);
  context.clip();
}

function drawIcon(context: Canvas2d, name: Emblem | Badge, colour: string, width: number): void {
  context.translate(-width / 2, -width / 2);
  context.scale(width / ICON_SIZE, width / ICON_SIZE);
  context.fillStyle = colour;
  context.fill(new Path2D(outlineOf(name)));
}

/** The shadow that a face lies over. */
function drawShadow(context: Canvas2d): void {
  const shadow = context.createRadialGradient(0.05, 0.07, 0.6, 0.05, 0.07, 0.92);
  shadow.addColorStop(0, 'rgb(10 6 20 / 75%)');
  shadow.addColorStop(1, 'rgb(10 6 20 / 0%)');
  context.fillStyle = shadow;
  context.fillRect(-1, -1, 2, 2);
}

export function drawEmblem(context: Canvas2d, emblem: Emblem, { figure, ground }: FaceColours): void {
  drawShadow(context);
  keepToFace(context);
  disc(context, 0, 0, 1, ground);
  const sheen = context.createRadialGradient(-0.25, -0.3, 0, -0.25, -0.3, 1);
  sheen.addColorStop(0, 'rgb(255 255 255 / 24%)');
  sheen.addColorStop(1, 'rgb(0 0 0 / 18%)');
  context.fillStyle = sheen;
  context.fillRect(-1, -1, 2, 2);
  drawIcon(context, emblem, figure, 1.08);
}

export function drawPicture(context: Canvas2d, image: ImageBitmap): void {
  const side = Math.min(image.width, image.height);
  drawShadow(context);
  keepToFace(context);
  disc(context, 0, 0, 1, '#d9d4c7');
  context.imageSmoothingQuality = 'high';
  context.drawImage(
    image,
    (image.width - side) / 2,
    (image.height - side) / 2,
    side,
    side,
    -FACE,
    -FACE,
    2 * FACE,
    2 * FACE,
  );
}

/** Each side has a shape as well as a colour: a foe's ring is toothed, a friend's has four studs, and a neutral's is thin. */
export function drawRing(context: Canvas2d, side: Side, played: boolean): void {
  const colour = SIDE_COLOURS[side];
  const width = side === 'neutral' ? 0.07 : 0.13;
  const at = (turns: number, radius: number): Pair => [
    Math.sin(turns * TURN) * radius,
    -Math.cos(turns * TURN) * radius,
  ];
  if (played) {
    circle(context, INK, 0.89, 0.18);
    circle(context, GOLD, 0.89, 0.1);
  }
  for (let tooth = 0; side === 'foe' && tooth < 10; tooth++) {
    const path = pathThrough([at((tooth - 0.3) / 10, 0.76), at(tooth / 10, 0.94), at((tooth + 0.3) / 10, 0.76)]);
    stroke(context, INK, 0.08, path);
    context.fillStyle = colour;
    context.fill(new Path2D(path));
  }
  circle(context, INK, 0.72, side === 'foe' ? 0.1 : width + 0.1);
  circle(context, colour, 0.735, width);
  for (let stud = 0; side === 'friend' && stud < 4; stud++) {
    disc(context, ...at(stud / 4, 0.77), 0.16, INK);
    disc(context, ...at(stud / 4, 0.77), 0.12, colour);
  }
}

/** Blood rises up the face. */
export function drawWounds(context: Canvas2d, wounds: Wounds): void {
  const level = FACE - 2 * FACE * (0.05 + 0.22 * WOUNDS.indexOf(wounds));
  const surface = `M -1 ${level} q 0.25 -0.1 0.5 0 t 0.5 0 t 0.5 0 t 0.5 0`;
  keepToFace(context);
  context.fillStyle = 'rgb(214 8 24 / 62%)';
  context.fill(new Path2D(`${surface} V 1 H -1 Z`));
  stroke(context, '#ffd0c4', 0.06, surface);
}

export function drawBadge(context: Canvas2d, badge: Badge): void {
  disc(context, 0, 0, 0.98, INK);
  disc(context, 0, 0, 0.86, badge === 'hidden' ? '#cdc6e2' : '#ffe9a8');
  drawIcon(context, badge, INK, 1.34);
}

/** What disintegration leaves. */
export function drawDust(context: Canvas2d): void {
  for (const [index, colour] of ['#3b3742', '#8d8794', '#c9c4cf'].entries())
    blob(context, 0, -0.05 * index, 0.62 - 0.19 * index, colour, index);
  for (const [x, y] of [
    [-0.75, 0.2],
    [0.7, -0.35],
    [0.55, 0.62],
    [-0.4, -0.7],
  ] as const)
    disc(context, x, y, 0.07, '#c9c4cf');
}
