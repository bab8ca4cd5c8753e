import type { JSX } from 'preact';
import { signed } from '../../shared/core/log.ts';
import { capital } from '../../shared/core/words.ts';
import type { DamageType } from '../../shared/gurps/body/damage.ts';
import { bodyOf, canStrike, mainLocation, RANDOM, type HasBody } from '../../shared/gurps/body/locations.ts';
import { Button } from '../ui/buttons.tsx';
import type { Binding } from '../ui/inputs.tsx';

interface Props extends Binding<string | undefined> {
  target: HasBody;
  /** Of the attack, if the game knows it. */
  type: DamageType | undefined;
}

const penaltyText = (penalty: number): string => (penalty === 0 ? '' : signed(penalty).replace('-', '−'));

/** A human's locations lie on a figure that faces the attacker. Any other body's are in rows. */
export function BodyFigure({ target, type, value, onChange }: Props): JSX.Element {
  const main = mainLocation(target).name;
  const choice = (name: string, penalty: number, disabled = false): JSX.Element => (
    <Button
      key={name}
      style={target.body ? undefined : { gridArea: name.replace(' ', '-') }}
      data-part={name}
      aria-label={`${capital(name)} ${penaltyText(penalty)}`.trim()}
      aria-pressed={name === (value ?? main)}
      disabled={disabled}
      run={() => onChange(name === main ? undefined : name)}
    >
      {target.body ? name : name.replace('right ', 'R ').replace('left ', 'L ')}
      <small>{penaltyText(penalty)}</small>
    </Button>
  );
  return (
    <div class="figure" data-human={!target.body || undefined} role="group" aria-label="Location">
      {bodyOf(target).map((each) =>
        choice(each.name, each.penalty, type && each.name !== main && !canStrike(each, type)),
      )}
      {choice(RANDOM, 0)}
    </div>
  );
}
