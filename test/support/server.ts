import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { openDatabase } from '../../server/store/database.ts';
import { createTable } from '../../server/store/directory.ts';
import { newContents } from '../../shared/files/table-file.ts';

export const ROOT = dirname(createRequire(import.meta.url).resolve('limbo/package.json'));
export const CLI = ['build/server/cli.js'];

export const scratchFolder = () => mkdtempSync(join(tmpdir(), 'limbo-test-'));

/** Runs the real command line to its end. */
export const limboWith = (env, ...args) =>
  new Promise((resolve) => {
    execFile(
      process.execPath,
      [...CLI, ...args],
      { cwd: ROOT, env: { ...process.env, ...env } },
      (error, stdout, stderr) => resolve({ code: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    );
  });

export const limbo = (...args) => limboWith({}, ...args);

/** Starts the real server in a process of its own, on a free loopback port. */
export async function startServer({ data = scratchFolder(), port = 0, flags = [], wrap = [], env = {} } = {}) {
  const command = [...wrap, process.execPath, ...CLI, 'serve', '--port', String(port), '--data', data, ...flags];
  const server = await launchServer(command, { env });
  return {
    ...server,
    data,
    restart: () => startServer({ data, port: new URL(server.origin).port, flags }),
    async discard() {
      await server.kill();
      rmSync(data, { recursive: true, force: true });
    },
  };
}

/** Runs any command that ends in `limbo serve`, and waits for its greeting. */
export async function launchServer([program, ...args], { cwd = ROOT, env = {} } = {}) {
  const child = spawn(program, args, { cwd, env: { ...process.env, ...env } });
  const exited = once(child, 'exit');
  let [output, log] = ['', ''];
  child.stderr.on('data', (chunk) => (log += chunk));
  await new Promise((resolve, reject) => {
    const read = (chunk) => {
      output += chunk;
      if (output.includes('Tables are saved in')) resolve();
    };
    child.stdout.on('data', read);
    child.stderr.on('data', read);
    exited.then(() => reject(new Error(`The server did not start: ${output}`)), reject);
  });
  const [hostLink, invitation] = [/^GM: (\S+)/m, /^Players: (\S+)/m].map((line) => line.exec(output)[1]);
  const { origin } = new URL(hostLink);
  const kill = async (signal = 'SIGKILL') => {
    child.kill(signal);
    return (await exited)[0];
  };
  return {
    origin,
    hostLink,
    invitation,
    hostKey: hostLink.split('=')[1],
    pid: child.pid,
    output: () => output,
    /** Standard error alone. */
    log: () => log,
    kill,
  };
}

/** A server whose first table is this world, paused. With a known secret, every die is the same in every run. */
export async function serveWorld(world, name = 'Evening') {
  const data = scratchFolder();
  const database = await openDatabase(data);
  await createTable(database, newContents(name, world), true);
  await database.destroy();
  return startServer({ data });
}

export const logLines = (server) =>
  server
    .log()
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));
