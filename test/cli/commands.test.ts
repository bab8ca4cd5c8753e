import { expect, test } from 'vitest';
import { defaultOf, keyOf } from '../../server/cli/scenario/commands.ts';
import { formatDuration } from '../../shared/core/time.ts';
import { GAME_COMMANDS } from '../../shared/game/game.ts';
import { describeCommand } from '../../shared/protocol/commands.ts';
import { ALL_COMMANDS } from '../../shared/table/commands.ts';

/** For each tag: what the reference calls it, how a step writes it, and how a command carries it. */
const KINDS = {
  creature: ['a creature', 'Its name', 'Its id'],
  benched: ['a benched creature', 'Its name', 'Its id'],
  point: ['a point', '`[x, y]`, in yards east and north', '`{x, y}`'],
  duration: ['a duration', '`10s`, `10 min` or `1h30m`', 'Whole seconds'],
  hold: ['a hold', "Its holder's name", 'Its id'],
  island: ['an island', 'The name of a holder on it, or of a place', 'Its id'],
  landmark: ['a landmark', 'Its name', 'Its id'],
  door: ['a door', 'Its place among those of all places, from 1 for the oldest', 'Its id'],
  note: ['a note', 'Its title', 'Its id'],
  encounterTable: ['an encounter table', 'Its name', 'Its id'],
  pile: ['a pile', 'Its place, from 1 for the oldest', 'Its id'],
  activeSpell: ['a spell in force', 'Its name', 'Its id'],
  pocket: ['a pocket', 'Its place among those on the raw plane, from 1 for the oldest', 'Its id'],
  storm: ['a storm', 'Its place, from 1 for the oldest', 'Its id'],
  site: ['a site', 'Its place, from 1 for the oldest', 'Its id'],
  plan: ['a plan', 'Its place, from 1 for the soonest', 'Its id'],
  prompt: ['a prompt', 'It is not named. See [Steps](scenarios.md#steps)', 'Its id'],
  seat: ['a seat', 'The name of its first character', 'Its id'],
  checkpoint: ['a checkpoint', 'Its name, or `start` for as far back as undo goes', 'Its id'],
  roll: ['a roll', 'The number of the line of the log whose first roll it is', "Its `key` in the GM's log"],
  command: ['a command', 'Like a step, with `as` only for a creature', 'Like any other'],
  sheet: ['a sheet', 'A map of [these keys](#a-sheet)', 'The same'],
  spell: ['a spell', 'Its name', 'Its name'],
  attack: ['an attack', 'Its name', 'Its name'],
  location: ['a location', 'Its name', 'Its name'],
  item: ['an item', 'Its name', 'Its name'],
  thing: ['a thing', 'Its name', 'Its name'],
  adventure: [
    'an adventure',
    'Its `title` and `steps`, as in [its file](adventures.md#the-file)',
    'The same, or the hash of an upload',
  ],
  skill: ['an attribute or a skill', 'Its name', 'Its name'],
  picture: ['a picture', 'Its hash', 'Its hash'],
};

const code = (value) => `\`${typeof value === 'string' ? value.replaceAll('\n', '\\n') : JSON.stringify(value)}\``;
const figure = (value) => value.toLocaleString('en');
const either = (words) => new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(words);
const isMap = ({ tag, properties }) => !tag && properties !== undefined;

function kindOf(field) {
  const { tag, type, minimum, maximum, maxLength, maxItems, examples } = field;
  if (tag === 'duration')
    return maximum > 1e9
      ? 'a duration, since the game began'
      : `a duration from ${formatDuration(minimum)} to ${formatDuration(maximum)}`;
  if (tag) return KINDS[tag][0];
  if ('const' in field || field.enum) return either((field.enum ?? [field.const]).map(code));
  if (field.oneOf) return 'one of these maps';
  if (field.anyOf) return field.anyOf.map(explained).join(', or ');
  if (Array.isArray(type)) return type.map((each) => kindOf({ ...field, type: each })).join(', or ');
  const range = minimum === undefined ? '' : ` from ${figure(minimum)} to ${figure(maximum)}`;
  const length = maxLength ? ` of up to ${figure(maxLength)} characters` : '';
  return {
    null: () => '`null`',
    boolean: () => '`true` or `false`',
    integer: () => `a whole number${range}`,
    number: () => `a number${range}`,
    string: () => `text${length}${examples ? `, such as ${either(examples.map(code))}` : ''}`,
    array: () =>
      `a list${maxItems ? ` of up to ${figure(maxItems)}` : ''}, each ${kindOf(field.prefixItems?.[0] ?? field.items)}`,
    object: () => (field.properties ? 'a map' : `a map of names, each to ${kindOf(field.additionalProperties)}`),
  }[type]();
}

