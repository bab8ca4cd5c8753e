// How long a table keeps its pictures, and how many it takes.
import { expect, test } from 'vitest';
import { LIMITS } from '../../shared/core/limits.ts';
import { readTableFile } from '../../shared/files/table-file.ts';
import { checkRoom, UPLOAD_KEPT_MS, uploadPicture } from '../../shared/table/assets.ts';
import { contentsOf, exportText } from '../../shared/table/copying.ts';
import { bench } from '../support/bench.ts';
import { assetOf, pngOf } from '../support/images.ts';
import { NO_PICTURE } from '../../shared/table/pictures.ts';

async function table() {
  const { host, enter, wait, idOf, saved } = bench();
  const [gm, player] = [await enter(), await enter('A')];
  const { assets } = host.store;
  const upload = (seat, bytes = pngOf(200)) =>
    uploadPicture(assets, seat === 'gm' ? { kind: 'gm' } : { kind: 'player', seat }, bytes);
  /** What is left once every upload has lapsed. */
  async function kept() {
    host.nowMs += UPLOAD_KEPT_MS;
    await wait(100);
    await assets.sweep();
    return [...assets.files.keys()];
  }
  async function forgetThePast() {
    for (const { id } of host.store.save.timeline.checkpoints) await gm.do({ do: 'deleteCheckpoint', checkpoint: id });
  }
  return { host, gm, player, upload, kept, forgetThePast, id: idOf('A'), saved };
}

test('a picture stays while a creature, the bench, a plan or a checkpoint has it, and no longer', async () => {
  const { gm, player, upload, kept, forgetThePast, id, saved } = await table();
  const [old, worn, benched, planned] = [await upload('A'), await upload('A'), await upload('gm'), await upload('gm')];
  await upload('A');
  await player.do({ do: 'token', picture: old });
  await player.do({ do: 'token', picture: worn });
  const { made } = await gm.send({ do: 'spawn', sheet: { name: 'B' }, token: { picture: benched } });
  await gm.do({ do: 'bench', who: made });
  await gm.do({ do: 'schedule', second: 5, command: { do: 'token', as: id, picture: planned } });
  expect(await kept()).toEqual([old, worn, benched, planned]);

  for (let count = 0; count < 4; count++) await gm.do({ do: 'undo' });
  expect([saved().creatures[id].token.picture, await kept()]).toEqual([old, [old, worn, benched, planned]]);
  for (let count = 0; count < 4; count++) await gm.do({ do: 'redo' });
  await forgetThePast();
  expect(await kept()).toEqual([worn, benched, planned]);

  await gm.do({ do: 'pass', seconds: 6 });
  await forgetThePast();
  expect([saved().creatures[id].token.picture, await kept()]).toEqual([planned, [benched, planned]]);
});

test('8. An export has each picture of its worlds once, and no other', async () => {
  const { host, gm, player, upload } = await table();
  const [named, passing, present] = [200, 200, 200].map((bytes) => assetOf(pngOf(bytes)));
  for (const { bytes, hash } of [named, passing, present]) {
    await upload('A', bytes);
    await player.do({ do: 'token', picture: hash });
    if (hash !== passing.hash) await gm.do({ do: 'checkpoint', name: 'Then' });
  }
  let file = '';
  for await (const text of exportText(host.store, host.clock)) file += text;
  expect(readTableFile(file)).toEqual({ ...(await contentsOf(host.store)), assets: [named, present] });
});

test('an upload is its sender’s to name for an hour, and after that only while they see it', async () => {
  const { host, gm, player, upload, id } = await table();
  const [worn, spare] = [await upload('A'), await upload('A')];
  const plan = { do: 'schedule', second: 5, command: { do: 'token', as: id, picture: spare } };
  expect((await gm.send(plan)).reason).toBe(NO_PICTURE);
  await player.do({ do: 'update', sheet: { name: 'A' }, token: { picture: worn } });
  host.nowMs += LIMITS.uploadMs;
  expect((await player.send({ do: 'token', picture: spare })).reason).toBe(NO_PICTURE);
  await player.do({ do: 'token', picture: worn });
  await gm.do({ do: 'spawn', sheet: { name: 'Twin' }, token: { picture: worn } });
});

test('4. A seat’s allowance is the same whether or not the table has its pictures, and comes back though they are kept', async () => {
  const pictures = Array.from({ length: 9 }, () => pngOf(LIMITS.picture.bytes));
  async function answers(secrets) {
    const { host, gm, player, upload } = await table();
    for (const bytes of secrets)
      await gm.do({ do: 'spawn', sheet: { name: 'B' }, hidden: true, token: { picture: await upload('gm', bytes) } });
    const wear = async (bytes) => player.send({ do: 'token', picture: await upload('A', bytes) });
    const replies = [];
    for (const bytes of [...pictures, pictures[0]]) replies.push(await wear(bytes).catch(({ message }) => message));
    await upload('another seat');
    host.nowMs += LIMITS.uploadMs;
    return [...replies, await wear(pictures[8])];
  }
  const done = { ok: true, made: null };
  const expected = [...Array(8).fill(done), 'You may upload 4 MB of pictures in an hour. Try again later.', done, done];
  expect([await answers([]), await answers(pictures)]).toEqual([expected, expected]);
});

test('the GM is held to the table’s room, players together to an hour’s, and a tiny picture is not free', () => {
  const sent = (count, bytes, uploader) =>
    Array.from({ length: count }, (_, at) => ({ hash: `${at}`, uploader: uploader ?? `seat ${at}`, bytes, atMs: 0 }));
  const adding = (uploader, earlier, storedBytes) => () =>
    checkRoom({ hash: 'new', uploader, bytes: 100, atMs: 0 }, earlier, storedBytes);
  const crowd = sent(64, LIMITS.picture.bytes);
  expect(adding('gm', crowd, LIMITS.assetBytes - 100)).not.toThrow();
  expect(adding('gm', [], LIMITS.assetBytes - 99)).toThrow(/room for 128 MB of pictures/);
  expect(adding('A', sent(256, LIMITS.picture.bytes, 'gm'), LIMITS.assetBytes)).not.toThrow();
  expect(adding('A', crowd, 0)).toThrow(/players may upload 32 MB/);
  expect(adding('A', sent(255, 100, 'A'), 0)).not.toThrow();
  expect(adding('A', sent(256, 100, 'A'), 0)).toThrow(/You may upload 4 MB/);
});
