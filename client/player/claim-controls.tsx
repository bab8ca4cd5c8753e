// The controls for claiming. The action bar has those that are likely to be wanted, and the status tab the rest.
import releaseIcon from '~icons/lucide/hand';
import askIcon from '~icons/lucide/handshake';
import type { JSX } from 'preact';
import { sizeYards } from '../../shared/gurps/size.ts';
import { useSession } from '../session/context.ts';
import { Button, optionsOf, Select, Send } from '../ui/controls.ts';
import { holderName, yards } from '../ui/words.ts';
import { chosenRadius, claim, meantBy } from './claiming.ts';

export function Radius(): JSX.Element {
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

export function ClaimButton({ primary }: { primary?: boolean }): JSX.Element {
  const session = useSession();
  const { view, self } = session;
  const { kind, target, refusal, odds } = self.claim;
  const holder = holderName(view, view.holds[self.heldBy ?? '']);
  const roll = self.control.label === 'Chaos Shaping' ? 'skill' : self.control.label;
  const details = {
    claim: '',
    resize: '',
    join: ', with consent',
    contest: ` vs ${holder}${self.claim.refused ? ', who has refused you' : ''}`,
  };
  return (
    <Button class={`two-line ${primary ? 'primary' : ''}`} disabled={refusal !== null} run={() => claim(session)}>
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

export function AskButton(): JSX.Element {
  const { asked } = useSession().self.claim;
  return (
    <Send command={{ do: 'ask' }} class="tile" icon={askIcon} disabled={asked} aria-label="Ask for consent">
      {asked ? 'Asked' : 'Ask'}
    </Send>
  );
}

export const ReleaseButton = (): JSX.Element => (
  <Send command={{ do: 'release' }} class="tile" icon={releaseIcon}>
    Release
  </Send>
);
