// Roll, then resolve. Between the two a roll can wait in the world for real dice, and then for Luck.
import type { Prompt } from '../../core/prompts.ts';
import { must } from '../../core/world.ts';
import { is, type Creature } from '../creature.ts';
import { declineLuck, hasLuck, KEEP_ROLL, spendLuck, USE_LUCK } from './luck.ts';
import { diceName } from './notation.ts';
import { creatureById, type Play, type Scene } from '../context.ts';
import { pose, question, type Answer, type Question } from '../prompts.ts';
import { line, recordFor, type Roll } from '../record.ts';
import { judged, rollDice, succeeded, targetOf, type SuccessRoll, type Test } from './roll.ts';
import { contestLead } from './success.ts';

const ROLL_FOR_ME = 'Roll for me';

/** What follows from one roll, or from those of a contest. Time may have passed, so it checks what it relies on. */
interface TrialRule<W extends Scene, Data> {
  /** Goes after "for" in a prompt, and is stored in saves. */
  id: string;
  /** Life, consciousness or a hold hangs on it. */
  vital?: true;
  /** Anyone that it is about, besides those who roll. */
  concerns?(data: Data): string;
  /** M3: whether one of the rolls went badly, if not by failing alone or by losing a Quick Contest. */
  isPoor?(rolls: SuccessRoll[], index: number): boolean;
  resolve(play: Play<W>, data: Data, first: SuccessRoll, ...others: SuccessRoll[]): void;
  /** What a rehearsal does in place of the rolls: whatever the first roller is hoping for. */
  rehearse?(play: Play<W>, data: Data, first: Test, ...others: Test[]): void;
}

