import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** A TCP proxy on loopback in front of a server of the test's own, with faults to order. */
export async function proxyTo(server) {
  const pairs = new Set();
  const proxy = { delayMs: 0, mute: false, bytesPerSecond: Infinity, received: [] };
  async function trickle(to, chunk) {
    if (proxy.bytesPerSecond === Infinity) return void to.write(chunk);
    for (let start = 0; start < chunk.length; start += 4096) {
      const piece = chunk.subarray(start, start + 4096);
      await new Promise((resolve) => setTimeout(resolve, (1000 * piece.length) / proxy.bytesPerSecond));
      to.write(piece);
    }
  }
  const listener = createServer((near) => {
    const far = connect(new URL(server.origin).port, '127.0.0.1');
    const pair = { near, far };
    pairs.add(pair);
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      let queue = Promise.resolve();
      const later = (work) => {
        const due = new Promise((resolve) => setTimeout(resolve, proxy.delayMs * Math.random()));
        queue = queue.then(() => due).then(work);
      };
      from.on('data', (chunk) => {
        if (from === far) proxy.received.push(chunk);
        if (from === near || !proxy.mute) later(() => (from === far ? trickle(to, chunk) : to.write(chunk)));
      });
      from.on('error', () => {});
      from.on('close', () => later(() => (pairs.delete(pair), to.destroy())));
    }
  }).listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const cut = () => pairs.forEach(({ near, far }) => (near.destroy(), far.destroy()));
  return Object.assign(proxy, {
    origin: `http://127.0.0.1:${listener.address().port}`,
    cut,
    /** Stops reading what the server sends on the open connections, and leaves them open. */
    stall: () => pairs.forEach(({ far }) => far.pause()),
    close: () => (cut(), listener.close()),
  });
}
