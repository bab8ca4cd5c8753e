// Chance seldom makes an opening for some commands. The GM makes one with an adept, and a thrall at the same spot.
import { SPELLS } from '../../shared/rules/lorn/spells.ts';

export const ADEPT = {
  iq: 16,
  dx: 18,
  hp: 50,
  traits: { Magery: 1, 'Turn Undead': 12 },
  skills: { 'Acarian Lore': 14, 'Fast-Draw (Arrow)': 12 },
  attacks: [{ name: 'Bow', level: 15, damage: '1d imp', range: 50, halfDamage: 5, accuracy: 2, reload: 2 }],
  spells: Object.fromEntries(SPELLS.map(({ name }) => [name, 15])),
};
export const THRALL = { name: 'Thrall', undead: 'skeleton', iq: 3, dx: 14, will: 3 };

const landmark = (at, kind) => ({ do: 'landmark', name: 'Gate', kind, at });
const turns = () => [{ do: 'startTurns' }];
const turnOf = ({ adept }) => [{ do: 'giveTurn', who: adept }];
const casting = ({ adept }) => [{ do: 'cast', as: adept, spell: 'Light', seconds: 2 }];

const place = ({ at }) => [{ do: 'place', name: 'Hall', at, radius: 30 }];
const door = ({ at: { x, y } }) => [
  {
    do: 'addAdventure',
    at: { x, y },
    adventure: {
      title: 'A door',
      steps: [
        { do: 'place', called: 'hall', name: 'Hall', at: { x: 0, y: 0 } },
        { do: 'addDoor', place: { the: 'hall' }, at: { x: -1, y: 1 }, to: { x: 1, y: 1 } },
      ],
    },
  },
];
const rope = ({ adept }) => [{ do: 'addThing', thing: 'Rope', who: adept }];
const note = () => [{ do: 'note', title: 'Sign', text: 'Keep out.' }];
const fallen = ({ thrall }) => [{ do: 'condition', who: thrall, set: ['unconscious'] }];
const road = () => [{ do: 'encounterTable', name: 'Road', rows: [{ label: 'Fog', pocket: 'smoke' }] }];

/** What is sent first, by the GM unless it says otherwise. */
export const PRELUDES = {
  addDoor: place,
  aim: () => [],
  build: place,
  carry: fallen,
  help: ({ thrall }) => [
    { do: 'rulings', duels: true },
    { do: 'grant', who: thrall, radius: 5 },
  ],
  moveOn: () => [{ do: 'finish' }],
  putDown: (cast) => [...fallen(cast), { do: 'carry', as: cast.adept, target: cast.thrall }],
  race: ({ at }) => [landmark({ x: at.x + 500, y: at.y }, 'portal')],
  tack: ({ adept }) => [{ do: 'grant', who: adept, radius: 5 }],
  tend: (cast) => [{ do: 'rulings', tending: true }, ...fallen(cast)],
  drop: rope,
  editDoor: door,
  encounter: () => [
    {
      do: 'addAdventure',
      at: { x: 0, y: 0 },
      adventure: {
        title: 'Fog',
        steps: [
          { ...road()[0], called: 'road' },
          { do: 'rollEncounter', table: { the: 'road' } },
        ],
      },
    },
  ],
  endCall: () => [{ do: 'callRoll', against: 'HT' }],
  handOver: rope,
  label: place,
  paintPlace: place,
  playOn: () => [{ do: 'finish' }],
  removeEncounterTable: road,
  removeNote: note,
  removeThing: rope,
  rollEncounter: road,
  showNote: note,
  take: ({ at }) => [{ do: 'addThing', thing: 'Rope', at }],
  takeItem: ({ adept }) => [{ do: 'give', who: adept, item: { kind: 'robe', name: 'Robe' } }],
  use: rope,
  useDoor: door,
  bid: ({ adept }) => [{ do: 'turn', as: adept, control: true }],
  breakFree: ({ adept, thrall }) => [
    { do: 'edit', who: adept, sheet: { name: `Weakling ${adept}`, dx: 3 } },
    { do: 'grapple', as: thrall, target: adept },
  ],
  cancelCasting: casting,
  drawLey: ({ at }) => [{ do: 'site', kind: 'ley', at, yards: 50 }],
  endStorm: ({ at }) => [{ do: 'storm', at, radius: 10, seconds: 60 }],
  enter: ({ at }) => [landmark(at, 'portal')],
  giveTurn: turns,
  goHome: ({ thrall }) => [
    { do: 'rulings', fallenReturn: true },
    { do: 'grant', who: thrall, radius: 5 },
    { do: 'haven', who: thrall },
  ],
  lengthen: casting,
  letGo: ({ adept, thrall }) => [{ do: 'grapple', as: adept, target: thrall }],
  maintain: ({ adept }) => [{ do: 'cast', as: adept, spell: 'Light' }],
  moor: ({ adept, at }) => [{ do: 'grant', who: adept, radius: 5 }, landmark(at, 'landmark')],
  nextRound: turns,
  pullIron: ({ adept }) => [...casting({ adept }), { do: 'injure', who: adept, amount: 1, iron: true }],
  ready: ({ adept, thrall }) => [{ do: 'attack', as: adept, target: thrall, with: 'Bow' }],
  reorder: turns,
  shape: ({ adept }) => [{ do: 'grant', who: adept }],
  stopWaiting: ({ adept, thrall }) => [
    ...turns(),
    { do: 'reorder', who: thrall, place: 1 },
    ...turnOf({ adept }),
    { do: 'wait', as: adept },
  ],
  turnDown: ({ adept, thrall }) => [
    { by: adept, do: 'sit', creature: adept },
    { by: thrall, do: 'askForCharacter', creature: adept },
  ],
  wait: turns,
};
