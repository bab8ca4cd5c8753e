// A sheet's HP and FP, and its player's own hand on them.
import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { LIMITS } from '../../shared/core/limits.ts';
import { POOLS, type Pool } from '../../shared/gurps/body/pools.ts';
import type { AnyCommand } from '../../shared/table/commands.ts';
import { useSession } from '../session/context.ts';
import { Button, Form, type FormValues } from '../ui/controls.ts';
import regainIcon from '~icons/lucide/heart-plus';
import loseIcon from '~icons/lucide/heart-minus';
import { Icon } from '../ui/icon.tsx';

function Marking({ pool }: { pool: Pool }): JSX.Element {
  const { view, self, send } = useSession();
  const typed = useSignal('1');
  const unit = pool.toUpperCase();
  const step = (by: number): void =>
    void (typed.value = String(Math.max(1, (Math.round(Number(typed.value)) || 0) + by)));

  function commandFrom(fields: FormValues): AnyCommand {
    const amount = fields.number('amount') ?? 1;
    const regains = fields.text('verb') === 'regain';
    // The GM's own commands reach the unconscious too.
    if (view.gm && pool === 'hp') return { do: regains ? 'heal' : 'injure', who: self.id, amount };
    return { do: regains ? 'regain' : 'lose', points: pool, amount };
  }
  return (
    <Form class="row marking" onSubmit={(fields) => send(commandFrom(fields))}>
      <Button aria-label="One less" data-repeats run={() => step(-1)}>
        −
      </Button>
      <input
        name="amount"
        type="number"
        inputMode="numeric"
        aria-label={`Amount of ${unit}`}
        required
        min={1}
        max={LIMITS.points}
        value={typed.value}
        onInput={({ currentTarget }) => (typed.value = currentTarget.value)}
      />
      <Button aria-label="One more" data-repeats run={() => step(1)}>
        +
      </Button>
      <button type="submit" class="danger" aria-label={`Lose ${unit}`}>
        <Icon of={loseIcon} /> Lose
      </button>
      <button type="submit" name="verb" value="regain" class="good" aria-label={`Regain ${unit}`}>
        <Icon of={regainIcon} /> Regain
      </button>
    </Form>
  );
}

/** A gauge of each, which opens its controls. */
export function Vitals(): JSX.Element {
  const { self } = useSession();
  const open = useSignal<Pool | null>(null);
  return (
    <>
      <div class="pools">
        {POOLS.map((pool) => {
          const left = self[pool];
          const full = self.sheet[pool];
          if (left === null || full === null) return null;
          return (
            <Button
              key={pool}
              class={pool}
              aria-expanded={open.value === pool}
              data-low={left < full / 3 || undefined}
              style={{ '--share': full > 0 ? Math.max(0, left / full) : 0 }}
              run={() => (open.value = open.value === pool ? null : pool)}
            >
              <small>{pool.toUpperCase()} ±</small>{' '}
              <span>
                <strong>{left}</strong>/{full}
              </span>
            </Button>
          );
        })}
      </div>
      {open.value && <Marking key={open.value} pool={open.value} />}
    </>
  );
}
