title: Copies and planned arrivals have names
rulings: { raw: air }
creatures:
  - { name: Orc, player: false }
steps:
  - { as: gm, do: duplicate, who: Orc }
  - { as: gm, do: injure, who: Orc 2, amount: 2 }
  - { as: gm, do: schedule, second: 2s, command: { as: gm, do: spawn, sheet: { name: Imp, hp: 4 } } }
  - { as: gm, do: schedule, second: 2s, command: { do: undo }, refused: true }
  - wait: 2s
  - expect: { Orc: { hp: 10 }, Orc 2: { hp: 8 }, Imp: { hp: 4 } }
