import type { JSX } from 'preact';

/** Those that are null are left out. */
export function Stats({ values }: { values: Record<string, string | number | null> }): JSX.Element {
  return (
    <dl class="stats">
      {Object.entries(values).map(
        ([label, value]) =>
          value !== null && (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
