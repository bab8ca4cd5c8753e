title: Nothing stands in the way of a wait, and a rewind goes back to the start
rulings: {raw: fire, pauseOnDanger: true}
creatures:
  - {name: Mira, hp: 900}
  - {name: Brann, hp: 900, at: [1, 0]}
steps:
  - wait: 20s
  - {as: gm, do: startTurns}
  - wait: 15s
  - expect: {time: 35s}
  - {as: gm, do: rewind}
  - expect: {time: 0s, turn: null, Mira: {hp: 900}}
  - ticks: 25
  - strain: reload
  - ticks: 5
  - strain: disconnect
  - strain: properties
  - expect: {time: 3s}
