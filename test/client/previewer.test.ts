import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Previewer } from '../../client/session/previewer.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** Its table answers each command with its own verb, once it is let. */
function setUp() {
  const requests = [];
  const previewer = new Previewer({
    request: ({ commands }) =>
      new Promise((resolve) => {
        const verbs = commands.map((each) => each.do);
        requests.push({ verbs, answer: () => resolve({ ok: true, previews: verbs }) });
      }),
  });
  const told = [];
  const ask = (...verbs) =>
    previewer.ask(
      verbs.map((verb) => ({ do: verb })),
      (previews) => told.push(previews),
    );
  return { requests, told, ask };
}

test('the panels share one request, and each is told its own part', async () => {
  const { requests, told, ask } = setUp();
  ask('attack', 'slam');
  ask('concentrate');
  await vi.runAllTimersAsync();
  requests[0].answer();
  await vi.runAllTimersAsync();
  expect([requests.length, told]).toEqual([1, [['attack', 'slam'], ['concentrate']]]);
});

test('a slow table is not asked again until it has answered, and then only what is still wanted', async () => {
  const { requests, ask } = setUp();
  ask('attack');
  await vi.runAllTimersAsync();
  ask('slam')();
  ask('grapple');
  await vi.runAllTimersAsync();
  expect(requests).toHaveLength(1);
  requests[0].answer();
  await vi.runAllTimersAsync();
  expect(requests.map(({ verbs }) => verbs)).toEqual([['attack'], ['grapple']]);
});

test('no request has more commands than a table takes', async () => {
  const { requests, ask } = setUp();
  for (const verb of ['attack', 'slam']) ask(...Array(15).fill(verb));
  await vi.runAllTimersAsync();
  requests[0].answer();
  await vi.runAllTimersAsync();
  expect(requests.map(({ verbs }) => verbs.length)).toEqual([15, 15]);
});
