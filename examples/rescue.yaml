title: A rescue from the soup
seed: any text # the title, if left out
rulings: { raw: soup, drift: false }
creatures:
  - { name: Ilse, iq: 12 }
  - { name: Tam, at: [4, 0] }
steps:
  - { as: Ilse, do: claim, dice: [9], roll: { target: 12, margin: 3 } }
  - { as: Ilse, do: shape, feature: hut, at: [2, 2], refused: true }
  - wait: 4s
  - expect: { time: 4s, Tam: { medium: air, heldBy: Ilse, hp: 10 } }
