import type { JSX } from 'preact';
import { capital } from '../../shared/core/words.ts';
import { OTHER_KEYS, SHORTCUTS } from './shortcuts.ts';

export function Keys(): JSX.Element {
  const rows = [
    ...OTHER_KEYS,
    ...SHORTCUTS.map(({ keys: [key = ''], does, gmOnly }) => [capital(key), gmOnly ? `${does} (GM)` : does]),
  ];
  return (
    <dl class="pairs keys">
      {rows.map(([keys, does]) => (
        <div key={keys}>
          <dt>{keys}</dt>
          <dd>{does}</dd>
        </div>
      ))}
    </dl>
  );
}
