// Chat, and rolls that no rule asked for.
import { oneLine } from '../../core/fields.ts';
import { LIMITS } from '../../core/limits.ts';
import { signed, spoken, type LoggedRoll } from '../../core/log.ts';
import { stream } from '../../core/random.ts';
import { openCommand, type Actor } from '../../gurps/command.ts';
import type { RuleContext, RuleQueries } from '../../gurps/context.ts';
import type { Creature } from '../../gurps/creature.ts';
import { freeModifier } from '../../gurps/dice/free-modifier.ts';
import { diceName, resultOf, type DiceSum } from '../../gurps/dice/notation.ts';
import { resultAgainst, throwDice, type Test } from '../../gurps/dice/roll.ts';
import { announce } from '../../gurps/record.ts';
import { accepted, refusalIn, refuse, type Refusal } from '../../gurps/refusal.ts';
import type { BaseWorld } from '../../gurps/world.ts';
import { rollablesOf, rollableTest } from '../builder/skills.ts';
import { readChatRoll } from './chat-roll.ts';

interface Request {
  dice: DiceSum;
  /** What the log says is rolled, and what for. */
  what: string;
  remark: string;
  test?: Omit<Test, 'by'>;
  secret: boolean;
}

const playedBy = (world: BaseWorld, actor: Actor): Creature | undefined =>
  actor.role === 'gm' ? undefined : world.creatures[actor.creature ?? ''];

const speaker = (world: BaseWorld, actor: Actor): string | undefined =>
  actor.role === 'gm' ? 'The GM' : playedBy(world, actor)?.sheet.name;

function readRequest(queries: RuleQueries, actor: Actor, text: string): Request | Refusal {
  const [, name, rest = ''] = /^\/(r|roll|secret)(?:\s+(.*))?$/i.exec(text) ?? [];
  if (!name) return refuse('The chat commands are /roll and, for the GM, /secret. For example: /roll 3d vs 12.');
  const secret = name.toLowerCase() === 'secret';
  if (secret && actor.role !== 'gm') return refuse('Only the GM can roll in secret.');
  const by = playedBy(queries.world, actor);
  const roll = readChatRoll(rest || '3d', by ? rollablesOf(by.sheet) : []);
  if (typeof roll === 'string') return refuse(roll);
  const { dice, notation, against, modifier, remark } = roll;
  const request = { dice, what: notation, remark, secret };
  if (typeof against === 'number')
    return {
      ...request,
      test: { label: 'target', base: against, modifiers: [freeModifier({ modifier })] },
    };
  if (!against || !by) return request;
  const test = rollableTest(queries, by, against, freeModifier({ modifier }));
  return 'reason' in test ? test : { ...request, what: `${against.label}${modifier ? signed(modifier) : ''}`, test };
}

function rollFor(
  context: RuleContext,
  who: string,
  by: Creature | undefined,
  { dice, what, remark, test, secret }: Request,
): void {
  const { world } = context;
  // Keyed by the log's count, which an undo does not turn back, so that nobody can learn the next throw.
  const random = stream(world.secret, secret ? `talk/secret/${world.logged.secret}` : `talk/${world.logged.open}`);
  let shown = 0;
  const rolls = dice.groups.map(({ count, sides, sign }): LoggedRoll => {
    const label = test?.label ?? (dice.groups.length > 1 ? `${sign < 0 ? '-' : ''}${diceName(count, sides)}` : what);
    const roll = { who, ...throwDice(random, label, count, sides, context.typedDice.shift()) };
    shown += sign * roll.total;
    return test ? { ...roll, test: resultAgainst(test, roll.total) } : roll;
  });
  announce(context, 'Chat', `${who} rolls ${what}${remark && ` ${remark}`}: ${resultOf(dice, shown)}.`, {
    rolls,
    secret,
    speaker: by,
  });
}

export const say = openCommand({
  about: 'Says something to the table, or with /roll rolls dice.',
  label: 'Chat',
  undo: 'never',
  touches: 'log',
  repeats: true,
  rehearse: false,
  fields: { text: oneLine(LIMITS.chatLength).meta({ examples: ['Hello', '/roll 3d vs 9'] }) },
  check(world: BaseWorld, { text }, actor, queries) {
    if (speaker(world, actor) === undefined) return refuse('Pick a character first.');
    return text.startsWith('/') ? refusalIn(readRequest(queries, actor, text)) : undefined;
  },
  run(context, { text }, actor) {
    const who = speaker(context.world, actor) ?? '';
    const by = playedBy(context.world, actor);
    if (text.startsWith('/')) rollFor(context, who, by, accepted(readRequest(context, actor, text)));
    else announce(context, 'Chat', spoken(who, text), { speaker: by });
  },
});
