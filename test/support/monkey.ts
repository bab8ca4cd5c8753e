import seedrandom from 'seedrandom';
import { apply, check, GAME_COMMANDS } from '../../shared/game/game.ts';
import { SLAAD } from '../../shared/game/gm/templates.ts';
import { newWorld } from '../../shared/game/world.ts';
import { SPELLS } from '../../shared/rules/lorn/spells.ts';
import { BOW, SWORD } from './fighters.ts';
import { inventor } from './inventor.ts';

export const GM = { role: 'gm' };

/** A crowded table on the real raw plane, with creatures tough enough to last. */
export function crowd(secret) {
  const world = newWorld(secret, { realDice: true, turning: true, lorn: true });
  for (const [index, iq] of [9, 10, 11, 12, 13].entries()) {
    const sheet = {
      name: `Player ${index}`,
      iq,
      hp: 400,
      dr: 30,
      fp: null,
      traits: {
        "Doesn't Breathe": 1,
        Anarch: index % 4 === 0 ? 1 : 0,
        Luck: (index % 2) * 20,
        'Turn Undead': index,
        Magery: 1,
        Initiation: index,
      },
      spells: Object.fromEntries(SPELLS.map(({ name }) => [name, 11 + index])),
      attacks: [BOW, SWORD],
      undead: index === 4 ? 'lich' : null,
    };
    apply(world, GM, { do: 'spawn', sheet, at: { x: index * 9, y: (index % 2) * 12 }, player: index < 4 });
  }
  apply(world, GM, { do: 'spawn', ...SLAAD, at: { x: -20, y: 5 } });
  return world;
}

/** These would change who is at the table, or what they can stand, which the tests of a crowd count on. */
const UPSETTING =
  /^(create|spawn|duplicate|remove|bench|benchGroup|enter|edit|update|hide|hideGroup|autopilot|rulings|resetRulings)$/;
const VERBS = [...GAME_COMMANDS.keys()].filter((verb) => !UPSETTING.test(verb));
/** Ground has to be held and shaped, and the fallen raised, for most of the rest to come to anything. */
const STAPLES = [
  'claim',
  'claim',
  'shape',
  'shape',
  'shape',
  'paint',
  'takeBack',
  'move',
  'answer',
  'restore',
  'endTurns',
];

/** Makes up commands, most of them legal, for the creatures that `canAct`. */
export function monkey(seed, canAct = () => true) {
  const random = seedrandom(seed);
  const { pick, invent } = inventor(random);
  return (world) => {
    const creatures = Object.values(world.creatures).filter(canAct);
    const verb = pick(random() < 0.5 ? STAPLES : VERBS);
    const moves = Array.from({ length: 3 }, () => {
      const self = pick(creatures);
      const actor = GAME_COMMANDS.get(verb).by === 'gm' ? GM : { role: 'player', creature: self.id };
      let command;
      // Nor may one of those be planned for later.
      do command = invent(verb, { world, self, creatures });
      while (UPSETTING.test(command.command?.do));
      return { actor, command, ticks: pick([0, 0, 1, 7, 10, 30]) };
    });
    return moves.find(({ actor, command }) => !check(world, actor, command)) ?? moves[0];
  };
}
