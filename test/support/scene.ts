import { expect } from 'vitest';
import { apply, newWorld, step } from '../../shared/game.ts';
import { positionOf } from '../../shared/gurps/play.ts';
import { holdOf } from '../../shared/rules/limbo/state.ts';
import { terrainAt } from '../../shared/rules/limbo/terrain.ts';
import { view } from '../../shared/view.ts';

export const ANARCH = { traits: { Anarch: 1 } };
export const BREATHLESS = { traits: { "Doesn't Breathe": 1 } };

/** A table in a few lines: `scene({ Mira: { iq: 14 } }, { raw: 'soup' })`. Islands stay put unless told to drift. */
export function scene(creatures, rulings = {}, secret = 'scene') {
  const world = newWorld(secret, { raw: 'air', drift: false, ...rulings });
  const log = [];
  const named = (name) => Object.values(world.creatures).find(({ sheet }) => sheet.name === name);
  const attempt = (name, order, dice = []) => {
    const actor = name === 'gm' ? { role: 'gm' } : { role: 'player', creature: named(name).id };
    return apply(world, actor, order.who ? { ...order, who: named(order.who).id } : order, dice);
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
    do(name, order, ...dice) {
      const applied = attempt(name, order, dice);
      expect(applied.reason).toBeUndefined();
      return keep(applied.log, dice);
    },
    refusal: (name, order) => attempt(name, order).reason,
    claim: (name, terms = {}, ...dice) => table.do(name, { do: 'claim', ...terms }, ...(dice.length > 0 ? dice : [5])),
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
    const { at = [0, 0], hidden = false, player = !hidden, claimInDanger = false, ...sheet } = fields;
    table.do('gm', {
      do: 'spawn',
      sheet: { name, ...sheet },
      at: { x: at[0], y: at[1] },
      hidden,
      player,
      claimInDanger,
    });
  }
  return table;
}