export interface Trial<W extends Scene, Data = null> extends TrialRule<W, Data> {
  question: Question<W, Pending<Data>>;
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

export const rollsRealDice = ({ rulings }: Scene, { orders, player }: Creature): boolean =>
  orders.typesDice && (rulings.realDice || !player);
const typesDice = ({ world, typedDice }: Play, by: Creature): boolean =>
  typedDice.length === 0 && rollsRealDice(world, by);

interface Throw {
  by: Creature;
  count: number;
  sides?: number;
  label: string;
}

function askForDice<W extends Scene, Data>(
  play: Play<W>,
  asked: Question<W, Data>,
  data: Data,
  { by, count, sides = 6, label }: Throw,
  about: Creature[],
): void {
  recordFor(by)(play, 'B1', line`${by} picks up the dice.`);
  const text = `${by.sheet.name}: roll ${diceName(count, sides)} ${label}.`;
  pose(play, asked, data, {
    who: by,
    about,
    text,
    options: [ROLL_FOR_ME],
    default: ROLL_FOR_ME,
    dice: { count, sides },
  });
}

function takeTotal(play: Play, { option }: Answer): void {
  if (option !== ROLL_FOR_ME) play.typedDice.unshift(Number(option));
}

function isPoor([first, second]: SuccessRoll[], index: number): boolean {
  if (!first || !second) return first !== undefined && !succeeded(first);
  return contestLead(first.test, second.test) > 0 === (index === 1);
}

/** `answered` says that the next throw has been asked for already, and `atOnce` that none may be. */
function proceed<W extends Scene, Data>(
  play: Play<W>,
  rule: Trial<W, Data>,
  pending: Pending<Data>,
  { answered = false, atOnce = false },
): void {
  const { world } = play;
  const tests = pending.tests.map((test) => ({ ...test, by: creatureById(world, test.by) }));
  const other = world.creatures[rule.concerns?.(pending.data) ?? ''];
  const about = [...new Set([...tests.map(({ by }) => by), ...(other ? [other] : [])])];
  const rollsNow = (): SuccessRoll[] =>
    tests.map((test, index) => judged({ ...must(pending.thrown[index], 'a throw'), by: test.by }, test));

  /** False if it has to wait for real dice. */
  function throwInto(list: Thrown[], test: Test, purpose: string): boolean {
    if (!answered && !atOnce && typesDice(play, test.by)) {
      askForDice(
        play,
        rule.question,
        pending,
        { by: test.by, count: 3, label: `against ${test.label} ${targetOf(test)}, for ${purpose}` },
        about,
      );
      return false;
    }
    const { by: _by, ...thrown } = rollDice(play, test.by, 3, test.label);
    list.push(thrown);
    answered = false;
    return true;
  }

  for (const test of tests.slice(pending.thrown.length)) if (!throwInto(pending.thrown, test, rule.id)) return;

  const offered = (pending.offered ??= []);
  const mayUseLuck = ({ by }: Test, index: number): boolean =>
    !offered.includes(index) &&
    by.orders.luck !== 'never' &&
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
      recordFor(by)(play, 'M3', line`${by} rolls poorly for ${rule.id}, and may use Luck.`, rollsNow());
      if (by.orders.luck !== 'vital' || !rule.vital) {
        const text = `${by.sheet.name} rolled ${pending.thrown[index]?.total} against ${test.label} ${targetOf(test)}, for ${rule.id}.`;
        const seconds = world.rulings.luckSeconds;
        return pose(play, rule.question, pending, {
          who: by,
          about,
          kind: 'luck',
          ...(rule.vital && { vital: true }),
          text,
          options: [USE_LUCK, KEEP_ROLL],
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
    recordFor(by)(play, 'M3', line`${by} uses Luck, and keeps the best of three.`, extra);
    pending.thrown[index] = pending.lucky.reduce(
      (best, each) => (each.total < best.total ? each : best),
      must(pending.thrown[index], 'a throw'),
    );
    delete pending.lucky;
  }
  const [first, ...others] = rollsNow();
  if (first) rule.resolve(play, pending.data, first, ...others);
}

export function trial<W extends Scene, Data = null>(rule: TrialRule<W, Data>): Trial<W, Data> {
  const made: Trial<W, Data> = {
    ...rule,
    question: question<W, Pending<Data>>(rule.id, (play, pending, answer, { kind, who }) => {
      const owner = creatureById(play.world, who);
      const lucky = answer.option === USE_LUCK && hasLuck(play.world, owner);
      if (kind !== 'luck') takeTotal(play, answer);
      else if (lucky) {
        spendLuck(play.world, owner);
        pending.lucky = [];
      }
      proceed(play, made, pending, { answered: kind !== 'luck' });
      if (lucky && !hasLuck(play.world, owner)) declineLuck(play, owner);
    }),
  };
  return made;
}

/** `atOnce` rolls for everyone, where there is no time to ask for real dice. */
export function attempt<W extends Scene, Data>(
  play: Play<W>,
  rule: Trial<W, Data>,
  data: Data,
  tests: Test[],
  atOnce = false,
): void {
  if (play.rehearsal) return tests[0] && rule.rehearse?.(play, data, tests[0], ...tests.slice(1));
  proceed(play, rule, { tests: tests.map((test) => ({ ...test, by: test.by.id })), thrown: [], data }, { atOnce });
}

export const waiting = (world: Scene, creature: Creature, rule: { id: string }): Prompt[] =>
  world.prompts.filter(({ resume: { rule: id, about } }) => id === rule.id && about[0] === creature.id);

export const awaitsDice = (world: Scene, creature: Creature, rule: { id: string }): boolean =>
  waiting(world, creature, rule).some(({ kind, who }) => kind !== 'luck' || who !== creature.id);

/** A roll that a body makes again and again. It waits for real dice only in turns, and is not made while the last one waits. */
export function routine<W extends Scene, Data>(play: Play<W>, rule: Trial<W, Data>, data: Data, test: Test): void {
  if (waiting(play.world, test.by, rule).length === 0) attempt(play, rule, data, [test], play.world.turns === null);
}

/** Dice that are only added up, such as damage. Returns the function that throws them. */
export function throwing<W extends Scene, Data>(
  id: string,
  resolve: (play: Play<W>, data: Data, roll: Roll) => void,
): (play: Play<W>, data: Data, dice: Throw) => void {
  type Waiting = { data: Data; dice: Omit<Throw, 'by'> };
  const land = (play: Play<W>, by: Creature, { data, dice }: Waiting): void =>
    resolve(play, data, rollDice(play, by, dice.count, dice.label, dice.sides));
  const asked = question<W, Waiting>(id, (play, waits, answer, { who }) => {
    takeTotal(play, answer);
    land(play, creatureById(play.world, who), waits);
  });
  return (play, data, { by, ...dice }) => {
    if (play.rehearsal) return;
    if (typesDice(play, by)) askForDice(play, asked, { data, dice }, { by, ...dice, label: `for ${dice.label}` }, [by]);
    else land(play, by, { data, dice });
  };
}
