import { z } from 'zod';
import { gmCommand, refuse } from '../gurps/command.ts';
import { DAMAGE_TYPES } from '../gurps/damage.ts';
import { parseDice } from '../gurps/notation.ts';
import { announce } from '../gurps/record.ts';
import { amount, oneOf, wholeNumber } from '../protocol/fields.ts';
import { DEFAULT_RULINGS, SETTINGS, type Rulings } from '../rulebook.ts';
import { endHold } from '../rules/limbo/holds.ts';
import { setAdrift } from '../rules/limbo/islands.ts';
import { parseRawTable, RAW_TABLE, type RawTable } from '../rules/limbo/raw-table.ts';
import { beginEra, rawTableOf } from '../rules/limbo/rerolls.ts';
import type { LimboPlay, LimboWorld } from '../rules/limbo/state.ts';
import { BREATHS, SUBSTANCES, type Dose } from '../rules/limbo/substances.ts';

const settingFields = Object.fromEntries(
  SETTINGS.map(({ key, range }) => [key, range ? wholeNumber(...range) : z.boolean('must be true or false')]),
) as unknown as { [Key in Exclude<keyof Rulings, 'raw' | 'media'>]: z.ZodType<Rulings[Key], Rulings[Key]> };

/** Every ruling that is a number, a switch or a choice. */
export const rulingFields = z.strictObject({ ...settingFields, raw: oneOf(SUBSTANCES).nullable() });

function changeRulings(play: LimboPlay, changes: Partial<Rulings>): void {
  const { world } = play;
  const drifted = world.rulings.drift;
  Object.assign(world.rulings, Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined)));
  if (!world.rulings.limbo) for (const hold of world.limbo.holds.slice()) endHold(play, hold, 'quietly');
  if (world.rulings.drift === drifted) return;
  for (const island of Object.values(world.limbo.islands)) if (island.mooredTo === null) setAdrift(world, island);
}

const rulings = gmCommand({
  parse: rulingFields.partial(),
  check: (_world: LimboWorld, changes) =>
    Object.keys(changes).length > 0 ? undefined : refuse('Name a ruling to change.'),
  run(play, changes) {
    changeRulings(play, changes);
    for (const [key, value] of Object.entries(changes)) {
      const label = SETTINGS.find((setting) => setting.key === key)?.label ?? 'The whole raw plane';
      announce(
        play,
        'GM',
        `Ruling. ${label}: ${typeof value === 'boolean' ? (value ? 'yes' : 'no') : (value ?? 'by the table')}.`,
      );
    }
  },
});

const resetRulings = gmCommand({
  parse: z.strictObject({}),
  run(play: LimboPlay) {
    changeRulings(play, structuredClone(DEFAULT_RULINGS));
    if (rawTableOf(play.world).join() !== RAW_TABLE.join()) beginEra(play.world, { table: RAW_TABLE });
    announce(play, 'GM', 'Every ruling is back to its default.');
  },
});

/** A parser whose reader returns either a value or, as text, the cause of its refusal. */
const readWith = <T extends object | null>(read: (text: string) => T | string) =>
  z
    .string('must be text')
    .max(4000, 'must be at most 4000 characters')
    .transform((text, context): T => {
      const value = read(text);
      if (typeof value !== 'string') return value;
      context.addIssue({ code: 'custom', message: value });
      return z.NEVER;
    });

const rawTable = gmCommand({
  parse: z.strictObject({ rows: readWith<RawTable>(parseRawTable) }),
  run(play: LimboPlay, { rows }) {
    beginEra(play.world, { table: rows });
    announce(play, 'L1', 'The GM changes the raw table, for rerolls from now on.');
  },
});

/** Reads `1d-1 burning`, `1 corrosion`, `fatigue`, `cough` or nothing. */
function readDose(text: string): { effect: Dose } | null | string {
  const typed = text.trim().toLowerCase();
  if (typed === '' || typed === 'none') return null;
  if (typed === 'fatigue' || typed === 'cough') return { effect: typed };
  const type = DAMAGE_TYPES.find((each) => typed.endsWith(each));
  if (!type) return `Write harm as dice and one of ${DAMAGE_TYPES.join(', ')}; or as fatigue, cough or none.`;
  const notation = typed.slice(0, -type.length).trim();
  if (/^\d{1,4}$/.test(notation)) return { effect: { dice: 0, adds: Number(notation), type } };
  const dice = parseDice(notation);
  if (typeof dice === 'string') return dice;
  return dice.sides === 6 && dice.times === 1
    ? { effect: { dice: dice.count, adds: dice.adds, type } }
    : 'Harm takes plain six-sided dice, such as 2d-1.';
}

export const mediumFields = {
  breath: oneOf(BREATHS),
  hazeYd: z.union(
    [amount(0.1, 1000), z.enum(['clear', 'blocked'])],
    'must be yards from 0.1 to 1000, "clear" or "blocked"',
  ),
  move: z.union(
    [amount(0.01, 100), z.enum(['full', 'swim'])],
    'must be yards a second from 0.01 to 100, "full" or "swim"',
  ),
};

/** One row of L3. */
const medium = gmCommand({
  parse: z.strictObject({
    substance: oneOf(SUBSTANCES),
    ...mediumFields,
    harm: readWith(readDose),
    everySeconds: wholeNumber(1, 3600),
  }),
  check: (_world: LimboWorld, { substance }) =>
    substance === 'air' ? refuse('Air is always safe, since claiming and resting count on it.') : undefined,
  run(play, { substance, harm, everySeconds, ...row }) {
    const { rulings: current } = play.world;
    current.media = { ...current.media, [substance]: { ...row, harm: harm && { everySeconds, ...harm } } };
    announce(play, 'L3', `The GM changes what ${substance} does.`);
  },
});

export const rulingCommands = { rulings, resetRulings, rawTable, medium };
