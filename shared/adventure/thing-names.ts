// How things are named in commands and in the log.
import { foldName } from '../gurps/sheet/traits.ts';
import type { Thing } from './state.ts';

export const isCalled =
  (wanted: string) =>
  (thing: { name: string }): boolean =>
    foldName(thing.name) === foldName(wanted);

/** Things of one name can differ in their effect. `Potion #2` is the second of them. */
export function thingNamed(things: readonly Thing[], wanted: string): Thing | undefined {
  const [, stem = '', number] = /^(.+) #(\d+)$/.exec(wanted) ?? [];
  return things.find(isCalled(wanted)) ?? things.filter(isCalled(stem))[Number(number) - 1];
}

/** What `thingNamed` finds it by. */
export function nameAmong(things: readonly Thing[], thing: Thing): string {
  const index = things.filter(isCalled(thing.name)).indexOf(thing);
  return index > 0 ? `${thing.name} #${index + 1}` : thing.name;
}

export const describeThing = ({ name, count }: Thing): string => (count === 1 ? name : `${name} ×${count}`);
