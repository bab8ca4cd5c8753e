import {
  isAlias,
  isMap,
  isNode,
  isPair,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  visit,
  type Document,
} from 'yaml';
import { z } from 'zod';
import { withoutUndefined } from '../../../shared/core/collections.ts';
import { Failure, messageOf } from '../../../shared/core/failure.ts';
import { explain, id, wholeNumber, word } from '../../../shared/core/fields.ts';
import { LIMITS } from '../../../shared/core/limits.ts';
import { list } from '../../../shared/core/saved.ts';
import { TICKS_PER_SECOND } from '../../../shared/core/time.ts';
import { rulingFields } from '../../../shared/game/rulebook/index.ts';
import type { World } from '../../../shared/game/world.ts';
import { statFields } from '../../../shared/gurps/sheet/sheet.ts';
import { foldName } from '../../../shared/gurps/sheet/traits.ts';
import { envelopeSchema } from '../../../shared/protocol/messages.ts';
import { SUBSTANCES } from '../../../shared/rules/limbo/substances.ts';
import { spellFields } from '../../../shared/rules/lorn/spells.ts';
import { ALL_COMMANDS } from '../../../shared/table/commands.ts';
import { verbOf } from '../../../shared/table/game-commands.ts';
import { commandIn } from './commands.ts';
import { checkFacts, checkTableFacts, factFields, tableFactFields, type Mismatch } from './facts.ts';
import { actorOf, castOf, duration, flag, listOf, number, pair, text, type Cast } from './fields.ts';
import { finder } from './names.ts';
import { answer, idOf, send, STRAINS, type Action } from './steps.ts';

const RESERVED_NAMES = new Set(['gm', 'time', 'destroyed', 'turn', 'order']);

const RULE_SET_NAMES = ['limbo', 'turning', 'lorn'] as const;

const creature = statFields.extend({
  name: text.pipe(statFields.shape.name),
  at: pair().default({ x: 0, y: 0 }),
  hidden: flag.default(false),
  player: flag.optional(),
});

const spell = spellFields
  .extend({
    name: text.pipe(spellFields.shape.name),
    time: duration.pipe(spellFields.shape.time),
    duration: duration.pipe(spellFields.shape.time).nullable().default(null),
  })
  // A cost to maintain with no duration is kept up by the minute.
  .transform((each) => ({ ...each, duration: each.duration ?? (each.maintain === null ? null : 60) }));

const outline = z.strictObject(
  {
    title: text.nullish(),
    seed: text.nullish(),
    audit: flag.default(false),
    from: text.optional(),
    rules: listOf(word(RULE_SET_NAMES)).default(['limbo']),
    rulings: rulingFields
      .extend({ raw: word(SUBSTANCES).nullable() })
      .partial()
      .nullish(),
    spells: list(spell, LIMITS.spells).nullish(),
    creatures: list(creature, LIMITS.creatures).nullish(),
    steps: z.array(z.record(z.string(), z.unknown(), 'must each be a map such as {wait: 1s}'), 'must be a list'),
  },
  'A scenario is a map with title, creatures and steps',
);

const checks = z
  .strictObject({
    dice: listOf(wholeNumber(1, 1000)),
    roll: z
      .strictObject({
        target: number,
        margin: number,
        result: word(['success', 'failure', 'critical success', 'critical failure']),
      })
      .partial(),
    refused: flag,
  })
  .partial();

const arrival = z.object({ sheet: z.object({ name: statFields.shape.name }) });

const tenths = wholeNumber(1, 1000);

const sending = envelopeSchema
  .omit({ command: true })
  .extend({ by: z.union([z.literal('gm'), id]), send: z.unknown() })
  .strict();

export type Checks = z.infer<typeof checks>;

export type Step = { line: number } & Checks & ({ expect(world: World): Mismatch[] } | Action);

export interface Scenario extends Pick<z.infer<typeof outline>, 'rulings' | 'spells' | 'audit' | 'from'> {
  title: string;
  seed: string;
  creatures: z.infer<typeof creature>[];
  steps: Step[];
}

type Path = PropertyKey[];

/** A YAML file that can say which line a value came from. */
class Source {
  readonly #lines = new LineCounter();
  readonly #document: Document;
  readonly value: unknown;

