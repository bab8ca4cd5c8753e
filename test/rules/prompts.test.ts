import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { upgrade } from '../../shared/game/upgrade.ts';
import { newWorld, RULE_SETS } from '../../shared/game/world.ts';
import { scene } from '../support/scene.ts';

const IDS = RULE_SETS.flatMap(({ prompts }) => prompts.map(({ id }) => id));

/** What saves up to format 3 called them. */
const SENTENCES = `a plain roll, shaking off a stun, a contest of DX, breaking free, a grapple or slam to resist,
  staying conscious to resist, damage, a defence, an attack, an attack to defend against, staying conscious to defend,
  staying conscious, keeping going, a major wound, staying alive, surviving a mortal wound, healing, not coughing, a trick,
  concentration, consent, a collision, control of Limbo, turning undead, the harm of a turning, the victims of a turning,
  the reach of a turning, the way of a turning, the minutes of a mishap, a mishap, resisting magic, a casting,
  a diagnosis, a table of magic, keeping a spell, easing the pain, drawing on a ley line`.split(/,\s+/);

test('every prompt that is defined is listed by a rule set, under an id of its own', () => {
  const folder = new URL('../../shared/', import.meta.url);
  const source = readdirSync(folder, { recursive: true })
    .filter((file) => file.endsWith('.ts'))
    .map((file) => readFileSync(new URL(file, folder), 'utf8'))
    .join();
  const count = (pattern) => source.match(pattern).length;
  // A defence is two prompts.
  const defined =
    count(/^(export )?const \w+( = define(SuccessRoll|DiceRoll|Knockdown)|: PromptDefinition<.*> = \{)/gm) +
    2 * count(/= defineDefence/g);
  expect([IDS.length, new Set(IDS).size]).toEqual([defined, defined]);
});

test.each(SENTENCES)('an open prompt for "%s" in an old save finds its definition', (rule) => {
  const prompts = [{ options: ['Roll for me'], default: 'Roll for me', resume: { rule } }];
  expect(IDS).toContain(upgrade({ ...newWorld('old'), format: 3, prompts }).prompts[0].resume.rule);
});

function attacked() {
  const table = scene({ Ada: { dx: 14 }, Bo: { at: [1, 0], orders: { asksDefence: true } } });
  table.do('Ada', { do: 'attack', target: 'Bo' }, 10);
  return table;
}

test('the options of an open defence in an old save get the ids that they have today', () => {
  const table = attacked();
  const { labels, ...prompt } = structuredClone(table.prompt('Bo'));
  const old = { ...prompt, options: Object.values(labels), default: labels[prompt.default] };
  expect(upgrade({ ...newWorld('old'), format: 3, prompts: [old] }).prompts).toEqual([table.prompt('Bo')]);
});

test.each(['dodge-retreat-11', 'Dodge + retreat 11'])('an option is answered by its id or its label: %s', (option) => {
  const table = attacked();
  const [roll] = table.do('Bo', { do: 'answer', prompt: table.prompt('Bo').id, option }, 10);
  expect([roll.label, roll.test.target]).toEqual(['Dodge', 11]);
});
