import type { JSX } from 'preact';
import { colourOf } from '../scene/colours.ts';
import type { Session } from '../session.ts';
import { openSheet } from '../sheet-file.ts';
import { describeControl } from '../words.ts';
import { FileButton, type TableProps } from './parts.tsx';

export function NewCharacterButtons({ session, label }: { session: Session; label: string }): JSX.Element {
  return (
    <div class="row wrap">
      <button type="button" class="grow" onClick={() => (session.dialog.value = { kind: 'character' })}>
        {label}
      </button>
      <FileButton onFile={(file) => void openSheet(session, file)}>Open a GCS file</FileButton>
    </div>
  );
}

export function Picker({ session, screen }: TableProps): JSX.Element {
  const roster = Object.entries(screen.roster);
  return (
    <div class="panel">
      <h2>Who are you?</h2>
      {roster.map(([id, { name, control, dead }]) => (
        <button
          key={id}
          type="button"
          class="listed"
          disabled={id in screen.table.seated}
          onClick={() => void session.play(id)}
        >
          <span class="dot" style={{ background: colourOf(screen, id) }} />
          <span class="grow">
            <strong>{name}</strong>
            <small>{describeControl(control)}</small>
          </span>
          {id in screen.table.seated ? 'Taken' : dead ? 'Dead' : 'Play'}
        </button>
      ))}
      <NewCharacterButtons session={session} label="Make a character" />
      <p class="faint">
        You can also drop a GCS file on this page.
        {Object.keys(screen.table.seated).length > 0 &&
          ' Already playing on another device? Choose “Use another device” in its menu, or ask the GM to free your seat.'}
      </p>
    </div>
  );
}
