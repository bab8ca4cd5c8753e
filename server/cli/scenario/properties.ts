// The properties of docs/architecture.md, tried on copies of a world from where it stands. The fifth, that a refusal
// changes nothing, is the runner's to check.
import { isDeepStrictEqual } from 'node:util';
import type { LogEntry } from '../../../shared/core/log.ts';
import { TICKS_PER_SECOND } from '../../../shared/core/time.ts';
import { newContents, readTableFile, writeTableFile } from '../../../shared/files/table-file.ts';
import { apply, skip, step } from '../../../shared/game/game.ts';
import { view } from '../../../shared/game/view/index.ts';
import type { World } from '../../../shared/game/world.ts';
import { positionOf } from '../../../shared/gurps/world.ts';
import { forgetRawField } from '../../../shared/rules/limbo/raw/field.ts';
import { NO_STANDING_ORDERS } from '../../../shared/rules/limbo/standing-orders.ts';
import { fromSnapshot, toSnapshot } from '../../../shared/table/snapshot.ts';

const TRIAL_TICKS = 3 * TICKS_PER_SECOND;

const text = (value: unknown): string => JSON.stringify(value);
const viewsOf = (world: World): string[] =>
  Object.values(world.creatures)
    .filter(({ player, hidden }) => player && !hidden)
    .map(({ id }) => text(view(world, { role: 'player', creature: id })));

/** The world and its log a little later, with something done to it between ticks. */
function outcome(start: World, between: (world: World) => World): string {
  const log: LogEntry[] = [];
  let world = structuredClone(start);
  for (let tick = 0; tick < TRIAL_TICKS; tick++) {
    world = between(world);
    log.push(...step(world));
  }
  return text([world, log]);
}

function watched(world: World): World {
  if (world.tick % TICKS_PER_SECOND !== 0) return world;
  forgetRawField();
  view(world, { role: 'gm', creature: null, focus: { x: world.tick % 1000, y: 0 } });
  viewsOf(world);
  return world;
}

function skipsTrue(start: World): boolean {
  const skipped = structuredClone(start);
  const stepped = structuredClone(start);
  const log = skip(skipped, TRIAL_TICKS);
  return text([log, skipped]) === text([step(stepped, skipped.tick - stepped.tick), stepped]);
}

/** One twin gains a hidden undead beside a player. */
function keepsSecrets(start: World): boolean {
  const plain = structuredClone(start);
  const haunted = structuredClone(start);
  const near = Object.values(start.creatures).find(({ player }) => player);
  const at = near && positionOf(start, near);
  apply(
    haunted,
    { role: 'gm' },
    {
      do: 'spawn',
      sheet: { name: 'Lurker', undead: 'lich', iq: 17, hp: 900 },
      at,
      hidden: true,
      orders: NO_STANDING_ORDERS,
    },
  );
  const told = (world: World): string =>
    text([viewsOf(world), step(world, TRIAL_TICKS).flatMap(({ players }) => players ?? []), viewsOf(world)]);
  const secrets = [
    start.secret,
    ...Object.values(start.creatures)
      .filter(({ hidden }) => hidden)
      .map(({ id }) => `"${id}":`),
  ];
  const seen = told(plain);
  return seen === told(haunted) && !secrets.some((secret) => viewsOf(start).join().includes(secret));
}

function reopens(world: World): boolean {
  const file = writeTableFile(newContents('A table', world));
  return isDeepStrictEqual(JSON.parse(writeTableFile(readTableFile(file))), JSON.parse(file));
}

/** The properties that do not hold, in words. */
export function brokenProperties(world: World): string[] {
  const undisturbed = outcome(world, (same) => same);
  const properties = {
    'Reloading after every tick equals never reloading':
      outcome(world, (each) => fromSnapshot(toSnapshot(each))) === undisturbed,
    'Viewers and cache eviction leave the world unchanged': outcome(world, watched) === undisturbed,
    'A skip equals stepping': skipsTrue(world),
    'Hidden facts change nothing that a player is told': keepsSecrets(world),
    'An export opens whole, and runs': reopens(world),
  };
  return Object.entries(properties).flatMap(([words, holds]) => (holds ? [] : [words]));
}
