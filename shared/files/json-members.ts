// Cuts the text of one large JSON object into its members as it arrives, so that each can be parsed and let go.
import { Failure } from '../core/failure.ts';
import { LIMITS, megabytes } from '../core/limits.ts';

/** A member of the object, or one item of a member that is a long list. Such a list begins with an empty one. */
export type Member = { key: string; value: unknown } | { key: string; item: unknown };

const isBlank = (text: string): boolean => /^[ \t\r\n]*$/.test(text);

function memberOf(text: string): { key: string; value: unknown } {
  const [key, value] = Object.entries(JSON.parse(`{${text}}`) as object)[0] ?? [];
  if (key === undefined) throw new SyntaxError('A member is missing.');
  return { key, value };
}

/** It only finds where members end. `JSON.parse` reads them, and text that is not JSON throws a `SyntaxError`. */
export class JsonMembers {
  #depth = 0;
  #inString = false;
  #escaped = false;
  /** The text since the last cut, from earlier chunks. */
  #held = '';
  /** The long list that is being read. */
  #list: { key: string; isEmpty: boolean } | null = null;
  #stage: 'before' | 'member' | 'after a list' | 'after' = 'before';

  constructor(readonly longLists: readonly string[]) {}

  get isComplete(): boolean {
    return this.#stage === 'after';
  }

  *read(chunk: string): Generator<Member> {
    let start = 0;
    for (let at = this.#nextMark(chunk, 0); at < chunk.length; at = this.#nextMark(chunk, at + 1)) {
      const mark = chunk.charAt(at);
      const text = this.#held + chunk.slice(start, at);
      const opens = mark === '{' || mark === '[';
      if (opens && this.#depth > 0 && (mark === '{' || this.#list || !this.#beginsLongList(text))) {
        this.#depth++;
        continue;
      }
      this.#held = '';
      start = at + 1;
      const member = this.#cut(text, mark);
      if (member) yield member;
    }
    this.#held += chunk.slice(start);
    if (this.#depth === 0 && !isBlank(this.#held)) throw new SyntaxError('There is text outside the object.');
    if (this.#held.length > LIMITS.worldBytes)
      throw new Failure(`The table is too large: one world may take ${megabytes(LIMITS.worldBytes)}.`);
  }

  #beginsLongList(text: string): boolean {
    return this.longLists.includes(memberOf(`${text} 0`).key);
  }

  /** Passes over strings and nested values, to the next bracket or comma of the object or of its long list. */
  #nextMark(chunk: string, from: number): number {
    const level = this.#list ? 2 : 1;
    for (let at = from; at < chunk.length; at++) {
      const mark = chunk[at];
      if (this.#escaped) this.#escaped = false;
      else if (mark === '"') this.#inString = !this.#inString;
      else if (this.#inString) this.#escaped = mark === '\\';
      else if (mark === '{' || mark === '[') {
        if (this.#depth <= level) return at;
        if (++this.#depth > LIMITS.nesting)
          throw new Failure(`The table is damaged: it nests more than ${LIMITS.nesting} deep.`);
      } else if (mark === '}' || mark === ']') {
        if (this.#depth <= level) return at;
        this.#depth--;
      } else if (mark === ',' && this.#depth <= level) return at;
    }
    return chunk.length;
  }

  #cut(text: string, mark: string): Member | undefined {
    const list = this.#list;
    const stage = this.#stage;
    if (stage === 'before' && mark === '{' && isBlank(text)) return this.#enter('member', 1);
    if (list && mark !== '}') {
      const hasItem = mark === ',' || !list.isEmpty || !isBlank(text);
      list.isEmpty = false;
      if (mark === ']') this.#enter('after a list', 1);
      return hasItem ? { key: list.key, item: JSON.parse(text) } : undefined;
    }
    if (stage === 'member' && mark === '[') {
      const { key } = memberOf(`${text} 0`);
      this.#enter('member', 2);
      this.#list = { key, isEmpty: true };
      return { key, value: [] };
    }
    if (list || this.#depth === 0 || (mark !== ',' && mark !== '}') || (stage === 'after a list' && !isBlank(text)))
      throw new SyntaxError(`A ${mark} is out of place.`);
    if (mark === '}') this.#enter('after', 0);
    else this.#enter('member', 1);
    return stage === 'member' ? memberOf(text) : undefined;
  }

  #enter(stage: 'member' | 'after a list' | 'after', depth: number): undefined {
    this.#stage = stage;
    this.#depth = depth;
    this.#list = null;
  }
}
