// `limbo crossing`: plays the Crossing with bots, and no server.
import type { Level } from '../../shared/adventure/state.ts';
import { JOBS } from '../../shared/bots/crew/hands.ts';
import { concernsOf, crewOf, straight } from '../../shared/bots/crew/index.ts';
import { situationOf } from '../../shared/bots/crew/situation.ts';
import type { Policy } from '../../shared/bots/policy.ts';
import type { LogEntry } from '../../shared/core/log.ts';
import { allAtOnce } from '../../shared/core/steps.ts';
import { formatDuration, secondOf, TICKS_PER_SECOND } from '../../shared/core/time.ts';
import { startingCrossing } from '../../shared/game/crossing/generate.ts';
import { apply, step } from '../../shared/game/game.ts';
import { sensesOf } from '../../shared/game/view/senses.ts';
import { senseless } from '../../shared/gurps/creature.ts';
import { totalOf } from '../../shared/protocol/sailing.ts';
import { holdOf } from '../../shared/rules/limbo/state.ts';
import { partyOf } from '../../shared/rules/limbo/survival/shelter.ts';

export const PARTIES = ['idle', 'straight', 'skilled'] as const;
export const OMISSIONS = [...JOBS, 'detours'] as const;

export interface CrossingOptions {
  seed: string;
  games: number;
  party: (typeof PARTIES)[number];
  level: Level;
  without?: (typeof OMISSIONS)[number];
}

/** `onLog` is given what is logged, as it is. */
export function playCrossing(
  seed: string,
  { party, level, without }: Omit<CrossingOptions, 'seed' | 'games'>,
  onLog?: (log: LogEntry[]) => void,
) {
  const world = allAtOnce(startingCrossing(seed, level));
  const policy: Policy = { idle: () => null, straight, skilled: crewOf(without) }[party];
  const crew = partyOf(world);
  for (const each of crew) each.policy = null;
  const known = new Set<string>();
  const events: { second: number; kind: string }[] = [];
  while (!world.adventure.ending) {
    const second = secondOf(world.tick);
    const awake = crew.filter((each) => !senseless(each));
    const eye = awake.find((each) => holdOf(world, each)) ?? awake[0];
    const situation = eye && second % 3 === 0 && situationOf(sensesOf(world, eye, 1));
    for (const [id, kind] of situation ? concernsOf(situation) : []) {
      if (!known.has(id) && !events.some((each) => each.second === second && each.kind === kind))
        events.push({ second, kind });
      known.add(id);
    }
    for (const each of awake) {
      const command = policy(sensesOf(world, each, 1));
      const applied = command && apply(world, { role: 'player', creature: each.id }, command);
      if (applied?.ok) onLog?.(applied.log);
    }
    const log = step(world, TICKS_PER_SECOND);
    onLog?.(log);
  }
  const seconds = secondOf(world.tick);
  const marks = [0, ...events.map(({ second }) => second), seconds];
  return {
    seed,
    won: world.adventure.ending.won,
    seconds,
    score: totalOf(world.adventure.race?.score ?? []),
    longestLullSeconds: Math.max(...marks.slice(1).map((mark, index) => mark - (marks[index] ?? 0))),
    events,
  };
}

const medianOf = (values: number[]): number => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? 0;

/** One game has the seed as its code, and several have it with a number. */
export function printCrossings({ seed, games, ...terms }: CrossingOptions, json: boolean): void {
  const code = seed.trim().toUpperCase();
  const results = Array.from({ length: games }, (_, index) =>
    playCrossing(games === 1 ? code : `${code}-${index + 1}`, terms),
  );
  const won = results.filter((each) => each.won);
  const lines = [
    `Won ${won.length} of ${games}, in ${formatDuration(medianOf(won.map(({ seconds }) => seconds)))} at the median.`,
    `Mean score ${Math.round(results.reduce((sum, { score }) => sum + score, 0) / games)}.`,
    `Longest lull ${medianOf(results.map(({ longestLullSeconds }) => longestLullSeconds))} s at the median.`,
    `Kinds of event: ${new Set(results.flatMap(({ events }) => events.map(({ kind }) => kind))).size}.`,
  ];
  console.log(json ? JSON.stringify(results) : lines.join(' '));
}
