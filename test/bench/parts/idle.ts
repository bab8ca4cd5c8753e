// A thousand sample tables, each loaded, paused, and shown to one player.
import { newContents } from '../../../shared/files/table-file.ts';
import { PRESETS } from '../../../shared/game/presets.ts';
import { inBatches, sitDown, startLimbo } from '../load.ts';
import { aside, atMost } from '../report.ts';

const COUNT = 1000;

const world = PRESETS.haven('idle');
const { id } = Object.values(world.creatures).find(({ player }) => player);
const contents = Array.from({ length: COUNT }, (_, copy) => newContents('Haven', { ...world, secret: `idle ${copy}` }));
const server = await startLimbo(contents, true);
const before = await server.probe('memory');
await inBatches(server.tables, (table) => sitDown(server, table, id));
const after = await server.probe('memory');
await server.stop();

const each = (key) => (after[key] - before[key]) / COUNT;
aside('Each of 1,000 idle tables', { heapMb: each('heapMb'), rssMb: each('rssMb') });
atMost('MB for each of 1,000 idle tables', each('heapMb'), 0.5);
