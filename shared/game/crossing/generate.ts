// The Crossing: an adventure made from a code.
import type { AdventureScript } from '../../adventure/file.ts';
import type { Level } from '../../adventure/state.ts';
import { stream } from '../../core/random.ts';
import type { Steps } from '../../core/steps.ts';
import { crossingTitle } from '../../protocol/crossing.ts';
import { add, ORIGIN, randomDirection, roundPoint, scale, type Point } from '../../space/vector.ts';
import { starting } from '../adventure/start.ts';
import { undeadTemplate, type Template } from '../gm/templates.ts';
import type { World } from '../world.ts';
import { CREW_STEPS, huntersAt, SPELL_STEP } from './cast.ts';
import { PRIZES, SITES } from './sites.ts';

const SECONDS = 15 * 60;

const TERMS: Record<Level, { yards: number; everySeconds: number; edge: number }> = {
  easy: { yards: 900, everySeconds: 36, edge: -2 },
  normal: { yards: 1100, everySeconds: 22, edge: 0 },
  hard: { yards: 1400, everySeconds: 22, edge: 2 },
};

/** How far along the way each temptation lies, as a share, and how far to its side. */
const ALONG = [0.22, 0.42, 0.62, 0.8];
const ASIDE_YD = { least: 45, most: 95 };
/** Hunters come from beyond the shore, but within sight of it. */
const HUNTERS_YD = 52;
const FLOTSAM = 10;

const PREMISE = `The portal closes in fifteen minutes.

- **Claim** ground, and it carries you all. Only its holder can steer it, by walking.
- The island also **drifts.** With that wind behind you, you go twice as fast; against it, nowhere. Let go and claim afresh for a new one.
- **Salvage,** castaways and a well lie off the way. The dead guard the best.
- **Slaadi** come for the hold. Brann fights, Galen turns the dead, and Mira casts. Anyone can help the holder, or tend the fallen.`;

function crossingScript(code: string, level: Level): AdventureScript {
  const random = stream(code, 'crossing');
  const { yards, everySeconds, edge } = TERMS[level];
  const ahead = randomDirection(random);
  const at = (along: number, aside: number): Point =>
    roundPoint(add(scale(ahead, along), scale({ x: ahead.y, y: -ahead.x }, aside)), 1);
  const kinds = (['wreck', 'ruin', 'monastery', 'isle'] as const)
    .map((kind) => ({ kind, order: random() }))
    .toSorted((a, b) => a.order - b.order);
  const sites = kinds.flatMap(({ kind }, index) => {
    const aside = (random() < 0.5 ? -1 : 1) * (ASIDE_YD.least + random() * (ASIDE_YD.most - ASIDE_YD.least));
    return SITES[kind](kind, at(yards * (ALONG[index] ?? 0), aside), random);
  });
  const flotsam = Array.from({ length: FLOTSAM }, (_, index) => `flotsam ${index + 1}`);
  const { shaper, runner, brute } = huntersAt(edge);
  const [skeleton, zombie] = [undeadTemplate('skeleton'), undeadTemplate('zombie')];
  const groups: Record<string, Template[]> = {
    Shaper: [shaper],
    Runner: [runner],
    Pack: [runner, runner],
    Brute: [brute],
    Dead: [skeleton, skeleton, zombie],
  };
  const reserves = Object.entries(groups).flatMap(([group, members]) =>
    members.flatMap((template, index) => [
      { do: 'spawn', called: `${group} ${index}`, ...template, group, at: ORIGIN },
      { do: 'bench', who: { the: `${group} ${index}` } },
    ]),
  );
  const rows = [
    { label: 'A shaper', weight: 3, group: 'Shaper', yards: HUNTERS_YD },
    { label: 'A lone slaad', weight: 2, group: 'Runner', yards: HUNTERS_YD },
    { label: 'A pack', weight: 1, group: 'Pack', yards: HUNTERS_YD },
    { label: 'A brute', weight: 1, group: 'Brute', yards: HUNTERS_YD },
    { label: 'The dead rise', weight: 2, group: 'Dead', yards: 16 },
    { label: 'Smoke breaks through', weight: 2, pocket: 'smoke', yards: 20 },
    { label: 'A flood', weight: 1, pocket: 'water', yards: 16 },
    ...flotsam.map((key) => ({ label: 'Flotsam', once: true, place: { the: key }, yards: 28 })),
  ];
  return {
    title: crossingTitle(code),
    middle: ORIGIN,
    steps: [
      { do: 'rulings', turning: true, lorn: true, duels: true, tending: true, hitLocations: false },
      { do: 'story', premise: PREMISE },
      SPELL_STEP,
      { do: 'pocket', substance: 'air', at: ORIGIN, radius: 7, seconds: 45 },
      { do: 'landmark', called: 'portal', name: 'The portal', kind: 'portal', at: at(yards, 0), radius: 6 },
      ...sites,
      ...flotsam.flatMap((key, index) => SITES.flotsam(key, at(-500, 20 * index), random, { hidden: true })),
      ...reserves,
      ...CREW_STEPS,
      {
        do: 'encounterTable',
        name: 'The way across',
        during: 'always',
        seconds: everySeconds,
        chance: 6,
        byItself: true,
        rows,
      },
      { do: 'race', goal: { the: 'portal' }, seconds: SECONDS, prizes: PRIZES, code, level },
    ],
  };
}

/** The same code and level give the same plane and the same dice. */
export const startingCrossing = (code: string, level: Level): Steps<World> =>
  starting(`crossing ${code}`, crossingScript(code, level));
