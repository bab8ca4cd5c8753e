// What the worst scenes are set with. Every one is reached by commands that a table accepts.
import { LIMITS } from '../../../shared/core/limits.ts';
import { step } from '../../../shared/game/game.ts';
import { newWorld } from '../../../shared/game/world.ts';
import { decree } from '../field.ts';

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Points that fill a disc evenly, from its middle outward. */
export function spiral(index, apartYd, middle = { x: 0, y: 0 }) {
  const yards = 0.55 * apartYd * Math.sqrt(index);
  return { x: middle.x + yards * Math.cos(2.4 * index), y: middle.y + yards * Math.sin(2.4 * index) };
}

/** As long a stroke as there can be, through as many points. */
export const zigzag = ({ x, y }) =>
  times(LIMITS.strokePoints, (index) => ({ x: x + 2 * index - 31, y: y + 6 * (index % 2) }));

export const HARDY = { iq: 18, will: 18, hp: LIMITS.points, dr: 100, traits: { Anarch: 1, "Doesn't Breathe": 1 } };

/** No two have the same reach or range, and all but the last are hopeless. */
export const ARSENAL = times(LIMITS.attacks, (index) => ({
  name: `Weapon ${index}`,
  level: index === LIMITS.attacks - 1 ? 30 : -50,
  damage: '1d cutting',
  ...(index % 2 === 0 ? { reach: 1 + index / 4 } : { range: 500 + index }),
}));

/** A world whose islands stay put, so that a point of the plane stays on the same ground. */
export function stage(rulings = {}) {
  const world = newWorld('worst', { drift: false, turning: true, lorn: true, ...rulings });
  const give = (command) => decree(world, command);
  const spawn = (name, at, sheet = {}, role = { player: true }) =>
    give({ do: 'spawn', sheet: { ...HARDY, name, ...sheet }, at, ...role });
  function holder(name, at, radius, sheet, role) {
    const who = spawn(name, at, sheet, role);
    give({ do: 'grant', who, radius });
    return who;
  }
  return { world, give, spawn, holder, wait: (seconds) => step(world, 10 * seconds) };
}

/** Commands from one page, `gm` or a character's, all sent without waiting for an answer. */
export const deed = (name, by, ...commands) => ({ name, by, commands });

export const previews = (name, by, command) =>
  deed(name, by, { do: 'preview', commands: times(LIMITS.previews, () => command) });

export const PASS = deed('ten seconds at once', 'gm', { do: 'pass', seconds: 10 });
export const UNDO = deed('an undo', 'gm', { do: 'undo' });

/** Runs the clock for some real seconds. */
export const running = (speed, seconds = 2) => [
  { ...deed(`the clock at ×${speed}`, 'gm', { do: 'run', speed }), seconds },
  deed('a pause', 'gm', { do: 'pause' }),
];
