// What a command would cost in things written down: entries on sheets, magic that is under way, and plans.
import { formatClock } from '../core/time.ts';
import { someOf } from '../core/words.ts';
import type { Cost } from '../gurps/command.ts';
import { creaturesOf } from '../gurps/play.ts';
import type { Sheet } from '../gurps/sheet.ts';
import { foldName } from '../gurps/traits.ts';
import { nameIn, sharing, type Rehearsal } from './stakes.ts';

function sheetCosts({ before, after, minds }: Rehearsal): Cost[] {
  const entriesOf = ({ traits, skills, spells, languages, attacks }: Sheet): string[] => [
    ...[traits, skills, spells, languages].flatMap((levels) => Object.keys(levels)),
    ...attacks.map(({ name }) => name),
  ];
  return creaturesOf(before).flatMap(({ id, sheet }) => {
    const next = after.creatures[id]?.sheet;
    const [had, has] = [entriesOf(sheet), next ? entriesOf(next) : undefined];
    if (!has || had.join() === has.join() || !minds(id)) return [];
    const kept = new Set(has.map(foldName));
    const lost = had.filter((name) => !kept.has(foldName(name)));
    return sharing(`sheet/${id}`, lost, () => `The sheet of ${sheet.name} would lose ${someOf(lost)}.`);
  });
}

function magicCosts({ before, after, minds }: Rehearsal): Cost[] {
  const castings = Object.entries(before.lorn.mages).flatMap(([id, { casting }]) =>
    casting && after.lorn.mages[id]?.casting?.sinceTick !== casting.sinceTick && minds(id)
      ? {
          id: `the casting/${id}`,
          text: `The ${casting.spell.name} that ${nameIn(before, id)} is casting would come to nothing.`,
        }
      : [],
  );
  const ended = before.lorn.workings.filter(
    ({ id, subject }) => !after.lorn.workings.some((each) => each.id === id) && minds(subject),
  );
  const names = (): string => someOf(ended.map(({ name, subject }) => `${name} on ${nameIn(before, subject)}`));
  return [
    ...castings,
    ...sharing(
      'magic',
      ended.map(({ id }) => id),
      () => `${names()} would end.`,
    ),
  ];
}

const planCosts = ({ before, after, gm }: Rehearsal): Cost[] =>
  (gm ? after.plans : [])
    .filter(({ id, trouble }) => trouble && before.plans.some((plan) => plan.id === id && !plan.trouble))
    .map(({ id, tick, label }) => ({
      id: `plan/${id}`,
      text: `The plan for ${formatClock(tick)} could no longer happen: ${label}.`,
    }));

export const recordCosts = (rehearsal: Rehearsal): Cost[] =>
  [sheetCosts, magicCosts, planCosts].flatMap((costs) => costs(rehearsal));
