// Buttons and notes that say beforehand what a command would come to.
import type { ComponentChildren, JSX } from 'preact';
import type { GameCommand } from '../../shared/game/game.ts';
import type { Preview } from '../../shared/gurps/refusal.ts';
import type { PageView } from '../../shared/protocol/messages.ts';
import { useSession } from '../session/context.ts';
import { Send } from './buttons.tsx';
import { percent } from './words.ts';

/** A warning is no bar, and on the clock neither is being too soon: the page then waits for the next second. */
export function refusalOf({ turns }: PageView, preview: Preview | undefined): string | undefined {
  const { reason, onlyAWarning, tooSoon } = preview?.refusal ?? {};
  return onlyAWarning || (tooSoon && !turns) ? undefined : reason;
}

/** `12 · 74%`, if there is a roll. */
export function describeOdds(preview: Preview | undefined): string | undefined {
  const { target, odds } = preview?.forecast ?? {};
  return target === undefined ? undefined : `${target}${odds === undefined ? '' : ` · ${percent(odds)}`}`;
}

interface ForecastButtonProps {
  command: GameCommand;
  preview: Preview | undefined;
  label: string;
  primary?: boolean;
  /** Shown where there is no roll to show. */
  detail?: string;
}

export function ForecastButton({ command, preview, label, primary, detail }: ForecastButtonProps): JSX.Element {
  const refusal = refusalOf(useSession().view, preview);
  const roll = describeOdds(preview) ?? detail;
  return (
    <Send command={command} class={`act ${primary ? 'primary' : ''}`} disabled={refusal !== undefined} title={refusal}>
      {label}
      {roll && <small>{roll}</small>}
    </Send>
  );
}

export function ForecastNotes({ preview }: { preview: Preview | undefined }): JSX.Element {
  const refusal = refusalOf(useSession().view, preview);
  return (
    <p class="faint notes">
      {preview?.forecast?.notes.join(' · ')} {refusal && <span class="warning">{refusal}</span>}
    </p>
  );
}

export function ForecastTable({ rows: [heading = [], ...rows] }: { rows: ComponentChildren[][] }): JSX.Element {
  return (
    <table>
      <thead>
        <tr>
          {heading.map((cell, index) => (
            <th key={index}>{cell}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, line) => (
          <tr key={line}>
            {row.map((cell, index) => (
              <td key={index}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
