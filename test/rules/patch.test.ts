import seedrandom from 'seedrandom';
import { expect, test } from 'vitest';
import { patched, readPatches, writePatch } from '../../shared/protocol/patch.ts';
import { settle } from '../../shared/protocol/settle.ts';

const KEYS = ['a', 'b', 'c', 'd', 'e', '7', 'constructor'];

/** A small record whose keys come and go and change places. Some values are undefined, and some are frozen. */
function recordFrom(random, depth = 2) {
  const values = [
    () => 1,
    () => null,
    () => undefined,
    () => [random() < 0.5],
    () => depth && recordFrom(random, depth - 1),
  ];
  const keys = KEYS.filter(() => random() < 0.7).toSorted(() => (random() < 0.2 ? -1 : 1));
  const record = Object.fromEntries(keys.map((key) => [key, values[Math.floor(random() * values.length)]()]));
  return random() < 0.3 ? Object.freeze(record) : record;
}

test('a patch turns any record into any other, and is empty only if they are equal', () => {
  const random = seedrandom('patch');
  let sent = {};
  let mirror = {};
  for (let count = 0; count < 2000; count++) {
    const record = recordFrom(random);
    const copy = settle(sent, record);
    mirror = patched(mirror, readPatches(writePatch(sent, copy, 2) || '{}'));
    sent = copy;
    const plain = JSON.parse(JSON.stringify(record));
    expect(mirror).toEqual(plain);
    expect([writePatch(sent, plain), settle(sent, plain)]).toEqual(['', sent]);
  }
});

test('a long list is patched by its pieces, whatever is added, dropped, moved or repeated', () => {
  const random = seedrandom('lists');
  const item = () => (random() < 0.5 ? `id ${random()}` : { ring: [[random()], null] });
  let sent = { list: Array.from({ length: 40 }, item) };
  let mirror = sent;
  for (let count = 0; count < 500; count++) {
    const place = () => Math.floor(random() * sent.list.length);
    const list = sent.list.toSpliced(place(), 1).toSpliced(place(), 0, random() < 0.2 ? sent.list[place()] : item());
    const text = writePatch(sent, { list });
    mirror = patched(mirror, readPatches(text || '{}'));
    sent = { list };
    expect(mirror).toEqual(sent);
    expect(text.length).toBeLessThan(JSON.stringify(list).length / 3);
  }
});
