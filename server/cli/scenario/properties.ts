// The properties of docs/architecture.md that can be tried from where a table stands, each at a twin of that table.
import { isDeepStrictEqual } from 'node:util';
import { TICKS_PER_SECOND } from '../../../shared/core/time.ts';
import { newContents, readTableFile } from '../../../shared/files/table-file.ts';
import { step } from '../../../shared/game/game.ts';
import type { World } from '../../../shared/game/world.ts';
import { creaturesOf, positionOf } from '../../../shared/gurps/world.ts';
import { forgetRawField } from '../../../shared/rules/limbo/raw/field.ts';
import { NO_STANDING_ORDERS } from '../../../shared/rules/limbo/standing-orders.ts';
import { isKnownCharacter } from '../../../shared/rules/limbo/visibility.ts';
import { contentsOf, exportText } from '../../../shared/table/copying.ts';
import { ScriptedTable } from './table.ts';

const TRIAL_TICKS = 3 * TICKS_PER_SECOND;

const twinOf = (world: World): Promise<ScriptedTable> => ScriptedTable.open(newContents('A twin', world));

/** Whether a table that is played like this comes to the world and the log that the rules alone would. */
async function playsTrue(start: World, play: (twin: ScriptedTable) => Promise<unknown>): Promise<boolean> {
  const twin = await twinOf(start);
  await play(twin);
  const plain = structuredClone(start);
  return JSON.stringify([step(plain, twin.world.tick - start.tick), plain]) === JSON.stringify([twin.log, twin.world]);
}

async function reloading(twin: ScriptedTable): Promise<void> {
  for (let tick = 0; tick < TRIAL_TICKS; tick++) {
    await twin.pass(1);
    await twin.restart();
  }
}

async function seatPlayers(twin: ScriptedTable): Promise<void> {
  for (const { id } of creaturesOf(twin.world).filter(isKnownCharacter))
    await twin.send(id, { command: { do: 'sit', creature: id } });
}

async function watching(twin: ScriptedTable): Promise<void> {
  await twin.send('gm', { command: { do: 'run', speed: 3 } });
  await seatPlayers(twin);
  forgetRawField();
  await twin.send('gm', { command: { do: 'look', at: { x: twin.world.tick % 1000, y: 0 } } });
  await twin.pulse(TRIAL_TICKS / 3);
}

/** What the players are sent once the GM has given a command: on sitting down, and in all. */
async function toldAfter(start: World, command: unknown): Promise<[string, string]> {
  const twin = await twinOf(start);
  let told = '';
  await twin.send('gm', { command });
  twin.onUpdate = (page, update) => (told += page === 'gm' ? '' : update);
  await seatPlayers(twin);
  const atFirst = told;
  await twin.pass(TRIAL_TICKS);
  return [atFirst, told];
}

/** One twin gains a hidden undead beside a player. */
async function keepsSecrets(start: World): Promise<boolean> {
  const creatures = creaturesOf(start);
  const near = creatures.find(isKnownCharacter);
  const plain = await toldAfter(start, { do: 'pause' });
  const haunted = await toldAfter(start, {
    do: 'spawn',
    sheet: { name: 'Lurker', undead: 'lich', iq: 17, hp: 900 },
    at: near && positionOf(start, near),
    hidden: true,
    orders: NO_STANDING_ORDERS,
  });
  const secrets = creatures.filter(({ hidden }) => hidden).map(({ id }) => `"${id}":`);
  // A seed that is one plain word could be in a view by chance.
  if (/[^a-z]/.test(start.secret)) secrets.push(start.secret);
  return isDeepStrictEqual(plain, haunted) && !secrets.some((secret) => plain[0].includes(secret));
}

async function reopens({ host }: ScriptedTable): Promise<boolean> {
  let file = '';
  for await (const text of exportText(host.store, host.clock)) file += text;
  const { assets, ...contents } = await contentsOf(host.store);
  return isDeepStrictEqual(readTableFile(file), { ...JSON.parse(JSON.stringify(contents)), assets });
}

/** The properties that do not hold, in words. */
export async function brokenProperties(table: ScriptedTable): Promise<string[]> {
  const { world } = table;
  const properties = {
    'Reloading after every tick equals never reloading': await playsTrue(world, reloading),
    'Viewers and cache eviction leave the world unchanged': await playsTrue(world, watching),
    'A skip equals stepping': await playsTrue(world, (twin) => twin.pass(TRIAL_TICKS, true)),
    'Hidden facts change nothing that a player is told': await keepsSecrets(world),
    'An export opens whole, and runs': await reopens(table),
  };
  return Object.entries(properties).flatMap(([words, holds]) => (holds ? [] : [words]));
}
