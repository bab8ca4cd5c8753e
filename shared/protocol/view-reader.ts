import { readUpdate, type PageView, type Update } from './messages.ts';
import { patched } from './patch.ts';

/** Adds up what a table sends one page. */
export class ViewReader {
  /** The last view that was whole. */
  view: PageView | null = null;
  /** A first view that is still arriving: as much of it as has, and the update that began it. */
  arriving: { view: PageView; update: Update } | null = null;

  /** Returns the update, unless more of it is to come. */
  take(text: string): Update | undefined {
    const part = readUpdate(text);
    const begun = part.fresh ? null : this.arriving;
    const view = patched<PageView>(part.fresh ? null : (begun?.view ?? this.view), part.patch);
    const update = begun?.update ?? part;
    this.arriving = part.more ? { view, update } : null;
    if (part.more) return undefined;
    this.view = view;
    return begun ? { ...update, more: false, patch: { ...view } } : update;
  }
}
