// B13: Wait, which holds a turn to be taken between any two others.
import { must, withId } from '../../core/collections.ts';
import { creatureCommand } from '../command.ts';
import type { PromptDefinition, RuleContext } from '../context.ts';
import type { Creature } from '../creature.ts';
import { openPrompt } from '../prompts.ts';
import { line, record } from '../record.ts';
import { refuse } from '../refusal.ts';
import { creatureById, type BaseWorld, type Turns } from '../world.ts';
import { putTurnBack } from './own-turn.ts';
import { checkAble } from './seconds.ts';
import { takesTurns } from './turns.ts';

const heldBy = ({ turns }: BaseWorld, { id }: Creature): Turns['held'][number] | undefined =>
  withId(turns?.held ?? [], id);

export const isWaiting = (world: BaseWorld, creature: Creature): boolean => heldBy(world, creature) !== undefined;

const hasBegun = ({ spent, movedYd }: Creature): boolean => spent.includes('maneuver') || movedYd > 0;

/** It goes before the current creature if that has yet to do anything, and otherwise straight after it. */
function goNext({ world }: RuleContext, waiter: Creature): void {
  const { turns } = world;
  const held = heldBy(world, waiter);
  if (!turns || !held) return;
  held.next = true;
  const current = world.creatures[turns.current ?? ''];
  if (!current || turns.passing || turns.late || turns.done.includes(current.id) || hasBegun(current)) return;
  putTurnBack(current, world.tick);
  turns.current = null;
}

const ACT_NOW = 'act-now';
const KEEP_WAITING = 'keep-waiting';
const CHOICES = { labels: { [ACT_NOW]: 'Act first', [KEEP_WAITING]: 'Keep waiting' }, default: KEEP_WAITING };

export const HELD_TURN: PromptDefinition<BaseWorld, null> = {
  id: 'takingHeldTurn',
  take(context, _, { option }, { who }) {
    if (option === ACT_NOW) goNext(context, creatureById(context.world, who));
  },
  reword: ({ world }, _, { who, text }) =>
    heldBy(world, creatureById(world, who))?.next === false ? { text, ...CHOICES } : null,
};

/** One who acts by itself leaves no pause in which to speak up, so those who wait are asked first. */
export function askWaiters(context: RuleContext, turns: Turns, goer: Creature): void {
  turns.asked = true;
  for (const { id } of turns.held) {
    const who = creatureById(context.world, id);
    if (!context.knowsOf(who, goer)) continue;
    openPrompt(context, HELD_TURN, null, {
      who,
      about: [goer],
      text: `${goer.sheet.name} is about to act, and ${who.sheet.name} holds a turn.`,
      ...CHOICES,
    });
  }
}

const wait = creatureCommand({
  about: 'Holds the turn, to be taken between any two others, until the creature’s next.',
  rehearse: false,
  plan: false,
  check(world: BaseWorld, _, by) {
    if (!takesTurns(world, by)) return refuse('Wait is for a fight in turns.');
    if (world.turns?.late) return refuse(`${by.sheet.name} has held this turn already.`);
    return checkAble(by) ?? (hasBegun(by) ? refuse(`${by.sheet.name} has begun this turn already.`) : undefined);
  },
  run(context, _, by) {
    const turns = must(context.world.turns, 'the turn order');
    turns.held.push({ id: by.id, round: turns.round, next: false });
    turns.done.push(by.id);
    turns.current = null;
    record(context, 'B13', line`${by} waits.`);
  },
});

const stopWaiting = creatureCommand({
  about: 'Takes a held turn: now if the current creature has yet to act, and otherwise next.',
  label: 'Take the held turn',
  rehearse: false,
  plan: false,
  free: true,
  check: (world: BaseWorld, _, by) =>
    heldBy(world, by)?.next === false ? undefined : refuse(`${by.sheet.name} is not waiting.`),
  run: (context, _, by) => goNext(context, by),
});

export const waitingCommands = { wait, stopWaiting };
