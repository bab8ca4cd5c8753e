// Loaded into each server that is measured. It answers any message with what the process has used.
import { subscribe } from 'node:diagnostics_channel';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { isMainThread } from 'node:worker_threads';
import { cpuMs } from './report.ts';

/** A stall is the time between two turns of a timer of this period, so it reads up to this much too long. */
const RESOLUTION_MS = 5;

if (isMainThread) {
  const delays = monitorEventLoopDelay({ resolution: RESOLUTION_MS });
  delays.enable();

  const sockets = new Set();
  let closedBytes = 0;
  subscribe('net.server.socket', ({ socket }) => {
    sockets.add(socket);
    socket.once('close', () => {
      sockets.delete(socket);
      closedBytes += socket.bytesWritten;
    });
  });

  function answer(request) {
    if (request === 'memory') globalThis.gc();
    const { heapUsed, external, rss } = process.memoryUsage();
    const used = {
      cpuMs: cpuMs(),
      sentBytes: [...sockets].reduce((sum, socket) => sum + socket.bytesWritten, closedBytes),
      /** The longest since the last answer. */
      stallMs: delays.max / 1e6,
      heapMb: (heapUsed + external) / 2 ** 20,
      rssMb: rss / 2 ** 20,
    };
    delays.reset();
    // A reset drops the timer's next sample, which must not be the one that the next stall falls in.
    setTimeout(() => process.send(used), 2 * RESOLUTION_MS);
  }

  // The timer has to turn once more to record a stall that has only just ended.
  process.on('message', (request) => setTimeout(answer, 2 * RESOLUTION_MS, request));
  process.channel.unref();
}
