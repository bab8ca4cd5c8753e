// What a command would cost in things written down: entries on sheets, magic that is under way, and plans.
import { someOf } from '../../core/words.ts';
import { sharing, type Cost } from '../../gurps/refusal.ts';
import type { Sheet } from '../../gurps/sheet/sheet.ts';
import { foldName } from '../../gurps/sheet/traits.ts';
import { creaturesOf } from '../../gurps/world.ts';
import { dueWords } from '../gm/plans.ts';
import { RULE_SETS, type World } from '../world.ts';
import type { Asker } from './asker.ts';

function sheetCosts({ now, minds }: Asker, after: World): Cost[] {
  const entriesOf = ({ traits, skills, spells, languages, attacks }: Sheet): string[] => [
    ...[traits, skills, spells, languages].flatMap((levels) => Object.keys(levels)),
    ...attacks.map(({ name }) => name),
  ];
  return creaturesOf(after).flatMap(({ id, sheet: next }) => {
    const sheet = now.creatures[id]?.sheet;
    if (!sheet || sheet === next || !minds(id)) return [];
    const kept = new Set(entriesOf(next).map(foldName));
    const lost = entriesOf(sheet).filter((name) => !kept.has(foldName(name)));
    return sharing(`sheet/${id}`, lost, `The sheet of ${sheet.name} would lose ${someOf(lost)}.`);
  });
}

const planCosts = ({ now, gm }: Asker, after: World): Cost[] =>
  (gm ? after.plans : [])
    .filter(({ id, trouble }) => trouble && now.plans.some((plan) => plan.id === id && !plan.trouble))
    .map((plan) => ({
      id: `plan/${plan.id}`,
      text: `The plan ${dueWords(plan)} could no longer happen: ${plan.label}.`,
    }));

export const recordCosts = (asker: Asker, after: World): Cost[] => [
  ...sheetCosts(asker, after),
  ...RULE_SETS.flatMap((rules) => rules.costs?.(asker.now, after, asker.minds) ?? []),
  ...planCosts(asker, after),
];
