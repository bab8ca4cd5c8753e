// Tokens, drawn from -1 to 1.
import { FONT, INK } from '../colours.ts';
import { blob, disc, SHADOW, stroke, TURN, type Canvas2d } from './draw.ts';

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

export interface TokenStyle {
  colour: string;
  initial: string;
  /** Players' characters are round, and the GM's creatures six-sided. */
  round: boolean;
  played: boolean;
}

export function drawToken(context: Canvas2d, { colour, initial, round, played }: TokenStyle): void {
  function fill(style: string | CanvasGradient, radius: number, shift = 0): void {
    context.fillStyle = style;
    context.beginPath();
    if (round) context.arc(shift, shift, radius, 0, TURN);
    else
      for (let side = 0; side < 6; side++)
        context.lineTo(
          shift + Math.sin((side / 6) * TURN) * radius * 1.06,
          shift + Math.cos((side / 6) * TURN) * radius * 1.06,
        );
    context.fill();
  }
  fill(SHADOW, 0.78, 0.1);
  if (played) {
    fill(INK, 0.94);
    fill('#ffffff', 0.89);
  }
  fill(INK, 0.76);
  fill(colour, 0.66);
  const sheen = context.createLinearGradient(-0.5, -0.6, 0.4, 0.6);
  sheen.addColorStop(0, 'rgb(255 255 255 / 50%)');
  sheen.addColorStop(0.5, 'rgb(255 255 255 / 0%)');
  sheen.addColorStop(1, 'rgb(0 0 0 / 22%)');
  fill(sheen, 0.66);
  // Browsers will not set type as small as one unit, so it is set large and scaled down.
  context.scale(0.01, 0.01);
  Object.assign(context, { font: `700 82px ${FONT}`, textAlign: 'center', fillStyle: INK });
  context.fillText(initial, 0, 29, 96);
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
