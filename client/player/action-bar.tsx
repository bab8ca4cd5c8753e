import type { JSX } from 'preact';
import { sizeYards } from '../../shared/gurps/size.ts';
import { useSession } from '../session/context.ts';
import { Face } from '../ui/face.tsx';
import { Button, optionsOf, Select, Send } from '../ui/controls.ts';
import { holderName, yards } from '../ui/words.ts';
import { chosenRadius, claim, meantBy } from './claiming.ts';

function Radius(): JSX.Element {
  const session = useSession();
  const { self } = session;
  const chosen = chosenRadius(session);
  const sizes = Array.from({ length: 54 }, (_, index) => sizeYards(index - 2));
  const radii = [...new Set([...sizes, chosen])]
    .filter((radius) => radius <= self.control.radiusYd)
    .toSorted((a, b) => b - a);
  function choose(radius: number): void {
    if (self.claim.kind === 'resize') void session.send({ do: 'claim', radius, meant: meantBy(self) });
    session.choices.radius.value = self.claim.kind === 'resize' ? null : radius;
  }
  return <Select label="Radius" options={optionsOf(radii, yards)} value={chosen} onChange={choose} />;
}

function MainButton(): JSX.Element {
  const session = useSession();
  const { view, self } = session;
  const { kind, target, refusal, odds } = self.claim;
  if (kind === 'resize') {
    return (
      <Button class="primary grow two-line" run={() => session.openTab('shape')}>
        <strong>Shape</strong>
        <small>This ground is yours</small>
      </Button>
    );
  }
  const holder = holderName(view, view.holds[self.heldBy ?? '']);
  const roll = self.control.label === 'Chaos Shaping' ? 'skill' : self.control.label;
  const details = {
    claim: '',
    join: ', with consent',
    contest: ` vs ${holder}${self.claim.refused ? ', who has refused you' : ''}`,
  };
  return (
    <Button
      class={`grow two-line ${view.turns && kind !== 'claim' ? '' : 'primary'}`}
      disabled={refusal !== null}
      run={() => claim(session)}
    >
      <strong>
        {kind === 'contest' ? 'Contest' : 'Claim'}
        {odds !== null && !refusal && <span class="odds"> {(odds * 100).toFixed(1)}%</span>}
      </strong>
      <small>
        {refusal ??
          `Roll ${roll} ${self.control.score}${target < self.control.score ? target - self.control.score : ''}${details[kind]}`}
      </small>
    </Button>
  );
}

/** Who is being played, and what they can do right now. It stays in reach whichever tab is open. */
export function ActionBar(): JSX.Element {
  const { view, self } = useSession();
  const { sheet, hold } = self;
  return (
    <section class="actions" aria-label="Actions">
      <div class="row">
        <Face of={self.id} />
        <h2 class="grow">{sheet.name}</h2>
        {self.goal && <span class="faint">On the move</span>}
        <span class={self.hp < sheet.hp ? 'danger' : 'faint'}>
          HP {self.hp}/{sheet.hp}
          {Boolean(view.magic?.pain) && `, pain ${view.magic?.pain}`}
        </span>
        {self.fp !== null && (
          <span class={self.fp < (sheet.fp ?? 0) ? 'warning' : 'faint'}>
            FP {self.fp}/{sheet.fp}
          </span>
        )}
      </div>
      <div class="row stretch">
        <MainButton />
        <Radius />
        {self.claim.kind === 'contest' && (
          <Send command={{ do: 'ask' }} disabled={self.claim.asked} aria-label="Ask for consent">
            {self.claim.asked ? 'Asked' : 'Ask'}
          </Send>
        )}
        {hold && <Send command={{ do: 'release' }}>Release</Send>}
      </div>
    </section>
  );
}
