import { expect } from 'vitest';
import { apply, preview, step } from '../../shared/game/game.ts';
import { view } from '../../shared/game/view/index.ts';
import { newWorld } from '../../shared/game/world.ts';
import { positionOf } from '../../shared/gurps/world.ts';
import { NO_STANDING_ORDERS } from '../../shared/rules/limbo/standing-orders.ts';
import { holdOf } from '../../shared/rules/limbo/state.ts';
import { terrainAt } from '../../shared/rules/limbo/terrain/terrain.ts';

export const ANARCH = { traits: { Anarch: 1 } };
export const BREATHLESS = { traits: { "Doesn't Breathe": 1 } };

/** A table in a few lines: `scene({ Mira: { iq: 14 } }, { raw: 'soup' })`. Islands stay put unless told to drift. */
export function scene(creatures, rulings = {}, secret = 'scene') {
  const world = newWorld(secret, { raw: 'air', drift: false, ...rulings });
  const log = [];
  const named = (name) => Object.values(world.creatures).find(({ sheet }) => sheet.name === name);
  const attempt = (name, command, dice = []) => {
    const actor = name === 'gm' ? { role: 'gm' } : { role: 'player', creature: named(name).id };
    const ids = ['who', 'target', 'as'].flatMap((key) => (named(command[key]) ? [[key, named(command[key]).id]] : []));
    return apply(world, actor, { ...command, ...Object.fromEntries(ids) }, dice);
  };
  const keep = (entries, dice) => {
    expect(dice, 'unused dice').toEqual([]);
    log.push(...entries);
    return entries.flatMap(({ gm }) => gm.rolls);
  };
  const table = {
    world,
    log,
    named,
    /** Gives a command that must be accepted, and returns its rolls. */
    do(name, command, ...dice) {
      const applied = attempt(name, command, dice);
      expect(applied.reason).toBeUndefined();
      return keep(applied.log, dice);
    },
    /** Gives a command of the GM's, and returns the id of what it makes. */
    make: (command) => {
      const applied = attempt('gm', command);
      expect(applied.reason).toBeUndefined();
      keep(applied.log, []);
      return applied.made;
    },
    /** What the players' log says. */
    told: () => log.flatMap(({ players }) => players?.text ?? []),
    refusal: (name, command) => attempt(name, command).reason,
    claim: (name, terms = {}, ...dice) => table.do(name, { do: 'claim', ...terms }, ...(dice.length > 0 ? dice : [5])),
    prompt: (name) => world.prompts.find(({ who }) => who === named(name).id),
    /** What the options of a creature's oldest prompt are called. */
    options: (name) => table.prompt(name).options.map((each) => table.prompt(name).labels[each]),
    /** Answers a creature's oldest prompt with the first option that starts with these words. */
    answer(name, words, ...dice) {
      const { id, options, labels } = table.prompt(name);
      return table.do(
        name,
        { do: 'answer', prompt: id, option: options.find((each) => labels[each].startsWith(words)) ?? words },
        ...dice,
      );
    },
    preview: (name, command) =>
      preview(
        world,
        { role: 'player', creature: named(name).id },
        { ...command, ...(command.target && { target: named(command.target).id }) },
      ),
    conditions: (name) => named(name).conditions,
    walk: (name, x, y) => table.do(name, { do: 'move', to: { x, y } }),
    wait: (seconds, ...dice) => keep(step(world, seconds * 10, dice), dice),
    at: (name) => positionOf(world, named(name)),
    hold: (name) => holdOf(world, named(name)),
    terrain: (x, y = 0) => terrainAt(world, { x, y }),
    holderAt: (x, y = 0) => world.creatures[table.terrain(x, y).hold?.holder]?.sheet.name ?? null,
    view: (name) => view(world, { role: 'player', creature: named(name).id }),
    islands: () => Object.values(world.limbo.islands),
  };
  for (const [name, fields] of Object.entries(creatures)) {
    const {
      at = [0, 0],
      hidden = false,
      player = !(hidden || fields.undead),
      claimInDanger = false,
      orders,
      ...sheet
    } = fields;
    table.do('gm', {
      do: 'spawn',
      sheet: { name, ...sheet },
      at: { x: at[0], y: at[1] },
      hidden,
      player,
      orders: { ...NO_STANDING_ORDERS, claimInDanger, ...orders },
    });
  }
  return table;
}

/** Steps on a second at a time, as a table's skip does, and stops after the first in which something matters. */
export function skip(world, ticks, typedDice = []) {
  const untilTick = world.tick + ticks;
  const log = [];
  while (world.tick < untilTick && !log.some(({ matters }) => matters))
    log.push(...step(world, Math.min(untilTick - world.tick, 10 - (world.tick % 10)), typedDice));
  return log;
}
