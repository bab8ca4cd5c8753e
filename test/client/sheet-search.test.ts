import { expect, test } from 'vitest';
import { found } from '../../client/sheet/sheet-search.ts';

const NAMES = ['Wrestling', 'Stealth', 'Fast-Draw (Knife)', 'Two-Handed Staff', 'Épée', 'Doesn’t Sleep', 'Staff'];

test.each([
  ['', ['Doesn’t Sleep', 'Épée', 'Fast-Draw (Knife)', 'Staff', 'Stealth', 'Two-Handed Staff', 'Wrestling']],
  ['st', ['Staff', 'Stealth', 'Two-Handed Staff', 'Fast-Draw (Knife)', 'Wrestling']],
  ['KNIFE fast', ['Fast-Draw (Knife)']],
  ['epee', ['Épée']],
  ["doesn't", ['Doesn’t Sleep']],
  ['bow', []],
])('a search of a sheet for "%s"', (typed, names) => expect(found(NAMES, String, typed)).toEqual(names));
