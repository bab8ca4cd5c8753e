import type { ComponentChildren, ComponentProps, JSX } from 'preact';

/** Names, each with its value. Those that are null are left out. */
export function Pairs({
  values,
  ...rest
}: ComponentProps<'dl'> & { values: Record<string, ComponentChildren> }): JSX.Element {
  return (
    <dl class="stats" {...rest}>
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

/** A thing in a list, with any remark on it, and its buttons at the end. */
export function ListRow({
  text,
  note,
  children,
}: {
  text?: ComponentChildren;
  note?: ComponentChildren;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <div class="row">
      <span class="grow">
        {text} <span class="faint">{note}</span>
      </span>
      {children}
    </div>
  );
}
