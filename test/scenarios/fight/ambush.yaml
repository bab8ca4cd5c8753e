title: A fight in turns, with a retreat, a turning and a choice of victims
rules: [limbo, turning, lorn]
rulings: { raw: air }
creatures:
  - { name: Ghoul, at: [1, 0], undead: Ghoul, speed: '6,25', attacks: [{ name: Claws, level: 12, damage: 1d cut }] }
  - { name: Galen, speed: 5.75, traits: { Turn Undead: 10 }, attacks: [{ name: Mace, level: 12, damage: 1d+3 cr }] }
  - { name: Zombie, at: [5, 0], undead: zombie, speed: 5.25 }
steps:
  - { as: gm, do: startTurns }
  - expect: { order: [Ghoul, Galen, Zombie], turn: Ghoul }
  - { as: Galen, do: attack, target: Ghoul, refused: true }
  - { as: Ghoul, do: attack, target: Galen, dice: [10], roll: { target: 12 } }
  - expect: { Galen: { asked: true } }
  - { as: Galen, do: answer, with: parry + retreat, dice: [12], roll: { target: 12, result: success } }
  - { as: Ghoul, do: endTurn }
  - { as: Galen, do: attack, target: Ghoul, refused: true }
  - { as: Galen, do: turn, choose: true, dice: [8, 10, 10] }
  - { as: Galen, do: answer, with: 1d, dice: [1] }
  - { as: Galen, do: answer, victims: [Ghoul] }
  - expect: { destroyed: 1, turn: Galen, time: 0s, Galen: { at: [-1, 0], hp: 10 }, Zombie: { turned: 11-14 } }
  - { as: Galen, do: endTurn }
  - expect: { turn: Galen, time: 1s, Zombie: { at: [10, 0] } }
