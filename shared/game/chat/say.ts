// Chat, and rolls that no rule asked for.
import { creatureId, oneLine } from '../../core/fields.ts';
import { LIMITS } from '../../core/limits.ts';
import { signed, spoken, type LoggedRoll } from '../../core/log.ts';
import { stream } from '../../core/random.ts';
import { GM_ONLY, openCommand, type Actor } from '../../gurps/command.ts';
import type { RuleContext, RuleQueries } from '../../gurps/context.ts';
import type { Creature } from '../../gurps/creature.ts';
import { freeModifier } from '../../gurps/dice/free-modifier.ts';
import { diceName, resultOf, type DiceSum } from '../../gurps/dice/notation.ts';
import { resultAgainst, throwDice, type Test } from '../../gurps/dice/roll.ts';
import { announce, whisper } from '../../gurps/record.ts';
import { accepted, refusalIn, refuse, type Refusal } from '../../gurps/refusal.ts';
import { foldName } from '../../gurps/sheet/traits.ts';
import { creaturesOf, type BaseWorld } from '../../gurps/world.ts';
import { rollablesOf, rollableTest } from '../builder/skills.ts';
import { lengthOfName, readChatRoll } from './chat-roll.ts';

interface Request {
  dice: DiceSum;
  /** What the log says is rolled, and what for. */
  what: string;
  remark: string;
  test?: Omit<Test, 'by'>;
  /** For the GM alone, and for its roller if that is a player. */
  secret: boolean;
}

const playedBy = (world: BaseWorld, actor: Actor): Creature | undefined =>
  actor.role === 'gm' ? undefined : world.creatures[actor.creature ?? ''];

const speaker = (world: BaseWorld, actor: Actor): string | undefined =>
  actor.role === 'gm' ? 'The GM' : playedBy(world, actor)?.sheet.name;

function readRequest(queries: RuleQueries, actor: Actor, text: string): Request | Refusal {
  const [, name, rest = ''] = /^\/(r|roll|secret|gmroll|gr)(?:\s+(.*))?$/i.exec(text) ?? [];
  if (!name)
    return refuse(
      'The chat commands are /roll, /gmroll for the GM alone, /w to whisper, and /me. For example: /roll 3d vs 12.',
    );
  const secret = !/^r/i.test(name);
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
  const { open, secret: secrets, whispered = 0 } = world.logged;
  const random = stream(
    world.secret,
    !secret ? `talk/${open}` : by ? `talk/whispered/${whispered}` : `talk/secret/${secrets}`,
  );
  let shown = 0;
  const rolls = dice.groups.map(({ count, sides, sign }): LoggedRoll => {
    const label = test?.label ?? (dice.groups.length > 1 ? `${sign < 0 ? '-' : ''}${diceName(count, sides)}` : what);
    const roll = { who, ...throwDice(random, label, count, sides, context.typedDice.shift()) };
    shown += sign * roll.total;
    return test ? { ...roll, test: resultAgainst(test, roll.total) } : roll;
  });
  const text = `${who} rolls ${what}${remark && ` ${remark}`}${secret && by ? ', for the GM' : ''}: ${resultOf(dice, shown)}.`;
  if (secret && by) whisper(context, text, [by], rolls);
  else announce(context, 'Chat', text, { rolls, secret, speaker: by });
}

const WHISPER = /^\/(?:w|whisper)(?:\s+|$)/i;
const EMOTE = /^\/me\s+/i;

/** `Mira hello` is for Mira, and `gm hello` for nobody else. A name may be cut to its first word, if only one starts so. */
function readWhisper(world: BaseWorld, typed: string): { to: Creature | null; words: string } | Refusal {
  const party = creaturesOf(world).filter(({ player, hidden }) => player && !hidden);
  const [first = ''] = typed.split(/[\s,:]/);
  const named = party
    .map((each) => ({ each, length: lengthOfName(typed, each.sheet.name) }))
    .toSorted((a, b) => b.length - a.length)[0];
  const [only, other] = party.filter(({ sheet }) => foldName(sheet.name).split(' ')[0] === foldName(first));
  const to = named?.length ? named.each : foldName(first) === 'gm' ? null : other ? undefined : only;
  const words = typed.slice(named?.length || first.length).replace(/^[\s,:]+/, '');
  return to === undefined || !words
    ? refuse('Whisper to one of the party or to the GM, as in /w gm I pocket the key.')
    : { to, words };
}

export const say = openCommand({
  about:
    'Says something to the table. /roll rolls dice, /gmroll does so for the GM alone, /w whispers to someone, and /me tells what is done.',
  label: 'Chat',
  undo: 'never',
  touches: 'log',
  repeats: true,
  rehearse: false,
  fields: {
    text: oneLine(LIMITS.chatLength).meta({
      examples: ['Hello', '/roll 3d vs 9', '/gmroll 2d', '/w gm Psst', '/me bows'],
    }),
    speaker: creatureId.optional().describe('for the GM to speak as'),
  },
  check(world: BaseWorld, { text, speaker: voice }, actor, queries) {
    if (speaker(world, actor) === undefined) return refuse('Pick a character first.');
    if (voice && (actor.role !== 'gm' || !world.creatures[voice]))
      return refuse(actor.role === 'gm' ? 'There is no such creature.' : GM_ONLY);
    if (WHISPER.test(text)) return refusalIn(readWhisper(world, text.replace(WHISPER, '')));
    return text.startsWith('/') && !EMOTE.test(text) ? refusalIn(readRequest(queries, actor, text)) : undefined;
  },
  run(context, { text, speaker: voice }, actor) {
    const { world } = context;
    const roller = playedBy(world, actor);
    const by = roller ?? world.creatures[voice ?? ''];
    const own = speaker(world, actor) ?? '';
    const who = roller || !by ? own : context.isKnown(by) ? by.sheet.name : 'A voice';
    if (WHISPER.test(text)) {
      const { to, words } = accepted(readWhisper(world, text.replace(WHISPER, '')));
      const readers = [roller, to].filter((each) => each !== undefined && each !== null);
      whisper(context, `${who} whispers to ${to?.sheet.name ?? 'the GM'}: ${words}`, readers);
    } else if (EMOTE.test(text)) announce(context, 'Chat', `* ${who} ${text.replace(EMOTE, '')}`, { speaker: by });
    else if (text.startsWith('/')) rollFor(context, own, roller, accepted(readRequest(context, actor, text)));
    else announce(context, 'Chat', spoken(who, text), { speaker: by });
  },
});
