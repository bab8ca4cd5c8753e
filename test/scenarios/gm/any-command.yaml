title: Any command is a step, with names for its ids
rules: [limbo, lorn]
rulings: {raw: air}
creatures:
  - {name: Mira, iq: 14}
steps:
  - {as: gm, do: spawn, sheet: {name: Brann, hp: 20}, at: [3, 0]}
  - {as: gm, do: schedule, second: 5s, command: {do: injure, who: Brann, amount: 3}}
  - {as: gm, do: schedule, second: 6s, command: {as: Brann, do: posture, to: Prone}}
  - {as: gm, do: schedule, second: 7s, command: {do: remove, who: Brann}}
  - {as: gm, do: cancelPlan, plan: 3}
  - {as: gm, do: checkpoint, name: Unhurt}
  - wait: 10s
  - expect: {Brann: {hp: 17, is: prone}}
  - {as: gm, do: rewind, to: Unhurt}
  - expect: {time: 0s, Brann: {hp: 20}}
  - {as: gm, do: hideGroup, members: Brann, hidden: true}
  - expect: {Mira: {seesNot: Brann}}
  - {as: gm, do: bench, who: Brann}
  - {as: gm, do: recall, creature: Brann}
  - {as: gm, do: pocket, substance: fire, at: [0, 0], radius: 1}
  - {as: gm, do: clearPocket, pocket: 2, refused: true}
  - {as: gm, do: clearPocket, pocket: 1}
  - expect: {Mira: {medium: air}}
  - {as: Mira, do: consent, to: Mira, allow: null, refused: true}
  - {as: gm, do: removeSeat, seat: Mira}
