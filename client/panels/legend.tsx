import type { JSX } from 'preact';
import { describeDose, MEDIA, SUBSTANCES, type Substance } from '../../shared/rules/limbo/substances.ts';
import { capital } from '../words.ts';
import { Swatch } from './parts.tsx';

function summary(substance: Substance): string {
  const { breath, harm, hazeYd, move } = MEDIA[substance];
  const parts = [
    harm && `${describeDose(harm.effect)} /${harm.everySeconds === 1 ? '' : `${harm.everySeconds} `}s`,
    breath !== 'anyone' && 'no air',
    hazeYd === 'blocked' && 'no sight',
    move !== 'full' && (move === 'swim' ? 'swim' : `${move} yd/s`),
  ];
  return parts.filter(Boolean).join(', ') || 'safe';
}

export function Legend(): JSX.Element {
  return (
    <>
      <button type="button" class="legend" popovertarget="legend" aria-label="Legend">
        {SUBSTANCES.map((substance) => (
          <span key={substance}>
            <Swatch of={substance} />
            {capital(substance)}
          </span>
        ))}
      </button>
      <div id="legend" popover="auto">
        <h2>What each substance does</h2>
        {SUBSTANCES.map((substance) => (
          <div key={substance} class="row">
            <Swatch of={substance} />
            <strong>{capital(substance)}</strong>
            <span>{summary(substance)}</span>
          </div>
        ))}
        <p class="faint">
          A ring is a hold: dashed while it is still being shaped. White stripes mark an area that rerolls within 5 s.
          The dark swirl is out of sight.
        </p>
      </div>
    </>
  );
}
