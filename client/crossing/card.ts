// The picture that a race ends with: its route, and its score.
import { SITE_YD } from '../../shared/bots/crew/helm.ts';
import { must } from '../../shared/core/collections.ts';
import { secondOf } from '../../shared/core/time.ts';
import type { PageView } from '../../shared/protocol/messages.ts';
import { totalOf } from '../../shared/protocol/sailing.ts';
import { boxAround, boxesMeet, type Box } from '../../shared/space/box.ts';
import { distance, ORIGIN, subtract, toward, type Point } from '../../shared/space/vector.ts';
import { minutes } from './standing.ts';
import { LEVEL_NAMES } from './terms.ts';

const [WIDTH, HEIGHT] = [1200, 630];
/** Where the route is drawn, with its start on the left and its goal on the right. */
const CHART = { x: 600, y: 400, width: 1020, height: 300 };
const NAME_PX = 34;
const [GOLD, PALE, FAINT] = ['#ffd76a', '#fff4d6', '#b9b0d8'];

/** In a line, as a friend would be told it. */
export function summaryOf({ story: { race, ending }, table }: PageView): { name: string; outcome: string } {
  const level = race?.level ? `, ${LEVEL_NAMES[race.level].toLowerCase()}` : '';
  const time = minutes(secondOf(ending?.tick ?? 0) - secondOf(race?.sinceTick ?? 0));
  return {
    name: race?.code ? `Crossing ${race.code}${level}` : table.name,
    outcome: `${ending?.won ? 'Through in' : 'Lost after'} ${time}, for ${totalOf(race?.score ?? [])} points`,
  };
}

function charting(start: Point, goal: Point, points: Point[]): (point: Point) => Point {
  const ahead = distance(start, goal) > 0 ? subtract(toward(start, goal, 1), start) : { x: 1, y: 0 };
  const turned = ({ x, y }: Point): Point => ({ x: x * ahead.x + y * ahead.y, y: x * ahead.y - y * ahead.x });
  const [across, down] = (['x', 'y'] as const).map((axis) => {
    const values = points.map((each) => turned(each)[axis]);
    const [least, most] = [Math.min(...values), Math.max(...values)];
    return { middle: (least + most) / 2, size: most - least + 1 };
  }) as [{ middle: number; size: number }, { middle: number; size: number }];
  const pxPerYd = Math.min(CHART.width / across.size, CHART.height / down.size);
  return (point) => ({
    x: CHART.x + (turned(point).x - across.middle) * pxPerYd,
    y: CHART.y + (turned(point).y - down.middle) * pxPerYd,
  });
}

export function drawCard(canvas: HTMLCanvasElement, view: PageView): void {
  const { trail, goal } = must(view.story.race, 'a race');
  const pen = must(Object.assign(canvas, { width: WIDTH, height: HEIGHT }).getContext('2d'), 'a canvas');
  const { fontFamily } = getComputedStyle(canvas);
  function glow({ x, y }: Point, radius: number, colour: string): void {
    const gradient = pen.createRadialGradient(x, y, 0, x, y, radius);
    gradient.addColorStop(0, colour);
    gradient.addColorStop(1, `${colour}00`);
    pen.fillStyle = gradient;
    pen.fillRect(0, 0, WIDTH, HEIGHT);
  }
  function dot({ x, y }: Point, radius: number, fillStyle: string): void {
    Object.assign(pen, { fillStyle }).beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.fill();
  }
  const write = (text: string, { x, y }: Point, px: number, fillStyle: string, textAlign: CanvasTextAlign): void =>
    Object.assign(pen, { font: `700 ${px}px ${fontFamily}`, fillStyle, textAlign }).fillText(text, x, y, WIDTH - 120);

  Object.assign(pen, { fillStyle: '#120d26' }).fillRect(0, 0, WIDTH, HEIGHT);
  glow({ x: 120, y: 60 }, 620, '#3a1c63');
  glow({ x: 1100, y: 200 }, 520, '#12346e');
  glow({ x: 640, y: 760 }, 480, '#6b1714');

  const places = Object.entries(view.landmarks).filter(([, { hidden, name }]) => name && !hidden);
  const [start = ORIGIN] = trail;
  const end = view.landmarks[goal]?.disc ?? start;
  const onCard = charting(start, end, [...trail, end, ...places.map(([, { disc }]) => disc)]);
  Object.assign(pen, { strokeStyle: GOLD, lineWidth: 6, lineJoin: 'round', lineCap: 'round' }).beginPath();
  const route = trail.map(onCard);
  for (const { x, y } of route) pen.lineTo(x, y);
  pen.stroke();
  dot(onCard(start), 9, PALE);
  const written: Box[] = [];
  for (const [id, { name, disc }] of places.toSorted(([, a], [, b]) => onCard(a.disc).x - onCard(b.disc).x)) {
    const at = onCard(disc);
    if (id === goal) glow(at, 70, '#b98cff');
    dot(at, id === goal ? 15 : Math.min(11, 2 + disc.radiusYd), id === goal ? PALE : '#8fcf7a');
    if (!name || disc.radiusYd < SITE_YD) continue;
    const half = Object.assign(pen, { font: `700 ${NAME_PX}px ${fontFamily}` }).measureText(name).width / 2 + 8;
    const x = Math.min(Math.max(at.x, half), WIDTH - half);
    const free = [-30, 54, -66, 90]
      .map((drop): Box => [x - half, at.y + drop - NAME_PX, x + half, at.y + drop])
      .filter((each) => !written.some((other) => boxesMeet(each, other)));
    const box = free.find((each) => !route.some((step) => boxesMeet(each, boxAround([step], 10)))) ?? free[0];
    if (!box) continue;
    written.push(box);
    write(name, { x, y: box[3] }, NAME_PX, FAINT, 'center');
  }
  dot(onCard(trail.at(-1) ?? start), 9, view.story.ending?.won ? GOLD : '#ff6b5e');

  const { name, outcome } = summaryOf(view);
  write(outcome, { x: 60, y: 110 }, 66, PALE, 'left');
  write(name, { x: 60, y: 168 }, 40, GOLD, 'left');
  write('Limbo', { x: WIDTH - 44, y: HEIGHT - 30 }, 40, FAINT, 'right');
}
