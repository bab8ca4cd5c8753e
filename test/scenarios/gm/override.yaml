title: An override names its roll by the line of the log
rulings: {raw: air}
creatures:
  - {name: Mira, iq: 14}
steps:
  - {as: Mira, do: claim, dice: [16]}
  - expect: {Mira: {holding: false}}
  - {as: gm, do: override, roll: 1, total: 9}
  - expect: {Mira: {holding: true}}
