// How a world differs from an earlier one. Unlike a view's patch, it keeps the order of keys, which the rules go by.
import { withKeys, type Part } from '../files/parts.ts';
import { placesAt, type PartPaths } from '../game/parts.ts';

/**
 * The steps that make a record or a list from the old one's entries, which are taken in order: copy so many, or if the
 * number is negative go on from entry `~number`; take one and change it; or add a new one.
 */
type Step = number | [change: Delta] | [key: string, value: unknown];

/** A plain value to put in the old one's place, any other value in a box, or steps. */
export type Delta = string | number | boolean | null | { value: unknown } | Step[];

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;

/** An item of a list is known by its id, if it has one, so that it is found again after it has moved. */
const keyOfItem = (item: unknown, index: number): string | number =>
  isObject(item) && typeof item.id === 'string' ? item.id : index;

/** A record or a list as it once was, laid out for comparing. A part is not copied, since it cannot change. */
export class Baseline {
  readonly isList: boolean;
  readonly keys: (string | number)[];
  readonly values: unknown[];
  #indexes: Map<string | number, number> | undefined;

  constructor(value: object, places: PartPaths | undefined) {
    const entries: [string | number, unknown][] = Array.isArray(value)
      ? value.map((item: unknown, index) => [keyOfItem(item, index), item ?? null])
      : Object.entries(value).filter(([, field]) => field !== undefined);
    this.isList = Array.isArray(value);
    this.keys = entries.map(([key]) => key);
    this.values = entries.map(([key, each]) => {
      const inner = placesAt(places, String(key));
      return isObject(each) && inner !== true ? new Baseline(each, inner) : each;
    });
  }

  indexOf(key: string | number): number | undefined {
    return (this.#indexes ??= new Map(this.keys.map((each, index) => [each, index]))).get(key);
  }
}

/** Goes through a value's entries beside its outline's. It writes nothing down until one differs. */
class Comparison {
  #steps: Step[] | undefined;
  #next = 0;
  #same = 0;

  constructor(
    readonly old: Baseline,
    readonly places: PartPaths | undefined,
    readonly uses: Set<Part>,
  ) {}

  compare(key: string | number, value: unknown): void {
    const { old, uses } = this;
    const index = old.keys[this.#next] === key ? this.#next : old.indexOf(key);
    if (index === undefined)
      return this.#add([old.isList ? '' : String(key), withKeys(value, this.#placesAt(key), uses)]);
    if (index !== this.#next) this.#add(~index);
    this.#next = index + 1;
    const before = old.values[index];
    const change = before === value ? undefined : deltaOf(before, value, this.#placesAt(key), uses);
    if (change === undefined) this.#same++;
    else this.#add([change]);
  }

  end(): Step[] | undefined {
    if (!this.#steps && this.#same === this.old.keys.length) return undefined;
    return this.#copySame();
  }

  #placesAt(key: string | number): PartPaths | undefined {
    return this.places && placesAt(this.places, String(key));
  }

  #add(step: Step): void {
    this.#copySame().push(step);
  }

  #copySame(): Step[] {
    this.#steps ??= [];
    if (this.#same > 0) this.#steps.push(this.#same);
    this.#same = 0;
    return this.#steps;
  }
}

/** Undefined if nothing differs. It holds live values, so write it out at once. Its parts are added to `uses`. */
export function deltaOf(
  old: unknown,
  value: unknown,
  places: PartPaths | undefined,
  uses: Set<Part>,
): Delta | undefined {
  if (!isObject(value)) return value as Delta;
  if (!(old instanceof Baseline) || old.isList !== Array.isArray(value))
    return { value: withKeys(value, places, uses) };
  const comparison = new Comparison(old, places, uses);
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++)
      comparison.compare(keyOfItem(value[index], index), value[index] ?? null);
  } else {
    for (const key in value) {
      const field = value[key];
      if (field !== undefined) comparison.compare(key, field);
    }
  }
  return comparison.end();
}

/** Takes the JSON of what was outlined, and gives that of the value that was compared with it. */
export function withDelta(old: unknown, delta: Delta): unknown {
  if (!Array.isArray(delta)) return isObject(delta) ? delta.value : delta;
  const before = Object.entries(old as object);
  const after: [string, unknown][] = [];
  let next = 0;
  function take(): [string, unknown] {
    const entry = before[next++];
    if (!entry) throw new RangeError('A delta does not fit its base.');
    return entry;
  }
  for (const step of delta) {
    if (typeof step === 'number') {
      if (step < 0) next = ~step;
      for (let count = 0; count < step; count++) after.push(take());
    } else if (step.length === 2) after.push(step);
    else {
      const [key, value] = take();
      after.push([key, withDelta(value, step[0])]);
    }
  }
  return Array.isArray(old) ? after.map(([, item]) => item) : Object.fromEntries(after);
}