const explained = (field) => `${kindOf(field)}${field.description ? ` (${field.description})` : ''}`;

/** A line for each field, and under it those of any map that it holds. Only a command's own fields have a `verb`. */
function linesOf({ properties, required = [] }, verb) {
  return Object.entries(properties).flatMap(([name, field]) => {
    if (name === 'as') return [];
    const key = verb ? keyOf(verb, name) : name;
    const inSteps = verb && defaultOf(verb, name);
    const notes = [
      key !== name && `${code(key)} in a step`,
      'default' in field
        ? `default ${code(field.default === '' ? '""' : field.default)}`
        : !required.includes(name) && 'optional',
      inSteps !== undefined && inSteps !== field.default && `a step's default is ${code(inSteps)}`,
    ].filter(Boolean);
    const inner = [field, field.items ?? {}, ...(field.anyOf ?? [])].filter(isMap).flatMap((each) => linesOf(each));
    const variants = (field.oneOf ?? []).flatMap((each) =>
      linesOf(each).map((line, index) => (index ? `  ${line}` : line)),
    );
    return [
      `- ${code(name)}${notes.length > 0 ? ` (${notes.join('; ')})` : ''}: ${explained(field)}`,
      ...[...inner, ...variants].map((line) => `  ${line}`),
    ];
  });
}

const UNDO = { never: ' It is not a step for Undo.', paused: ' It is a step for Undo only while the clock is paused.' };
const COMMANDS = [...ALL_COMMANDS].map(([verb, info]) => ({ verb, undo: info.undo, ...describeCommand(verb, info) }));

const PARTS = [
  ["A creature's commands", 'creature', true, 'Its player gives these. So can the GM, with the creature as `as`.'],
  ["The GM's commands", 'gm', true, 'Only the GM gives these.'],
  ["Anyone's commands", 'anyone', true, 'The GM and any player give these, with a character or without.'],
  ["The GM's commands to the table", 'gm', false, 'Only the GM gives these. They cannot be planned for later.'],
  ["Anyone's commands to the table", 'anyone', false, "A bot's policy gives none of these."],
];

const INTRO = `# Commands

This is everything that a page, a [bot](bots.md) or a [scenario](scenarios.md#steps) can ask of a table. A watcher can ask
for nothing. This page is made from the commands themselves.

A scenario's step and a bot's command differ only in how they write some fields. These two are the same:

    { as: Ilse, do: cast, spell: Light, at: [2, 0], time: 1m }
    { do: 'cast', spell: 'Light', at: { x: 2, y: 0 }, seconds: 60, keep: 'always', anyway: true }

Lengths are in yards. With \`on\`, points are measured on that island, and drift with it. \`anyway\` passes a warning, such
as that a maneuver would end a hold.`;

test('docs/commands.md lists every command. Remake it with: npx vitest run cli/commands -u', async () => {
  const kinds = Object.values(KINDS).map(([kind, ...forms]) => `| ${[kind, ...forms].join(' | ')} |`);
  const parts = PARTS.flatMap(([title, by, ofGame, who]) => [
    `## ${title}`,
    who,
    ...COMMANDS.filter((each) => each.by === by && GAME_COMMANDS.has(each.verb) === ofGame)
      .toSorted((a, b) => a.verb.localeCompare(b.verb, 'en'))
      .flatMap(({ verb, about, undo, schema }) => [
        `### ${verb}`,
        about + (UNDO[undo] ?? ''),
        linesOf(schema, verb).join('\n'),
      ]),
  ]);
  const { sheet } = COMMANDS.find(({ verb }) => verb === 'spawn').schema.properties;
  const { imported: _imported, ...stats } = sheet.properties;
  const page = [
    INTRO,
    ['| A field that is | In a step | In a command |', '| --- | --- | --- |', ...kinds].join('\n'),
    ...parts,
    '## A sheet',
    'A name is enough. The rest is worked out as GURPS does.',
    linesOf({ ...sheet, properties: stats }).join('\n'),
  ];
  expect(parts.filter((each) => each.startsWith('### '))).toHaveLength(ALL_COMMANDS.size);
  await expect(`${page.filter(Boolean).join('\n\n')}\n`).toMatchFileSnapshot('../../docs/commands.md');
});
