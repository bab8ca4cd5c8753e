import { scene } from './scene.ts';

export const SWORD = { name: 'Sword', level: 14, damage: '1d+2 cut' };
export const BOW = { name: 'Bow', level: 14, damage: '1d imp', range: 50 };

/** Ada, with a sword and a bow, a yard west of Bo, who has Dodge 8, Parry 10, Block 9 and 30 HP. */
export const duel = ({ ada, bo, ...others } = {}, rulings = {}) =>
  scene(
    {
      Ada: { attacks: [SWORD, BOW], hp: 30, ...ada },
      Bo: { at: [1, 0], hp: 30, attacks: [SWORD], skills: { 'Shield (Buckler)': 12 }, ...bo },
      ...others,
    },
    rulings,
  );

export const AT_BO = { do: 'attack', target: 'Bo' };
export const AT_ADA = { do: 'attack', target: 'Ada' };
export const targets = (rolls) => rolls.map(({ test }) => test?.target);
