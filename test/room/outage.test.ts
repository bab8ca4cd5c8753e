import { expect, onTestFinished, test, vi } from 'vitest';
import { seated, until } from '../support/links.ts';
import { proxyTo } from '../support/proxy.ts';
import { download, makeTable } from '../support/seat.ts';
import { startServer } from '../support/server.ts';

test('a command that waits out a long outage ends in what really became of it', async () => {
  const server = await startServer();
  const table = await makeTable(server, 'haven');
  const proxy = await proxyTo(server);
  const link = await seated(server, table.invitation, { name: 'A' }, proxy.origin);
  onTestFinished(() => [link.close(), proxy.close(), server.discard()].at(-1));
  const log = () => download(server, 'log', table.gmKey);

  /** Sends a command, and returns a function that makes it 40 s old. */
  function send(command) {
    const timers = vi.spyOn(globalThis, 'setTimeout');
    const reply = link.send(command);
    const [[lapse]] = timers.mock.calls;
    timers.mockRestore();
    return () => (lapse(), reply);
  }

  proxy.mute = true;
  const heard = send({ do: 'say', text: 'Heard' });
  await until(async () => (await log()).includes('Heard'));
  proxy.cut();
  const lost = send({ do: 'claim' });
  await until(() => !link.online);
  const replies = Promise.all([heard(), lost()]);
  proxy.mute = false;
  expect(await replies).toEqual([
    { ok: true, made: null },
    { ok: false, lost: true, reason: '“claim” was not done: the connection was down for too long.' },
  ]);
  expect((await log()).match(/Heard|claims|fails/g)).toEqual(['Heard']);
});
