#!/usr/bin/env node
import { Command, InvalidArgumentError, Option } from 'commander';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { LEVELS } from '../shared/adventure/state.ts';
import { POLICY_NAMES } from '../shared/bots/names.ts';
import { Failure } from '../shared/core/failure.ts';
import { point } from '../shared/core/fields.ts';
import { LIMITS } from '../shared/core/limits.ts';
import { formatClock, parseDuration, TICKS_PER_SECOND } from '../shared/core/time.ts';
import type { Point } from '../shared/space/vector.ts';
import type { BotOptions } from './cli/bots.ts';
import { OMISSIONS, PARTIES, printCrossings, type CrossingOptions } from './cli/crossing.ts';
import { forecast } from './cli/forecast.ts';
import { printFiles } from './cli/import.ts';
import type { RenewOptions } from './cli/renew-host.ts';
import { runFiles } from './cli/scenario/report.ts';
import { stopSignal } from './cli/signals.ts';
import { LOOPBACK, NOT_AN_ORIGIN, originOf } from './http/address.ts';
import { LOG_LEVELS } from './log.ts';
import type { ServeOptions } from './serve.ts';
import { troubleOf } from './store/trouble.ts';
import envPaths from 'env-paths';

const BAD_INPUT = 2;
const DEFAULT_PORT = 2567;
const YES = /^(1|true|yes|on)$/i;
const NO = /^(0|false|no|off)$/i;
const manifest = createRequire(import.meta.url)('limbo/package.json') as { description: string; version: string };

const numberUpTo =
  (least: number, most: number) =>
  (text: string): number => {
    if (!/^\d+$/.test(text) || Number(text) < least || Number(text) > most)
      throw new InvalidArgumentError(`Give a number from ${least} to ${most}.`);
    return Number(text);
  };

function origin(text: string): string {
  const parsed = originOf(text);
  if (!parsed) throw new InvalidArgumentError(NOT_AN_ORIGIN);
  return parsed;
}

function pointOnPlane(text: string): Point {
  const [x, y, ...extra] = text.split(',').map((part) => (part.trim() ? Number(part) : Number.NaN));
  const parsed = point.safeParse({ x, y });
  if (!parsed.success || extra.length > 0) throw new InvalidArgumentError('Give yards east and north, such as 10,-5.');
  return parsed.data;
}

const durationUpTo =
  (hours: number) =>
  (text: string): number => {
    const seconds = parseDuration(text);
    if (seconds === null || seconds > hours * 3600) {
      throw new InvalidArgumentError(`Give a duration such as 10s, 5m or 1h30m, of at most ${hours}h.`);
    }
    return seconds;
  };

/** Gives every flag an environment variable: `--public-url` is LIMBO_PUBLIC_URL. */
class Limbo extends Command {
  override createCommand(name?: string): Command {
    return new Limbo(name);
  }

  override addOption(option: Option): this {
    const variable = `LIMBO_${option.name().toUpperCase().replaceAll('-', '_')}`;
    const value = process.env[variable];
    // Commander takes any variable that is set for a yes.
    if (value === '' || (option.isBoolean() && NO.test(value ?? ''))) delete process.env[variable];
    return super.addOption(option.env(variable));
  }
}

function logLevel(text: string): string {
  if (!LOG_LEVELS.some((each) => each === text))
    throw new InvalidArgumentError(`Give one of ${LOG_LEVELS.join(', ')}.`);
  return text;
}

function hostAndPort(text: string): string {
  if (!/^[^/\s]+:\d+$/.test(text) || !URL.canParse(`tcp://${text}`))
    throw new InvalidArgumentError('Give a host and a port, such as 10.0.0.5:2567.');
  return text;
}

const DATA = ['--data <folder>', 'where tables are saved', envPaths('limbo', { suffix: '' }).data] as const;

const program = new Limbo('limbo')
  .description(manifest.description)
  .version(manifest.version)
  .exitOverride(({ exitCode }) => process.exit(exitCode && BAD_INPUT));

program
  .command('serve')
  .description('serve the page and the tables on one port')
  .option('--port <number>', 'the port to listen on', numberUpTo(0, 65_535), DEFAULT_PORT)
  .option(
    '--host [address]',
    'let other devices connect (default: as set on the host’s page, at first this computer only)',
    (text) => YES.test(text) || (NO.test(text) ? LOOPBACK : text),
  )
  .option(...DATA)
  .option('--public-url <url>', 'the address that links should start with, behind a tunnel or a proxy', origin)
  .option('--log-level <level>', LOG_LEVELS.join(', '), logLevel, 'warn')
  .option('--redis <url>', 'with --database, run as one of several processes')
  .option('--database <url>', 'a PostgreSQL database to save in, in place of --data')
  .option(
    '--peer-address <host:port>',
    'where the other processes reach this one (default: where it listens)',
    hostAndPort,
  )
  .action(async (options: ServeOptions) => {
    // Loaded late, so that the other commands start without the server's libraries.
    const { serve } = await import('./serve.ts');
    const stop = stopSignal();
    const server = await serve(options);
    console.log(server.greeting);
    if (!stop.aborted) await once(stop, 'abort');
    await server.close();
    process.exit(0);
  });

