import type { BotView, Interest, Policy } from '../bots/policy.ts';
import type { Random } from '../core/random.ts';
import { secondOf, startOfSecond } from '../core/time.ts';
import { USE_LUCK } from '../gurps/dice/luck.ts';
import type { CreatureView } from '../protocol/view.ts';
import type { GameCommand } from './game.ts';

const INTERESTS: Record<Interest, (view: BotView, id: string, other: CreatureView) => boolean> = {
  everyone: (_view, _id, { native }) => !native,
  nobody: () => false,
  players: (_view, _id, { player }) => player,
  'players who hold': ({ holds }, id, { player }) => player && Object.values(holds).some(({ holder }) => holder === id),
  undead: (_view, _id, { undead }) => undead,
  'those near': () => true,
  'foes near': (_view, _id, { side }) => side === 'foe',
};

/** What a bot with a seat of its own sends in one game second: it answers its prompts, and ends its turns. */
export function commandsFrom(
  policy: Policy,
  view: BotView,
  tick: number,
  lastTick: number,
  random: Random,
): GameCommand[] {
  const { self, turns, prompts } = view;
  if (!self) return [];
  const inTurns = turns?.order.includes(self.id) ?? false;
  const waits = inTurns && (turns?.current !== self.id || turns.waiting !== null);
  const command =
    waits || self.conditions.includes('dead')
      ? null
      : policy({
          tick: startOfSecond(tick),
          elapsed: inTurns ? Infinity : Math.abs(secondOf(tick) - secondOf(lastTick)),
          outlook: () => self,
          next: () => self.next,
          sees: (interest) =>
            Object.entries(view.creatures).some(
              ([id, other]) => id !== self.id && INTERESTS[interest](view, id, other),
            ),
          view: () => view,
          random: () => random,
        });
  const answers = Object.values(prompts).map(({ id, kind, default: usual }): GameCommand => ({
    do: 'answer',
    prompt: id,
    option: kind === 'luck' ? USE_LUCK : usual,
  }));
  return [
    ...(command ? [command] : []),
    ...answers,
    ...(inTurns && !waits ? [{ do: 'endTurn', byOrders: true } as const] : []),
  ];
}
