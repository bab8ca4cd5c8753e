import { withoutUndefined } from '../../core/collections.ts';
import { someOf } from '../../core/words.ts';
import { gmCommand } from '../../gurps/command.ts';
import type { RuleQueries } from '../../gurps/context.ts';
import { announce } from '../../gurps/record.ts';
import { refuse, sharing } from '../../gurps/refusal.ts';
import { beginEra, rawTableOf } from '../../rules/limbo/raw/rerolls.ts';
import { RAW_TABLE } from '../../rules/limbo/raw/table.ts';
import { SUBSTANCES, summaryOf } from '../../rules/limbo/substances.ts';
import { rulingFields, SETTINGS } from '../rulebook/index.ts';
import { DEFAULT_RULINGS, type Rulings } from '../rulebook/rule.ts';
import { RULE_SETS, type GameContext, type World } from '../world.ts';

function changeRulings(context: GameContext, changes: Partial<Rulings>): void {
  const before = { ...context.world.rulings };
  Object.assign(context.world.rulings, withoutUndefined(changes));
  for (const rules of RULE_SETS) rules.onRulingsChanged?.(context, before);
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
    return sharing('ruling', changed, text);
  },
  run(context: GameContext) {
    // Which rule sets are in use is the table's choice of game, not a ruling.
    const { limbo, turning, lorn } = context.world.rulings;
    changeRulings(context, { ...structuredClone(DEFAULT_RULINGS), limbo, turning, lorn });
    if (hasOwnRawTable(context.world)) beginEra(context.world, { table: RAW_TABLE });
    announce(context, 'GM', 'Every ruling is back to its default.');
  },
});

export const rulingCommands = { rulings, resetRulings };
