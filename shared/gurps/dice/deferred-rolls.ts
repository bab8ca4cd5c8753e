// Roll, then resolve. Between the two a roll can wait in the world for real dice, and then for Luck.
import { must } from '../../core/collections.ts';
import type { Prompt } from '../../core/world.ts';
import type { PromptDefinition, RuleContext } from '../context.ts';
import { is, type Creature } from '../creature.ts';
import { openPrompt } from '../prompts.ts';
import { line, recordFor, type Roll } from '../record.ts';
import { creatureById, type BaseWorld } from '../world.ts';
import { declineLuck, hasLuck, KEEP_ROLL, spendLuck, USE_LUCK } from './luck.ts';
import { diceName } from './notation.ts';
import { judged, rollDice, succeeded, takeUp, targetOf, type SuccessRoll, type Test } from './roll.ts';
import { contestLead } from './success.ts';

const ROLL_FOR_ME = 'roll-for-me';

/** What follows from one roll, or from those of a contest. Time may have passed, so it checks what it relies on. */
interface SuccessRollRules<W extends BaseWorld, Data> {
  /** That of its prompts. */
  id: string;
  /** Goes after "for" in a prompt. */
  label: string;
  /** Life, consciousness or a hold hangs on it. */
  vital?: true;
  /** Anyone that it is about, besides those who roll. */
  concerns?(data: Data): string;
  /** M3: whether one of the rolls went badly, if not by failing alone or by losing a Quick Contest. */
  isPoor?(rolls: SuccessRoll[], index: number): boolean;
  resolve(context: RuleContext<W>, data: Data, first: SuccessRoll, ...others: SuccessRoll[]): void;
  /** What a rehearsal does in place of the rolls: whatever the first roller is hoping for. */
  rehearse?(context: RuleContext<W>, data: Data, first: Test, ...others: Test[]): void;
}

export interface SuccessRollDefinition<W extends BaseWorld, Data>
  extends SuccessRollRules<W, Data>, PromptDefinition<W, Pending<Data>> {}

export interface DiceRollDefinition<W extends BaseWorld, Data> extends PromptDefinition<W> {
  roll(context: RuleContext<W>, data: Data, dice: Throw): void;
}

type Thrown = Omit<Roll, 'by'>;

interface Pending<Data> {
  tests: (Omit<Test, 'by'> & { by: string })[];
  thrown: Thrown[];
  data: Data;
  /** The rolls that have had their offer of Luck, the latest last. */
  offered?: number[];
  /** The extra throws so far, while Luck is being used on the latest. */
  lucky?: Thrown[];
}

export const rollsRealDice = ({ rulings }: BaseWorld, { standingOrders: orders, player }: Creature): boolean =>
  orders.typesDice && (rulings.realDice || !player);
const typesDice = ({ world, typedDice }: RuleContext, by: Creature): boolean =>
  typedDice.length === 0 && rollsRealDice(world, by);

interface Throw {
  by: Creature;
  count: number;
  sides?: number;
  label: string;
}

function askForDice<W extends BaseWorld, Data>(
  context: RuleContext<W>,
  asked: PromptDefinition<W, Data>,
  data: Data,
  { by, count, sides = 6, label }: Throw,
  about: Creature[],
  takesModifier = false,
): void {
  recordFor(by)(context, 'B1', line.routine`${by} picks up the dice.`);
  const text = `${by.sheet.name}: roll ${diceName(count, sides)} ${label}.`;
  openPrompt(context, asked, data, {
    who: by,
    about,
    text,
    labels: { [ROLL_FOR_ME]: 'Roll for me' },
    default: ROLL_FOR_ME,
    dice: { count, sides },
    ...(takesModifier && { takesModifier }),
  });
}

function takeTotal(context: RuleContext, option: string): void {
  if (option !== ROLL_FOR_ME) context.typedDice.unshift(Number(option));
}

function isPoor([first, second]: SuccessRoll[], index: number): boolean {
  if (!first || !second) return first !== undefined && !succeeded(first);
  return contestLead(first.test, second.test) > 0 === (index === 1);
}

