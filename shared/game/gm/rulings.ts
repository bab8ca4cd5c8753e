import { z } from 'zod';
import { amount, duration, oneOf, readWith, wholeNumber, word } from '../../core/fields.ts';
import { someOf } from '../../core/words.ts';
import { valuesOf, withoutUndefined } from '../../core/world.ts';
import { parseDamage } from '../../gurps/body/damage.ts';
import { gmCommand } from '../../gurps/command.ts';
import { creatureById, type RuleContext, type RuleQueries } from '../../gurps/context.ts';
import { announce, line, record } from '../../gurps/record.ts';
import { refuse } from '../../gurps/refusal.ts';
import { endHold } from '../../rules/limbo/holds/holds.ts';
import { setAdrift } from '../../rules/limbo/holds/islands.ts';
import { beginEra, rawTableOf } from '../../rules/limbo/raw/rerolls.ts';
import { parseRawTable, RAW_TABLE, type RawTable } from '../../rules/limbo/raw/table.ts';
import type { LimboContext, LimboWorld } from '../../rules/limbo/state.ts';
import { BREATHS, SUBSTANCES, summaryOf, type Dose } from '../../rules/limbo/substances.ts';
import { reviewSwitch } from '../../rules/lorn/index.ts';
import { REGIONS } from '../../rules/lorn/tables.ts';
import { SETTINGS } from '../rulebook/index.ts';
import { DEFAULT_RULINGS, type Rulings } from '../rulebook/rule.ts';
import type { World } from '../world.ts';

const settingFields = Object.fromEntries(
  SETTINGS.map(({ key, range }) => [key, range ? wholeNumber(...range) : z.boolean('must be true or false')]),
) as unknown as { [Key in Exclude<keyof Rulings, 'raw' | 'media' | 'region'>]: z.ZodType<Rulings[Key], Rulings[Key]> };

/** Every ruling that is a number, a switch or a choice. */
export const rulingFields = z.strictObject({
  ...settingFields,
  raw: oneOf(SUBSTANCES).nullable(),
  region: word(REGIONS),
});

function changeRulings(context: RuleContext<World>, changes: Partial<Rulings>): void {
  const { world } = context;
  const drifted = world.rulings.drift;
  Object.assign(world.rulings, withoutUndefined(changes));
  for (const hold of world.rulings.limbo ? [] : world.limbo.holds.slice()) {
    record(context, 'GM', line`Without the Limbo rules, the hold of ${creatureById(world, hold.holder)} ends.`);
    endHold(context, hold, 'quietly');
  }
  reviewSwitch(context);
  if (world.rulings.drift === drifted) return;
  for (const island of valuesOf(world.limbo.islands)) if (island.mooredTo === null) setAdrift(world, island);
}

const rulings = gmCommand({
  about: 'Changes the rulings that it names.',

  fields: rulingFields.partial().shape,
  check: (_world: World, changes) => (Object.keys(changes).length > 0 ? undefined : refuse('Name a ruling to change.')),
  run(context, changes) {
    for (const [key, value] of Object.entries(changes)) {
      const label =
        SETTINGS.find((setting) => setting.key === key)?.label ??
        (key === 'raw' ? 'The whole raw plane' : 'The region');
      announce(
        context,
        'GM',
        `Ruling. ${label}: ${typeof value === 'boolean' ? (value ? 'yes' : 'no') : (value ?? 'by the table')}.`,
      );
    }
    changeRulings(context, changes);
  },
});

const hasOwnRawTable = (world: World): boolean => rawTableOf(world).join() !== RAW_TABLE.join();

const resetRulings = gmCommand({
  about: 'Puts every ruling back to its default.',

  costs({ world }: RuleQueries<World>) {
    const changed = [
      ...SETTINGS.filter(
        ({ key }) => !['limbo', 'turning', 'lorn'].includes(key) && world.rulings[key] !== DEFAULT_RULINGS[key],
      ).map(({ label }) => `“${label}”`),
      ...SUBSTANCES.filter(
        (each) => summaryOf(world.rulings.media[each]) !== summaryOf(DEFAULT_RULINGS.media[each]),
      ).map((each) => `what ${each} does`),
      ...(hasOwnRawTable(world) || world.rulings.raw ? ['the raw table'] : []),
    ];
    const text = `Your changes to ${someOf(changed, 4)} would be lost.`;
    return changed.map((each) => ({ id: `ruling/${each}`, text }));
  },
  run(context: RuleContext<World>) {
    // Which rule sets are in use is the table's choice of game, not a ruling.
    const { limbo, turning, lorn } = context.world.rulings;
    changeRulings(context, { ...structuredClone(DEFAULT_RULINGS), limbo, turning, lorn });
    if (hasOwnRawTable(context.world)) beginEra(context.world, { table: RAW_TABLE });
    announce(context, 'GM', 'Every ruling is back to its default.');
  },
});

const rawTable = gmCommand({
  about: 'Replaces the raw table, for rerolls from now on.',

  fields: { rows: readWith<RawTable>(parseRawTable) },
  run(context: LimboContext, { rows }) {
    beginEra(context.world, { table: rows });
    announce(context, 'L1', 'The GM changes the raw table, for rerolls from now on.');
  },
});

/** Reads `1d-1 burning`, `1 corrosion`, `fatigue`, `cough` or nothing. */
function readDose(text: string): { effect: Dose } | null | string {
  const typed = text.trim().toLowerCase();
  if (typed === '' || typed === 'none') return null;
  if (typed === 'fatigue' || typed === 'cough') return { effect: typed };
  const effect = parseDamage(typed);
  return typeof effect === 'string' ? `${effect} Harm can also be fatigue, cough or none.` : { effect };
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

const medium = gmCommand({
  about: 'Changes what a substance does to those in it.',

  fields: {
    substance: oneOf(SUBSTANCES),
    ...mediumFields,
    harm: readWith(readDose),
    everySeconds: duration(1, 3600),
  },
  check: (_world: LimboWorld, { substance }) =>
    substance === 'air' ? refuse('Air is always safe, since claiming and resting count on it.') : undefined,
  run(context, { substance, harm, everySeconds, ...row }) {
    const { rulings: current } = context.world;
    current.media = { ...current.media, [substance]: { ...row, harm: harm && { everySeconds, ...harm } } };
    announce(context, 'L3', `The GM changes what ${substance} does.`);
  },
});

export const rulingCommands = { rulings, resetRulings, rawTable, medium };
