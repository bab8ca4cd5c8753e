// A roll that no rule asked for, and that nothing follows from.
import { line, record, type Line, type Roll } from '../record.ts';
import { defineSuccessRoll } from './deferred-rolls.ts';
import { succeeded, type SuccessRoll } from './roll.ts';

export const outcomeOf = (roll: SuccessRoll): [Line, Roll[]] => [
  line`${roll.by} ${succeeded(roll) ? 'makes' : 'fails'} a roll against ${roll.label}.`,
  [roll],
];

export const PLAIN_ROLL = defineSuccessRoll({
  id: 'plainRoll',
  label: 'a plain roll',
  resolve: (context, _: null, roll) => record(context, 'B1', ...outcomeOf(roll)),
});
