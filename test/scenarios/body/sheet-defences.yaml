title: A sheet's own Block stands, and Combat Reflexes adds to a Parry that is worked out
rulings: { raw: air }
creatures:
  - { name: Ada, attacks: [{ name: Club, level: 12, damage: 1d crushing }] }
  - name: Bo
    at: [1, 0]
    block: 11
    traits: { Combat Reflexes: 1 }
    attacks: [{ name: Rapier, level: 12, damage: 1d impaling, fencing: true }]
steps:
  - { as: Ada, do: attack, target: Bo, dice: [10] }
  - { as: Bo, do: answer, with: block, dice: [8], roll: { target: 11 } }
  - wait: 1s
  - { as: Ada, do: attack, target: Bo, dice: [10] }
  - { as: Bo, do: answer, with: parry, dice: [8], roll: { target: 10 } }