program
  .command('run')
  .description('run scenario files and print their logs')
  .argument('<files...>')
  .option('--json', 'print the results as JSON')
  .action(async (files: string[], { json = false }: { json?: boolean }) => {
    process.exitCode = await runFiles(files, json);
  });

program
  .command('forecast')
  .description('list the rerolls of the raw area on top at a point')
  .requiredOption('--seed <text>', 'the seed of a scenario')
  .requiredOption('--at <x,y>', 'the point, in yards east and north', pointOnPlane)
  .option('--from <duration>', 'the game time to start at', durationUpTo(10_000_000), 0)
  .requiredOption('--for <duration>', 'how far ahead to look', durationUpTo(10_000))
  .option('--json', 'print the rerolls as JSON')
  .action((options: { seed: string; at: Point; from: number; for: number; json?: boolean }) => {
    const rows = forecast(options.seed, options.at, options.from, options.for);
    const lines = rows.map(
      ({ second, dice, substance }) => `${formatClock(second * TICKS_PER_SECOND)}  ${dice.join(', ')}  ${substance}`,
    );
    console.log(options.json ? JSON.stringify(rows) : lines.join('\n') || 'No reroll in that time.');
  });

program
  .command('import')
  .description('print GCS character files and Universal VTT maps as the game reads them')
  .argument('<files...>')
  .option('--json', 'print them as JSON')
  .action(async (files: string[], { json = false }: { json?: boolean }) => {
    process.exitCode = await printFiles(files, json);
  });

program
  .command('crossing')
  .description('play the Crossing with bots, and no server')
  .option('--seed <text>', 'its code, or with several games the start of their codes', 'limbo')
  .option('--games <number>', 'how many', numberUpTo(1, 10_000), 1)
  .addOption(new Option('--party <name>', 'how they play').choices(PARTIES).default('skilled'))
  .addOption(new Option('--level <name>', 'how hard it is').choices(LEVELS).default('normal'))
  .addOption(new Option('--without <job>', 'what the skilled party leaves undone').choices(OMISSIONS))
  .option('--json', 'print each game as JSON')
  .action(({ json = false, ...options }: CrossingOptions & { json?: boolean }) => printCrossings(options, json));

program
  .command('bots')
  .description('join bots to a live table through its invitation')
  .argument('<link>')
  .option('--count <number>', 'how many', numberUpTo(1, LIMITS.bots), 1)
  .option('--policy <name>', `${POLICY_NAMES.join(', ')}, or a file of your own (default: a mixed company)`)
  .option('--for <duration>', 'how long they play, in real time (default: until stopped)', durationUpTo(500))
  .action(async (link: string, options: BotOptions) => {
    const { runBots } = await import('./cli/bots.ts');
    console.log(await runBots(link, options, stopSignal()));
    process.exit(0);
  });

program
  .command('backup')
  .description('copy every table into a new data folder; safe while the server runs')
  .argument('<folder>')
  .option(...DATA)
  .action(async (folder: string, { data }: { data: string }) => {
    (await import('./cli/backup.ts')).backUp(data, folder);
    console.log(`Backed up. To use the copy: limbo serve --data ${folder}`);
  });

program
  .command('restore')
  .description('go back to a backup, while no server runs; what it replaces is kept')
  .argument('[backup]', 'a backup’s file or folder (default: the newest automatic one that is sound)')
  .option(...DATA)
  .action(async (backup: string | undefined, { data }: { data: string }) => {
    console.log((await import('./cli/backup.ts')).restore(data, backup));
  });

program
  .command('renew-host')
  .description('make a new link to the host’s page, and stop the old one; safe while the server runs')
  .option(...DATA)
  .option('--database <url>', 'a PostgreSQL database, in place of --data')
  .option('--port <number>', 'the port for the link', numberUpTo(0, 65_535), DEFAULT_PORT)
  .option('--public-url <url>', 'the address for the link, in place of this computer’s', origin)
  .action(async (options: RenewOptions) => {
    console.log(`GM: ${await (await import('./cli/renew-host.ts')).renewHost(options)}`);
    console.log('The old link opens nothing now. If someone else had it, renew each table’s GM link too.');
  });

try {
  await program.parseAsync();
} catch (error) {
  const line = error instanceof Failure ? error.message : troubleOf(error)?.text;
  if (line === undefined) throw error;
  console.error(line);
  process.exit(BAD_INPUT);
}
