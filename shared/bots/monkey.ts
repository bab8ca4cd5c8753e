import { withoutUndefined } from '../core/collections.ts';
import { RANDOM } from '../gurps/body/locations.ts';
import { POSTURES } from '../gurps/combat/maneuvers.ts';
import { STYLES } from '../gurps/combat/styles.ts';
import { GROUNDS, SUBSTANCES } from '../rules/limbo/substances.ts';
import { FEATURE_NAMES } from '../rules/limbo/terrain/features.ts';
import { add, randomInDisc, scale, type Point } from '../space/vector.ts';
import { bearingsEvery } from './bearings.ts';
import type { Policy, RuleCommand } from './policy.ts';

const JUNK = [null, Number.NaN, Infinity, -1e300, '', '__proto__', 'x00000000000', [], { x: 'a' }, true];

/** Gives any command that a player could, and about one in five that no player should. */
export const monkey: Policy = (senses) => {
  const bearings = bearingsEvery(1, senses);
  if (!bearings) return null;
  const { view, self, at, others, holds } = bearings;
  const random = senses.random();
  const pick = <T>(list: readonly T[]): T | undefined => list[Math.floor(random() * list.length)];
  const near = (yards: number): Point => add(at, scale(randomInDisc(random), yards));
  const target = pick(others.slice(0, 4))?.id;
  const prompt = pick(Object.values(view.prompts));
  const anyway = true;
  const fill = { ground: pick(GROUNDS), medium: random() < 0.7 ? 'air' : pick(SUBSTANCES) };
  const spell = pick(Object.keys(self.sheet.spells));
  const commands: Record<string, unknown>[] = [
    { do: 'move', to: near(20) },
    { do: 'move', to: pick(others)?.at },
    { do: 'claim', radius: pick([3, 7, 15]), ...fill },
    { do: 'claim', radius: 7, against: pick(holds)?.id },
    { do: 'shape', ...fill },
    { do: 'shape', feature: pick(FEATURE_NAMES), at: near(8) },
    { do: 'shape', feature: 'wall', at: near(8), to: near(8) },
    { do: 'paint', ...fill, path: [near(8), near(8)], width: 2 },
    { do: 'takeBack' },
    { do: 'trick', target, effect: pick(['aid', 'hinder', 'slow']) },
    { do: 'consent', to: target },
    { do: 'travel', landmark: pick(Object.keys(view.landmarks)) },
    {
      do: 'orders',
      follow: pick([null, target]),
      foe: pick([null, target]),
      typesDice: random() < 0.2,
      luck: pick(['ask', 'vital']),
      defence: pick(['best', 'retreat']),
    },
    { do: 'attack', target, style: pick(STYLES), anyway },
    { do: 'attack', target, location: pick([RANDOM, 'neck', 'left leg']), deceptive: pick([0, 1]), anyway },
    { do: pick(['wait', 'stopWaiting', 'ready']) },
    { do: 'modify', modifier: pick([-2, 0, 1]) },
    { do: pick(['grapple', 'slam', 'pullIron', 'aim', 'evaluate', 'feint']), target, anyway },
    { do: pick(['doubleDefense', 'increasedDefense', 'breakFree', 'drawLey']), anyway },
    { do: 'posture', to: pick(POSTURES), anyway },
    { do: 'turn', control: random() < 0.3, choose: random() < 0.5, anyway },
    { do: 'bid', to: pick(['follow', 'stay', 'attack']) },
    { do: 'cast', spell, keep: pick(['always', 'safely']), anyway, ...pick([{}, { target }, { at: near(10) }]) },
    { do: 'maintain', working: pick(view.magic?.activeSpells ?? [])?.id, keep: pick(['end', 'no']) },
    { do: 'roll', against: 'IQ' },
    { do: pick(['lose', 'regain']), points: pick(['hp', 'fp']), amount: pick([1, 2, 3]) },
    { do: 'say', text: pick(['Ook', '/roll 3d vs 9']) },
    { do: pick(['release', 'stop', 'ask', 'moor', 'letGo', 'concentrate', 'cancelCasting', 'goHome', 'spendEdge']) },
    { do: pick(['spawn', 'injure', 'rulings', 'startTurns', 'dance']), who: self.id },
  ];
  const command: Record<string, unknown> =
    prompt && random() < 0.6
      ? { do: 'answer', prompt: prompt.id, option: pick([...prompt.options, '4']) }
      : withoutUndefined(pick(commands) ?? {});
  if (random() < 0.15) command[pick([...Object.keys(command), 'as']) ?? 'do'] = pick(JUNK);
  return command as RuleCommand;
};
