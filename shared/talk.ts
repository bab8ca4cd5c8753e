// Chat, and rolls that no rule asked for.
import { z } from 'zod';
import type { LoggedRoll } from './core/log.ts';
import { stream, throwDie } from './core/random.ts';
import { openCommand, refuse, type Actor } from './gurps/command.ts';
import { parseDice, resultOf, type Dice } from './gurps/notation.ts';
import type { Play, Scene } from './gurps/play.ts';
import { announce } from './gurps/record.ts';
import { ImpossibleDice } from './gurps/roll.ts';
import { judge } from './gurps/success.ts';
import { oneLine } from './protocol/fields.ts';
import { LIMITS } from './protocol/limits.ts';

interface Request {
  dice: Dice;
  notation: string;
  target: number | null;
  secret: boolean;
}

/** Null for plain talk, and the cause for a slash command that cannot be read. */
function readRequest(text: string): Request | string | null {
  if (!text.startsWith('/')) return null;
  const [, name, rest = ''] = /^\/(r|roll|secret)(?:\s+(.*))?$/i.exec(text) ?? [];
  if (!name) return 'The chat commands are /roll and, for the GM, /secret. For example: /roll 3d vs 12.';
  const [, notation = '', target] = /^(.*?)(?:\s+vs\.?\s*(\d{1,3}))?$/i.exec(rest || '3d') ?? [];
  const dice = parseDice(notation);
  if (typeof dice === 'string') return dice;
  if (target && (dice.count !== 3 || dice.sides !== 6 || resultOf(dice, 1) !== 1))
    return 'Only plain 3d can be rolled against a target.';
  return { dice, notation, target: target ? Number(target) : null, secret: name.toLowerCase() === 'secret' };
}

const speaker = (world: Scene, actor: Actor): string | undefined =>
  actor.role === 'gm' ? 'The GM' : world.creatures[actor.creature ?? '']?.sheet.name;

function rollFor(play: Play, who: string, { dice, notation, target, secret }: Request): void {
  const { world } = play;
  // Keyed by the log's count, which an undo does not turn back, so that nobody can learn the next throw.
  const random = stream(world.secret, secret ? `talk/secret/${world.logged.secret}` : `talk/${world.logged.open}`);
  const typed = play.typedDice.shift();
  if (typed && (typed < dice.count || typed > dice.count * dice.sides))
    throw new ImpossibleDice(`${notation} cannot show ${typed}.`);
  const faces = typed ? [] : Array.from({ length: dice.count }, () => throwDie(random, dice.sides));
  const total = typed ?? faces.reduce((sum, face) => sum + face);
  const roll: LoggedRoll = {
    who,
    label: target === null ? notation : 'target',
    count: dice.count,
    faces,
    total,
    how: typed ? 'typed' : 'rolled',
  };
  if (target !== null)
    roll.test = { base: target, modifiers: [], target, margin: target - total, result: judge(total, target) };
  announce(play, 'Chat', `${who} rolls ${notation}: ${resultOf(dice, total)}.`, { rolls: [roll], secret });
}

export const say = openCommand({
  parse: z.strictObject({ text: oneLine(LIMITS.chatLength) }),
  check(world: Scene, { text }, actor) {
    const request = readRequest(text);
    if (speaker(world, actor) === undefined) return refuse('Pick a character first.');
    if (typeof request === 'string') return refuse(request);
    return request?.secret && actor.role !== 'gm' ? refuse('Only the GM can roll in secret.') : undefined;
  },
  run(play, { text }, actor) {
    const [who = '', request] = [speaker(play.world, actor), readRequest(text)];
    if (request && typeof request === 'object') rollFor(play, who, request);
    else announce(play, 'Chat', `${who} says: ${text}`);
  },
});
