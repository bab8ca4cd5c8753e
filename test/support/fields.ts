// Fields of obstacles that are hard to find a way through, each with a walk across it.
import seedrandom from 'seedrandom';

export const point = (x, y) => ({ x, y });
export const wall = (x, y, toX, toY) => ({ path: [point(x, y), point(toX, toY)], halfYd: 0.6 });
export const hut = (x, y, halfYd = 2.4) => ({ path: [point(x, y)], halfYd });
export const polar = (yards, angle) => point(yards * Math.cos(angle), yards * Math.sin(angle));
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** A square maze with one way between any two of its rooms, and (side + 1) squared walls. */
export function maze(side, pitch = 3, seed = 'maze') {
  const random = seedrandom(seed);
  const doors = new Set();
  const seen = new Set(['0 0']);
  for (const trail = [[0, 0]]; trail.length > 0;) {
    const [x, y] = trail.at(-1);
    const ways = [
      [x + 1, y],
      [x - 1, y],
      [x, y + 1],
      [x, y - 1],
    ].filter((room) => room.every((at) => at >= 0 && at < side) && !seen.has(room.join(' ')));
    const next = ways[Math.floor(random() * ways.length)];
    if (next) {
      seen.add(next.join(' '));
      doors.add(`${x + next[0] + 1} ${y + next[1] + 1}`);
      trail.push(next);
    } else trail.pop();
  }
  const at = (rooms) => (rooms - side / 2) * pitch;
  const obstacles = times(side + 1, (line) =>
    times(side, (room) => [
      doors.has(`${2 * line} ${2 * room + 1}`) ? [] : wall(at(line), at(room), at(line), at(room + 1)),
      doors.has(`${2 * room + 1} ${2 * line}`) ? [] : wall(at(room), at(line), at(room + 1), at(line)),
    ]),
  ).flat(3);
  const room = (x, y) => point(at(x + 0.5), at(y + 0.5));
  return { obstacles, from: room(0, 0), to: room(side - 1, side - 1), room };
}

function spiral(count) {
  const at = (step) => polar(3 + (step * 2.5) / 40, (step * 2 * Math.PI) / 40);
  const obstacles = times(count, (step) => ({ path: [at(step), at(step + 1)], halfYd: 0.6 }));
  return { obstacles, from: point(0, 0), to: point(count, 7) };
}

/** Walls of 200 yd that cross each other at random. */
function jackstraws(count, sideYd) {
  const random = seedrandom('straws');
  const obstacles = times(count, () => {
    const [x, y, half] = [(random() - 0.5) * sideYd, (random() - 0.5) * sideYd, polar(100, random() * 7)];
    return wall(x - half.x, y - half.y, x + half.x, y + half.y);
  });
  return { obstacles, from: point(-sideYd / 2 - 110, 0), to: point(sideYd / 2 + 110, 30) };
}

/** Huts in rows, with a fifth of a yard between neighbours. */
function town(side) {
  const obstacles = times(side * side, (index) => {
    const row = Math.floor(index / side);
    return hut(((index % side) + (row % 2) / 2) * 5, row * 2.5 * Math.sqrt(3));
  });
  return { obstacles, from: point(2.5, 1.44), to: point(side * 5 - 7.5, (side - 1) * 2.5 * Math.sqrt(3) - 1.44) };
}

/** A box of long walls side by side, each open at the other end than the last. */
function switchbacks(count, lengthYd) {
  const top = (count + 1) * 2;
  const rails = times(Math.ceil(top / 200), (part) =>
    [0, lengthYd].map((x) => wall(x, part * 200, x, Math.min(top, part * 200 + 200))),
  );
  const rungs = times(count, (row) => wall(row % 2 ? 2 : 0, row * 2 + 2, lengthYd - (row % 2 ? 0 : 2), row * 2 + 2));
  return {
    obstacles: [...rails.flat(), ...rungs, wall(0, 0, lengthYd, 0), wall(0, top, lengthYd, top)],
    from: point(5, 1),
    to: point(5, top - 1),
  };
}

/** Each has at least 2,000 obstacles, and a way. */
export const LARGE_FIELDS = {
  'a maze': () => maze(45),
  'a maze with gaps of 0.15 yd': () => maze(45, 1.35),
  'a spiral': () => spiral(2000),
  'long walls heaped up': () => jackstraws(2000, 300),
  'long walls strewn about': () => jackstraws(2000, 4000),
  'a town of huts': () => town(45),
  switchbacks: () => switchbacks(2000, 20),
  'switchbacks of 200 yd': () => switchbacks(2000, 200),
};
