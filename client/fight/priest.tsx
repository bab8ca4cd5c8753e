import type { JSX } from 'preact';
import { BIDS } from '../../shared/rules/turning/state.ts';
import { useSession } from '../session/context.ts';
import { usePreviews } from '../session/previews.ts';
import { ForecastButton, ForecastNotes, ForecastTable, Send } from '../ui/controls.ts';
import { aimOf } from './targets.ts';

const BID_LABELS = { follow: 'Follow me', stay: 'Stay', attack: 'Attack the target' };

export function Priest(): JSX.Element {
  const { view, choices, viewAt } = useSession();
  const turn = { do: 'turn', choose: true } as const;
  const [preview] = usePreviews(turn);
  const { target } = aimOf(choices, viewAt);
  const table = preview?.forecast?.table;
  return (
    <section class="stack snug" aria-label="Turning">
      <div class="row buttons stretch">
        <ForecastButton command={turn} preview={preview} label="Turn undead" primary />
        <ForecastButton command={{ ...turn, control: true }} preview={preview} label="Control undead" />
      </div>
      <ForecastNotes preview={preview} />
      {table && (
        <details>
          <summary>The odds of each row</summary>
          <ForecastTable rows={table} />
        </details>
      )}
      {Boolean(view.fight?.thralls) && (
        <fieldset class="row buttons">
          <legend>{view.fight?.thralls} under your control</legend>
          {BIDS.map((to) => (
            <Send key={to} command={{ do: 'bid', to, target: to === 'attack' ? target?.id : undefined }}>
              {BID_LABELS[to]}
            </Send>
          ))}
        </fieldset>
      )}
    </section>
  );
}
