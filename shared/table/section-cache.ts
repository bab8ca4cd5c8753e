import type { Section } from '../game/view/index.ts';
import { diff, settle, writePatch } from '../protocol/patch.ts';
import type { Page } from './view.ts';

/** A section as some pages are to have it. Its value is never changed. */
interface Made {
  value: unknown;
  /** The inside of a patch's braces, by what a page had before. */
  patches: Map<unknown, string>;
}

/** Lets pages share the making of a section, and of its patch. */
export class SectionCache {
  /** By scope, and then by name. */
  #current = new Map<string, Record<string, Made>>();
  /** Kept so that whatever has not changed stays the same object, which is quick to compare. */
  #outdated = this.#current;

  outdate(): void {
    this.#outdated = this.#current;
    this.#current = new Map();
  }

  /** Brings one of the sections that a page was `sent` up to date, and returns the patch that does the same. */
  update(sent: Record<string, unknown>, name: string, section: Section<Page>, page: Page, scope: string): string {
    const before = sent[name];
    const sections = this.#current.get(scope) ?? {};
    if (!sections[name]) {
      const last = this.#outdated.get(scope)?.[name]?.value ?? before;
      const value = section.make(page, last);
      sections[name] = { value: section.immutable ? value : settle(last, value), patches: new Map() };
      this.#current.set(scope, sections);
    }
    const { value, patches } = sections[name];
    if (value === before) return '';
    sent[name] = value;
    const patch = patches.get(before) ?? writePatch(diff({ [name]: before }, { [name]: value }) ?? {}).slice(1, -1);
    patches.set(before, patch);
    return patch;
  }
}