/** `answered` says that the next throw has been asked for already, and `atOnce` that none may be. */
function proceed<W extends BaseWorld, Data>(
  context: RuleContext<W>,
  rule: SuccessRollDefinition<W, Data>,
  pending: Pending<Data>,
  { answered = false, atOnce = false },
): void {
  const { world } = context;
  const tests = pending.tests.map((test) => ({ ...test, by: creatureById(world, test.by) }));
  const other = world.creatures[rule.concerns?.(pending.data) ?? ''];
  const about = [...new Set([...tests.map(({ by }) => by), ...(other ? [other] : [])])];
  const rollsNow = (): SuccessRoll[] =>
    tests.map((test, index) => judged({ ...must(pending.thrown[index], 'a throw'), by: test.by }, test));

  /** False if it has to wait for real dice. */
  function throwInto(list: Thrown[], test: Test, purpose: string): boolean {
    if (!answered && !atOnce && typesDice(context, test.by)) {
      askForDice(
        context,
        rule,
        pending,
        { by: test.by, count: 3, label: `against ${test.label} ${targetOf(test)}, for ${purpose}` },
        about,
        list === pending.thrown,
      );
      return false;
    }
    const { by: _by, ...thrown } = rollDice(context, test.by, 3, test.label);
    list.push(thrown);
    answered = false;
    return true;
  }

  for (const test of tests.slice(pending.thrown.length)) if (!throwInto(pending.thrown, test, rule.label)) return;

  const offered = (pending.offered ??= []);
  const mayUseLuck = ({ by }: Test, index: number): boolean =>
    !offered.includes(index) &&
    by.standingOrders.luck !== 'never' &&
    !is(by, 'dead') &&
    hasLuck(world, by) &&
    (rule.isPoor ?? isPoor)(rollsNow(), index);
  // One side's Luck can make the other's roll a poor one.
  for (;;) {
    const index = pending.lucky ? (offered.at(-1) ?? -1) : tests.findIndex(mayUseLuck);
    const test = tests[index];
    if (!test) break;
    const { by } = test;
    if (!pending.lucky) {
      offered.push(index);
      recordFor(by)(
        context,
        'M3',
        line`${by} ${tests.length > 1 ? 'is losing the contest' : 'rolls poorly'} for ${rule.label}, and may use Luck.`,
        rollsNow(),
      );
      if (by.standingOrders.luck !== 'vital' || !rule.vital) {
        const text = `${by.sheet.name} rolled ${pending.thrown[index]?.total} against ${test.label} ${targetOf(test)}, for ${rule.label}${tests.length > 1 ? ', and is losing the contest' : ''}.`;
        const seconds = world.rulings.luckSeconds;
        return openPrompt(context, rule, pending, {
          who: by,
          about,
          kind: 'luck',
          ...(rule.vital && { vital: true }),
          text,
          labels: { [USE_LUCK]: 'Use Luck', [KEEP_ROLL]: 'Keep the roll' },
          default: KEEP_ROLL,
          seconds,
        });
      }
      spendLuck(world, by);
      pending.lucky = [];
    }
    while (pending.lucky.length < 2)
      if (!throwInto(pending.lucky, test, `Luck (${pending.lucky.length + 1} of 2)`)) return;
    const extra = pending.lucky.map((thrown) => judged({ ...thrown, by }, test));
    recordFor(by)(context, 'M3', line`${by} uses Luck, and keeps the best of three.`, extra);
    pending.thrown[index] = pending.lucky.reduce(
      (best, each) => (each.total < best.total ? each : best),
      must(pending.thrown[index], 'a throw'),
    );
    delete pending.lucky;
  }
  const [first, ...others] = rollsNow();
  if (first) rule.resolve(context, pending.data, first, ...others);
}

/** A success roll, or those of a contest. Make it with `rollSuccess`. */
export function defineSuccessRoll<W extends BaseWorld, Data = null>(
  rule: SuccessRollRules<W, Data>,
): SuccessRollDefinition<W, Data> {
  const made: SuccessRollDefinition<W, Data> = {
    ...rule,
    take(context, pending, answer, { kind, who }) {
      const owner = creatureById(context.world, who);
      const lucky = answer.option === USE_LUCK && hasLuck(context.world, owner);
      if (answer.modifier) pending.tests[pending.thrown.length]?.modifiers.push(answer.modifier);
      if (kind !== 'luck') takeTotal(context, answer.option);
      else if (lucky) {
        spendLuck(context.world, owner);
        pending.lucky = [];
      }
      proceed(context, made, pending, { answered: kind !== 'luck' });
      if (lucky && !hasLuck(context.world, owner)) declineLuck(context, owner);
    },
  };
  return made;
}

/** `atOnce` rolls for everyone, where there is no time to ask for real dice. */
export function rollSuccess<W extends BaseWorld, Data>(
  context: RuleContext<W>,
  rule: SuccessRollDefinition<W, Data>,
  data: Data,
  tests: Test[],
  atOnce = false,
): void {
  if (context.rehearsal) return tests[0] && rule.rehearse?.(context, data, tests[0], ...tests.slice(1));
  proceed(
    context,
    rule,
    { tests: tests.map((test) => ({ ...takeUp(test), by: test.by.id })), thrown: [], data },
    { atOnce },
  );
}

export const promptsAbout = (world: BaseWorld, creature: Creature, rule: { id: string }): Prompt[] =>
  world.prompts.filter(({ resume: { rule: id, about } }) => id === rule.id && about[0] === creature.id);

export const awaitsDice = (world: BaseWorld, creature: Creature, rule: { id: string }): boolean =>
  promptsAbout(world, creature, rule).some(({ kind, who }) => kind !== 'luck' || who !== creature.id);

/** A roll that a body makes again and again. It waits for real dice only in turns, and is not made while the last one waits. */
export function rollRoutinely<W extends BaseWorld, Data>(
  context: RuleContext<W>,
  rule: SuccessRollDefinition<W, Data>,
  data: Data,
  test: Test,
): void {
  if (promptsAbout(context.world, test.by, rule).length === 0)
    rollSuccess(context, rule, data, [test], context.world.turns === null);
}

/** Dice that are only added up, such as damage. */
export function defineDiceRoll<W extends BaseWorld, Data>(
  id: string,
  resolve: (context: RuleContext<W>, data: Data, roll: Roll) => void,
): DiceRollDefinition<W, Data> {
  type Waiting = { data: Data; dice: Omit<Throw, 'by'> };
  const land = (context: RuleContext<W>, by: Creature, { data, dice }: Waiting): void =>
    resolve(context, data, rollDice(context, by, dice.count, dice.label, dice.sides));
  const prompt: PromptDefinition<W, Waiting> = {
    id,
    take(context, waits, { option }, { who }) {
      takeTotal(context, option);
      land(context, creatureById(context.world, who), waits);
    },
  };
  function roll(context: RuleContext<W>, data: Data, { by, ...dice }: Throw): void {
    if (context.rehearsal) return;
    if (typesDice(context, by))
      askForDice(context, prompt, { data, dice }, { by, ...dice, label: `for ${dice.label}` }, [by]);
    else land(context, by, { data, dice });
  }
  return { ...prompt, roll };
}
