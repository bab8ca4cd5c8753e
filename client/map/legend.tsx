import type { JSX } from 'preact';
import { capital } from '../../shared/core/words.ts';
import { SUBSTANCES, summaryOf } from '../../shared/rules/limbo/substances.ts';
import { useSession } from '../session/context.ts';
import { Swatch } from '../ui/controls.ts';

export function Legend(): JSX.Element {
  const { view } = useSession();
  return (
    <div id="legend" popover="auto">
      <h2>What each substance does</h2>
      <button type="button" class="close" aria-label="Close the legend" popovertarget="legend">
        ×
      </button>
      {SUBSTANCES.map((substance) => (
        <div key={substance} class="row">
          <Swatch of={substance} />
          <strong>{capital(substance)}</strong>
          <span>{summaryOf(view.plane.rulings.media[substance])}</span>
        </div>
      ))}
      <p class="faint">
        A hold ends at a cliff or a ring, which is dashed while it is still being shaped. White stripes mark an area
        that is about to reroll. The dark swirl is out of sight.
      </p>
    </div>
  );
}
