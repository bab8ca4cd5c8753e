import { spellNamed, SPELLS } from '../../shared/rules/lorn/spells.ts';
import { mageOf } from '../../shared/rules/lorn/state.ts';
import { scene } from './scene.ts';

/** Mira, who knows every listed spell and ritual and a plain `Test` spell at that level, with Bo a yard to her east. */
export function study(level = 14, { mira = {}, spell, rulings, ...others } = {}) {
  const spells = Object.fromEntries([...SPELLS.map(({ name }) => name), 'Test'].map((name) => [name, level]));
  const table = scene(
    {
      Mira: { hp: 30, spells, ...mira, traits: { Magery: 1, Initiation: 3, ...mira.traits } },
      Bo: { at: [1, 0], hp: 30 },
      ...others,
    },
    { lorn: true, ...rulings },
  );
  table.do('gm', { do: 'listSpell', spell: { name: 'Test', college: 'Trials', cost: 5, time: 1, ...spell } });
  return Object.assign(table, {
    mage: () => mageOf(table.world, table.named('Mira')),
    cast: (terms, ...dice) => table.do('Mira', { do: 'cast', spell: 'Test', keep: 'always', ...terms }, ...dice),
    skill: (terms) => table.preview('Mira', { do: 'cast', spell: 'Test', ...terms }).forecast?.target,
    cost: (terms) =>
      Number(
        /costs (\d+)/.exec(table.preview('Mira', { do: 'cast', spell: 'Test', ...terms }).forecast.notes.join())[1],
      ),
    tally: (tally) => table.do('gm', { do: 'setTally', who: 'Mira', tally }),
    give: (item) => table.do('gm', { do: 'give', who: 'Mira', item }),
    paint: (kind, terms) => table.do('gm', { do: 'site', kind, at: { x: 0, y: 0 }, yards: 10, ...terms }),
    activeSpells: () => table.world.lorn.activeSpells.map(({ name }) => name),
    /** Casts a listed spell or ritual, with success, and lets its time pass. */
    work(name, terms, ...dice) {
      const { time, effect } = spellNamed(SPELLS, name);
      const heals = effect.includes('heal');
      if (time === 1) return table.cast({ spell: name, ...terms }, 10, ...dice);
      table.cast({ spell: name, ...terms });
      return table.wait(time + (heals ? 60 : 0), ...(heals ? [3] : []), 10, ...dice);
    },
  });
}
