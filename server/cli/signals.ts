const SHUTDOWN_MS = 10_000;

/**
 * Aborts when the process is told to stop, or its terminal closes. Later signals change nothing, since npm passes on a
 * Ctrl+C that the process has had already.
 */
export function stopSignal(): AbortSignal {
  const stop = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => stop.abort());
  // Closing waits for other servers, which may be gone. All that was acknowledged is saved already.
  stop.signal.addEventListener('abort', () => setTimeout(() => process.exit(1), SHUTDOWN_MS));
  return stop.signal;
}
