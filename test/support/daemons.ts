// Debian's servers, each in a scratch folder and on a free loopback port.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { Client } from 'pg';
import { until } from './links.ts';
import { scratchFolder } from './server.ts';

export const PASSWORD = 'open-sesame';

/** Below the range that the system hands out, so that no other socket is given it while its server restarts. */
export async function freePort() {
  for (;;) {
    const port = 15_000 + Math.floor(Math.random() * 15_000);
    const probe = createServer().listen(port, '127.0.0.1');
    if (await once(probe, 'listening').catch(() => false)) return once(probe.close(), 'close').then(() => port);
  }
}

/** Runs a program until its output says that it is ready. */
export async function startDaemon(program, args, { folder, ready, signal = 'SIGTERM', user = {}, env = {} }) {
  let child, exited, output;
  const daemon = {
    async start() {
      if (child?.exitCode === null && child.signalCode === null) return;
      output = '';
      child = spawn(program, args, { cwd: folder, env: { ...process.env, LC_ALL: 'C', ...env }, ...user });
      exited = once(child, 'exit');
      for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
      await once(child, 'spawn');
      await until(() => ready.test(output) || child.exitCode !== null, `${program} starts`);
      if (child.exitCode !== null) throw new Error(`${program} did not start: ${output}`);
    },
    output: () => output,
    async stop() {
      child.kill(signal);
      await exited;
    },
    async discard() {
      await daemon.stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
  await daemon.start();
  return daemon;
}

export async function startRedis() {
  const port = await freePort();
  const args = ['--bind', '127.0.0.1', '--port', String(port), '--save', '', '--requirepass', PASSWORD];
  const daemon = await startDaemon('redis-server', args, { folder: scratchFolder(), ready: /Ready to accept/ });
  return { ...daemon, url: `redis://:${PASSWORD}@127.0.0.1:${port}` };
}

function postgresProgram(name) {
  const versions = '/usr/lib/postgresql';
  const [newest] = existsSync(versions) ? readdirSync(versions).toSorted((a, b) => b - a) : [];
  return newest ? join(versions, newest, 'bin', name) : name;
}

const idOfNobody = (flag) => Number(execFileSync('id', [flag, 'nobody']));

export async function startPostgres() {
  const [port, folder] = [await freePort(), scratchFolder()];
  // It refuses to run as root.
  const user = process.getuid() === 0 ? { uid: idOfNobody('-u'), gid: idOfNobody('-g') } : {};
  if (user.uid) chownSync(folder, user.uid, user.gid);
  const setup = ['-D', 'data', '-U', 'limbo', '-A', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync'];
  execFileSync(postgresProgram('initdb'), setup, { cwd: folder, ...user });
  const args = ['-D', 'data', '-h', '127.0.0.1', '-p', String(port), '-k', '', '-F'];
  const daemon = await startDaemon(postgresProgram('postgres'), args, {
    folder,
    user,
    ready: /ready to accept connections/,
    signal: 'SIGINT',
  });
  const urlOf = (name) => `postgres://limbo:${PASSWORD}@127.0.0.1:${port}/${name}`;
  let count = 0;
  return {
    ...daemon,
    urlOf,
    /** Returns the URL of a new, empty database. */
    async newDatabase() {
      const name = `limbo${++count}`;
      await query(urlOf('postgres'), `create database ${name}`);
      return urlOf(name);
    },
  };
}

export async function query(url, text) {
  const client = new Client(url);
  await client.connect();
  return (await client.query(text).finally(() => client.end())).rows;
}
