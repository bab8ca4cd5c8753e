// Adds the present formats to the frozen saves: npm run freeze. A file that is there is never made again.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { adventureFile, ADVENTURE_VERSION } from '../../shared/adventure/file.ts';
import { apply, step } from '../../shared/game/game.ts';
import { WORLD_FORMAT } from '../../shared/game/world.ts';
import { RECORDING_FORMAT } from '../../shared/protocol/recording.ts';
import { crowd, GM, monkey } from '../support/monkey.ts';
import { SAMPLES, upload } from '../support/images.ts';
import { api, connect, download, join } from '../support/seat.ts';
import { serveWorld } from '../support/server.ts';
import Sqlite from 'libsql';

const [world, next] = [crowd('frozen'), monkey('frozen')];
for (let count = 0; count < 300; count++) {
  const { actor, command, ticks } = next(world);
  apply(world, actor, command);
  step(world, ticks);
}
apply(world, GM, { do: 'endTurns' });
apply(world, GM, { do: 'rawTable', rows: '1-3, 1-6 soup\n4-6, 1-6 air' });

const server = await serveWorld(world, 'Frozen');
const [table] = (await api(server, 'tables', server.hostKey)).tables;
const [gm, player] = [await connect(server, table.gmKey), await join(server, table, { name: 'Zoë', iq: 13 })];
const { made } = await gm.send({ do: 'spawn', sheet: { name: 'Benched' }, hidden: true });
const { id } = player.view.self;
const { hash: picture } = await upload(server, table.gmKey, SAMPLES.webp);
const adventure = readFileSync('examples/adventures/silent-bell.adventure.json', 'utf8');
const { hash: bell } = await api(server, 'adventure', table.gmKey, adventure);
await api(server, 'bestiary', table.gmKey, adventure);
const orders = [
  { do: 'token', as: id, picture },
  { do: 'arrange', members: [made], side: 'friend', group: 'Reserves', yards: 2 },
  { do: 'bench', who: made },
  { do: 'addAdventure', adventure: bell, at: { x: 3000, y: 0 } },
  { do: 'note', title: 'Pictured', text: 'Look.', picture, creature: id, onArrival: true },
  { do: 'addThing', thing: 'Rope', count: 2, who: id },
  { do: 'say', text: '/w Zoë psst' },
  { do: 'checkpoint', name: 'Named' },
  { do: 'pass', seconds: 3 },
  { do: 'undo' },
  { do: 'storm', at: { x: 0, y: 0 }, radius: 20, seconds: 90 },
  { do: 'schedule', second: 9999, command: { do: 'say', text: 'Later' } },
  { do: 'grant', who: id, radius: 9 },
  { do: 'shape', as: id, ground: 'ice' },
  { do: 'pass', seconds: 10 },
  { do: 'shape', as: id, medium: 'air' },
  { do: 'pass', seconds: 2 },
  { do: 'orders', as: id, typesDice: true },
  { do: 'injure', who: id, amount: 1 },
];
for (const command of orders) {
  const { reason } = await gm.send(command);
  if (reason) throw new Error(reason);
}

function freeze(name, write) {
  const path = joinPath(import.meta.dirname, name);
  if (!existsSync(path)) write(path);
}
const freezeText = (name, text) => freeze(name, (path) => writeFileSync(path, text));

const { described } = await gm.send({ do: 'describe', title: 'Frozen' });
const pictures = { [picture]: Buffer.from(SAMPLES.webp).toString('base64') };
freezeText(`adventure-${ADVENTURE_VERSION}.json`, JSON.stringify(adventureFile(described.script, pictures)));
freezeText(`format-${WORLD_FORMAT}.limbo.json`, await download(server, 'export', table.gmKey));
freezeText(`replay-${RECORDING_FORMAT}.json`, await download(server, 'evenings/1?reel=gm', table.gmKey));
await server.kill('SIGTERM');
freeze(`format-${WORLD_FORMAT}.sqlite`, (path) =>
  new Sqlite(joinPath(server.data, 'limbo.sqlite')).prepare('vacuum into ?').run([path]),
);
await server.discard();