  constructor(yaml: string) {
    this.#document = parseDocument(yaml, { lineCounter: this.#lines, prettyErrors: false });
    const [error] = [...this.#document.errors, ...this.#document.warnings];
    if (error) throw new Failure(`line ${this.#lines.linePos(error.pos[0]).line}: ${error.message}.`);
    let aliases = 0;
    visit(this.#document, (_, node, path) => {
      const at = (isNode(node) ? node : isPair(node) && isNode(node.key) ? node.key : undefined)?.range?.[0] ?? 0;
      const refuse = (cause: string): never => {
        throw new Failure(`line ${this.#lines.linePos(at).line}: ${cause}`);
      };
      // zod passes over this one key in silence.
      if (isPair(node) && isScalar(node.key) && node.key.value === '__proto__') refuse('Unknown key "__proto__".');
      if (path.length > 2 * LIMITS.nesting) refuse(`A scenario nests at most ${LIMITS.nesting} deep.`);
      if (isAlias(node) && (++aliases > LIMITS.yamlAliases || path.includes(node.resolve(this.#document) ?? node)))
        refuse(`A scenario has at most ${LIMITS.yamlAliases} aliases, and none inside what it names.`);
    });
    try {
      this.value = this.#document.toJS();
    } catch (cause) {
      throw new Failure(`line 1: ${messageOf(cause)}.`);
    }
  }

  /** The line of as much of the path as exists. */
  lineOf(path: Path): number {
    let node: unknown = this.#document.contents;
    let offset = 0;
    for (const key of path) {
      const entry = isMap(node) && node.items.find((item) => isScalar(item.key) && String(item.key.value) === key);
      node = entry ? entry.value : isSeq(node) ? node.get(key, true) : undefined;
      const marker = entry ? entry.key : node;
      if (isScalar(marker) || isMap(marker) || isSeq(marker)) offset = marker.range?.[0] ?? offset;
    }
    return this.#lines.linePos(offset).line || 1;
  }

  invalid(path: Path, cause: string): Failure {
    return new Failure(`line ${this.lineOf(path)}: ${cause}`);
  }

  parse<T>(parser: z.ZodType<T>, value: unknown, path: Path): T {
    const parsed = parser.safeParse(value);
    if (parsed.success) return parsed.data;
    // A misspelt key also shows up as a missing one, and the misspelling is the cause.
    const { issues } = parsed.error;
    const issue = issues.reduce((first, each) =>
      each.code === 'unrecognized_keys' && first.code !== each.code ? each : first,
    );
    const fullPath = [...path, ...issue.path];
    if (issue.code === 'invalid_key') throw this.invalid(fullPath, `Unknown name "${String(fullPath.at(-1))}".`);
    const keys = issue.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : [];
    if (/^\d+$/.test(keys[0] ?? ''))
      throw this.invalid(
        fullPath,
        `A comma splits a number here, before "${keys[0]}". Inside { }, write a decimal with a point, or put it in quotes.`,
      );
    const found = this.#document.getIn(fullPath);
    const got = typeof found === 'string' && !issue.message.includes(found) ? ` Found "${found.slice(0, 60)}".` : '';
    throw this.invalid([...fullPath, ...keys], explain({ ...issue, path: fullPath }) + got);
  }
}

function readExpect(
  source: Source,
  step: Record<string, unknown>,
  path: Path,
  cast: Cast,
): (world: World) => Mismatch[] {
  const shape = z.strictObject({ expect: z.record(z.string(), z.unknown(), 'must be a map of facts') });
  const { time, destroyed, turn, order, ...creatures } = source.parse(shape, step, path).expect;
  const within = [...path, 'expect'];
  const table = source.parse(tableFactFields(cast), withoutUndefined({ time, destroyed, turn, order }), within);
  const facts = Object.entries(creatures).map(([name, value]) => {
    const known = cast.safeParse(name);
    if (!known.success) throw source.invalid([...within, name], `Unknown name or fact "${name}".`);
    return [known.data, source.parse(factFields(cast), value, [...within, name])] as const;
  });
  return (world) => [...checkTableFacts(world, table), ...facts.flatMap((each) => checkFacts(world, ...each))];
}

function readAction(source: Source, step: Record<string, unknown>, path: Path, cast: Cast): Action & Checks {
  const parse = <T>(parser: z.ZodType<T>): T => source.parse(parser, step, path);
  for (const key of ['wait', 'skip']) {
    if (!(key in step)) continue;
    const { [key]: length, ...rest } = step;
    const span = duration.pipe(number.max(LIMITS.skipSeconds, `must be at most ${LIMITS.skipSeconds / 3600}h`));
    const ticks = source.parse(span, length, [...path, key]) * TICKS_PER_SECOND;
    return { ...source.parse(checks, rest, path), endsOffers: true, act: (table) => table.pass(ticks, key === 'skip') };
  }
  if ('ticks' in step) {
    const { ticks } = parse(z.strictObject({ ticks: tenths }));
    return { act: (table) => table.pass(ticks) };
  }
  if ('pulses' in step) {
    const { pulses } = parse(z.strictObject({ pulses: tenths }));
    return { act: (table) => table.pulse(pulses) };
  }
  if ('send' in step) {
    const { by, send: command, ...terms } = parse(sending);
    return { mayBeRefused: true, act: (table) => send(table, by, { command, ...terms }) };
  }
  if ('strain' in step)
    return { act: STRAINS[parse(z.strictObject({ strain: word(['reload', 'disconnect', 'properties']) })).strain] };
  if (!('do' in step)) {
    throw source.invalid(
      path,
      `A step needs wait, skip, expect or do. Found ${Object.keys(step).join(', ') || 'nothing'}.`,
    );
  }
  const verb = typeof step.do === 'string' ? step.do : '';
  const head = checks.extend({ as: actorOf(cast), do: z.string() });
  if (verb === 'luck' || verb === 'answer') {
    const each = parse(
      verb === 'luck'
        ? head
        : head.extend({
            with: text.optional(),
            victims: listOf(cast).optional(),
            modifier: number.optional(),
            reason: text.optional(),
          }),
    );
    return { ...each, act: (table) => answer(table, each) };
  }
  const fields = ALL_COMMANDS.get(verb)?.schema.shape;
  if (!fields) throw source.invalid([...path, 'do'], `Unknown command ${JSON.stringify(step.do)}.`);
  // It is read now for its faults, and again when there are ids for its names.
  parse(commandIn(verb, cast, () => null, head.shape));
  const each = head.strip().parse('roll' in fields ? { ...step, roll: undefined } : step);
  return {
    ...each,
    // These go to another world, which has offers of its own.
    endsOffers: !['undo', 'redo', 'rewind', 'override'].includes(verb),
    act(table) {
      const { as: _as, ...command } = parse(commandIn(verb, cast, finder(table), head.shape));
      return send(table, idOf(table.world, each.as), { command });
    },
  };
}

/** Throws a Failure that names the line and the cause if the file is not a valid scenario. */
export function readScenario(yaml: string): Scenario {
  const source = new Source(yaml);
  const { rulings, rules, steps, ...rest } = source.parse(outline, source.value, []);
  const title = rest.title ?? 'Untitled';
  const seed = (rest.seed ?? title).normalize();
  const creatures = rest.creatures ?? [];
  const names = creatures.map(({ name }) => name);
  for (const [index, name] of names.entries()) {
    if (RESERVED_NAMES.has(name) || names.findIndex((other) => foldName(other) === foldName(name)) < index) {
      throw source.invalid(['creatures', index], `The name "${name}" is already taken.`);
    }
  }
  // Steps can bring in more, now or by a plan, and a copy or a namesake gets a number.
  const commands = steps.flatMap((step) => [step, step.command]);
  names.push(...commands.flatMap((each) => arrival.safeParse(each).data?.sheet.name ?? []));
  const cast = castOf(
    names,
    commands.some((each) => ['duplicate', 'spawn'].includes(verbOf(each))),
  );
  return {
    ...rest,
    title,
    seed,
    rulings: { ...Object.fromEntries(RULE_SET_NAMES.map((each) => [each, rules.includes(each)])), ...rulings },
    creatures,
    steps: steps.map((step, index) => {
      const path = ['steps', index];
      const line = source.lineOf(path);
      if ('expect' in step) return { line, expect: readExpect(source, step, path, cast) };
      return { line, ...readAction(source, step, path, cast) };
    }),
  };
}
