// A roll at a glance, and in full.
import type { JSX } from 'preact';
import { describeTarget, signed, type LoggedRoll } from '../../shared/core/log.ts';
import { DialogButton, Die } from '../ui/controls.ts';
import { overrideDialog } from './override.tsx';

const isSuccess = ({ test }: LoggedRoll): boolean => test?.result.endsWith('success') ?? false;

/** `✓ success`, or with `brief` only the mark. */
export function Outcome({ roll, brief }: { roll: LoggedRoll; brief?: boolean }): JSX.Element | null {
  if (!roll.test) return null;
  const { result, margin } = roll.test;
  const by = margin === 0 || result.startsWith('critical') ? '' : ` by ${Math.abs(margin)}`;
  return (
    <span
      class={`outcome ${isSuccess(roll) ? 'good' : 'danger'}`}
      data-critical={result.startsWith('critical') || undefined}
    >
      {isSuccess(roll) ? '✓' : '✗'} {brief ? roll.total : result + by}
    </span>
  );
}

export function RollAtAGlance({ roll, named }: { roll: LoggedRoll; named: boolean }): JSX.Element {
  const { who, label, faces, sides, total, how, test } = roll;
  return (
    <span class="roll">
      {named && <span>{who} </span>}
      {faces.length > 0 && (
        <span class="dice" role="img" aria-label={`Dice: ${faces.join(', ')}.`}>
          {faces.map((face, index) => (
            <Die key={index} face={face} sides={sides} index={index} />
          ))}
        </span>
      )}
      {how !== 'rolled' && <span class="how">{how}</span>}
      <span>
        {' '}
        <strong>{total}</strong> {test ? `vs ${test.target} ` : `for ${label} `}
      </span>
      <Outcome roll={roll} />
    </span>
  );
}

/** Its sum, and for the GM the way to overrule it. */
export function RollInFull({ roll, struck }: { roll: LoggedRoll; struck: boolean }): JSX.Element {
  const { who, label, faces, total, how, key, test } = roll;
  return (
    <div class="row">
      <span class="grow">
        {who}: {faces.length > 1 ? `${faces.join('+')} = ${total}` : `${total}, ${how},`}{' '}
        {test ? `against ${describeTarget(label, test)}, margin ${signed(test.margin)}` : `for ${label}`}
        {test && !isSuccess(roll) && test.margin >= 0 && ` (${total} always fails)`}.{' '}
      </span>
      {key && !struck && (
        <DialogButton aria-label={`Override ${who}’s ${total}`} dialog={overrideDialog(roll)}>
          Override
        </DialogButton>
      )}
    </div>
  );
}
