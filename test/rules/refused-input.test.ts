import { expect, test } from 'vitest';
import { inPageWords } from '../../client/session/refusals.ts';
import { check } from '../../shared/game/game.ts';
import { refuseInput } from '../../shared/gurps/refusal.ts';
import { parseBands } from '../../shared/rules/lorn/bands.ts';
import { ALL_COMMANDS } from '../../shared/table/commands.ts';
import { scene } from '../support/scene.ts';

test('a program is told the key of a field at fault, and a page its place and its problem', () => {
  const { world } = scene({});
  const refusal = check(world, { role: 'gm' }, { do: 'spawn', sheet: { name: 'Bo', skills: { 'Fast-Talk': 99 } } });
  expect(refusal.reason).toMatch(/^"Fast-Talk" must be/);
  expect(refusal.field.path).toBe('sheet.skills.Fast-Talk');
  expect(inPageWords(refusal).reason).toMatch(/^Fast-Talk must be/);
});

test('no field of any command reaches a page as a key in quotation marks, or in zod’s words', () => {
  const reasons = [...ALL_COMMANDS.values()].flatMap(({ schema }) =>
    Object.keys(schema.shape).flatMap((key) =>
      ['', 'soon', -7.5, 1e15, 'x'.repeat(5000), ['soon']].flatMap((value) => {
        const { error } = schema.pick({ [key]: true }).safeParse({ [key]: value });
        return error ? { key, reason: inPageWords(refuseInput(error)).reason } : [];
      }),
    ),
  );
  expect(reasons.length).toBeGreaterThan(1000);
  expect(reasons.filter(({ key, reason }) => reason.includes(`"${key}"`) || /Invalid|expected/.test(reason))).toEqual(
    [],
  );
});

test('a table of magic names the column at fault', () => {
  expect(parseBands('5000 | Sparks')).toBe('Line 1: the total must be a whole number from 0 to 999.');
});
