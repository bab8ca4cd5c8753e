/** Sections that are each null or a record of JSON values. */
type Sections<T> = { [Name in keyof T]: object | null };

export type Patch = Record<string, { set: Record<string, unknown>; drop: string[] } | null>;

/** What one viewer was last sent, as JSON text by section and key. */
export type Sent = Map<string, Map<string, string> | null>;

/** The changes since `sent`, which is brought up to date. */
export function diff<T extends Sections<T>>(sent: Sent, next: T): Patch {
  const patch: Patch = {};
  for (const [name, section] of Object.entries<object | null>(next)) {
    const before = sent.get(name);
    if (section === null) {
      if (before !== null) patch[name] = null;
      sent.set(name, null);
      continue;
    }
    const entries = Object.entries(section);
    const after = new Map(entries.map(([key, value]) => [key, JSON.stringify(value)]));
    const changed = entries.filter(([key]) => before?.get(key) !== after.get(key));
    const drop = [...(before?.keys() ?? [])].filter((key) => !after.has(key));
    if (!before || changed.length > 0 || drop.length > 0) patch[name] = { set: Object.fromEntries(changed), drop };
    sent.set(name, after);
  }
  return patch;
}

/** A new value that shares whatever the patch left alone. The first patch of a connection applies to null. */
export function patched<T extends Sections<T>>(before: T | null, patch: Patch): T {
  const after: Record<string, object | null> = { ...before };
  for (const [name, change] of Object.entries(patch)) {
    const section: Record<string, unknown> = { ...after[name], ...change?.set };
    for (const key of change?.drop ?? []) delete section[key];
    after[name] = change && section;
  }
  return after as T;
}
