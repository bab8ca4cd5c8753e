// Which adapter has the default route, read from the system's routing table. Nothing is sent to find out.
import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { logger } from '../log.ts';

const PATIENCE_MS = 2000;

const run = async (program: string, ...args: string[]): Promise<string> =>
  (await promisify(execFile)(program, args, { timeout: PATIENCE_MS, windowsHide: true })).stdout;

const LINUX = {
  read: () => readFile('/proc/net/route', 'utf8'),
  row: /^(?<adapter>\S+)\s+0{8}(?:\s+\w+){4}\s+(?<metric>\d+)\s+0{8}\s/gm,
};
const WINDOWS = {
  read: () => run('route', 'print', '-4', '0.0.0.0'),
  row: /^ *0\.0\.0\.0 +0\.0\.0\.0 +\S.* (?<adapter>[\d.]+) +(?<metric>\d+)\s*$/gm,
};
const BSD = { read: () => run('/sbin/route', '-n', 'get', 'default'), row: /^ *interface: (?<adapter>\S+)/gm };

const systemOf = (platform: NodeJS.Platform): typeof LINUX =>
  platform === 'win32' ? WINDOWS : platform === 'linux' || platform === 'android' ? LINUX : BSD;

/** The names of the adapters with a default route, or on Windows their addresses. The one in use comes first. */
export const defaultRoutesIn = (table: string, platform: NodeJS.Platform): string[] =>
  [...table.matchAll(systemOf(platform).row)]
    .toSorted((a, b) => Number(a.groups?.metric ?? 0) - Number(b.groups?.metric ?? 0))
    .flatMap(({ groups }) => groups?.adapter ?? []);

export async function defaultRoutes(): Promise<string[]> {
  try {
    return defaultRoutesIn(await systemOf(process.platform).read(), process.platform);
  } catch (error) {
    // A computer that is offline has no such route, and `route` then fails.
    logger.debug({ err: error }, 'No default route was found');
    return [];
  }
}
