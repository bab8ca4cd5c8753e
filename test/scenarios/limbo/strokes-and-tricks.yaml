title: A brush stroke, a bridge over it, and a trick
rulings: {raw: air, drift: false}
creatures:
  - {name: Ilse, at: [0, 0], iq: 14}
  - {name: Oren, at: [6, 0]}
steps:
  - {as: Ilse, do: claim, radius: 10, dice: [9]}
  - wait: 10s
  - {as: Ilse, do: paint, medium: water, path: [[6, -3], [6, 3]], width: 2}
  - wait: 8s
  - expect: {Oren: {medium: water}, Ilse: {medium: air}}
  - {as: Ilse, do: shape, feature: bridge, at: [3, 0], to: [9, 0]}
  - wait: 8s
  - expect: {Oren: {medium: air}}
  - {as: Ilse, do: trick, target: Oren, effect: aid, dice: [9]}
  - {as: Ilse, do: trick, target: Oren, effect: slow, refused: true}
