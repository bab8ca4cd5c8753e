title: An undo takes back a step together with the Luck that it let go
rulings: {raw: air}
creatures:
  - {name: Galen, traits: {Luck: 1}}
steps:
  - {as: Galen, do: claim, dice: [14]}
  - wait: 20s
  - expect: {Galen: {asked: false}}
  - {as: gm, do: undo}
  - expect: {time: 0s, Galen: {asked: true}}
  - {as: Galen, do: release, refused: true}
  - {as: gm, do: undo}
  - {as: gm, do: undo, refused: true}
