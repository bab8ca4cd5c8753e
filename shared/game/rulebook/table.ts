import type { Rule } from './rule.ts';

export const TABLE_RULES: Rule[] = [
  {
    id: 'G1',
    title: 'What matters',
    ruling:
      "A skip stops when a player's creature comes into a harmful medium, is injured, loses FP, passes out, is left behind by its island, reaches a landmark first or as its goal, finds no way to one, halts its party before a harmful medium, makes no headway against the drift within 60 yd of a small one, or has its hold contested or ended; when a prompt opens; and at a planned event, a failed hand-over or the end of a camp.",
    settings: [{ key: 'pauseOnDanger', label: 'The same things pause a running clock' }],
  },
  {
    id: 'G2',
    title: 'Standing orders and watches',
    ruling:
      'With "claim when in danger" on, a creature that has not used its second claims when its area churns or harm is near, before the surroundings act. It waits for a fill that will come in time, and never starts a contest. A hidden creature does nothing by itself. On a friend\'s ground it takes a small refuge; on its own it reshapes a danger that it did not make. A creature that fights by its orders goes for foes in sight within 30 yd, but never over unsafe ground, and never while it concentrates on a hold. The party and its friends go for those who are looking for a fight; anyone else goes for the party, and for friends who fight. Those who close on one creature, or follow it, stand a yard apart. It holds its next blow while a foe who rolls real dice is still dealing with the last. Making camp halts the party, and moors a drifting island to any landmark that it touches. In camp, each watcher claims with consent before the last one sleeps, and a camp of eight hours is a night\'s sleep for all.',
    settings: [
      { key: 'warningSeconds', label: 'Seconds before harm that the order starts', range: [1, 20] },
      { key: 'refugeYd', label: "Yards of refuge on a friend's ground", range: [1, 100] },
      { key: 'handOverTries', label: 'Tries before a hand-over fails', range: [1, 100] },
      { key: 'promptSeconds', label: 'Game seconds that a prompt waits', range: [1, 600] },
    ],
  },
  {
    id: 'G3',
    title: 'Secrets and dice',
    ruling:
      "Hidden creatures are absent from players' views, logs and exports, and so are the dice of the GM's creatures. Players share one log. Real dice can be typed for whatever a creature does, and for its rolls against wounds. The table rolls harm from the surroundings, collisions and standing claims, and on the clock the rolls that a body makes each second.",
    settings: [{ key: 'realDice', label: 'Players may type real dice' }],
  },
  {
    id: 'G4',
    title: 'Sample creatures',
    ruling: "The sources give slaadi and undead no statistics, so the templates are this project's own samples.",
  },
  {
    id: 'G5',
    title: 'Storms and places',
    ruling:
      'Under a chaos storm each area rerolls every 10 s. Forced rerolls leave timers alone. Stabilised ground lies over raw areas, under pockets and shaping. A portal leads to another landmark, or out of Limbo, and ends a hold.',
  },
  {
    id: 'G6',
    title: 'Walk-in characters',
    ruling:
      'Players may make and change their own characters, and the log says so. The GM can hold them to a budget, priced as in M1. A sheet over the budget may change if it gets no dearer.',
    settings: [
      { key: 'pointBudget', label: 'Points for a player’s own character, or 0 for no limit', range: [0, 2000] },
    ],
  },
  {
    id: 'G7',
    title: 'Places',
    ruling:
      'A place is ground that the GM builds, at once. On a stable one a hold changes nothing. A fragile one is there only where a holder has made plain earth and has built nothing, and so are its walls, doors and things; elsewhere it is raw Limbo. One that is lasting and is built on shows through plain earth and air in the same way. An island whose holder stands on any of these stays with it, and one that collides with it goes under it, with no contest. A place that drifts carries whoever is on it. A hidden one is no part of the plane, and hides the GM’s creatures that are in it. Walls and shut doors block walking and sight, and ruins only walking. A door is opened from within 2.5 yd, with no maneuver, and a locked one needs its key. A creature that is imported into raw Limbo is spared by it until it acts, or if it is the GM’s, until the party sees it.',
  },
  {
    id: 'G8',
    title: 'Notes, goals and rolls that are asked for',
    ruling:
      'A note is shown on arrival when one of the party is on its place, sees its creature, or comes within 3 yd of its spot with no wall between. A plan that waits for an event is carried out as that second ends. While the GM is preparing, players are told nothing of what the GM does, but for what one of the party is made to do; that ends when time passes. The end of an adventure stops the clock.',
  },
  {
    id: 'G9',
    title: 'Encounters',
    ruling:
      'The party is on the road while one of it makes for a landmark. Each time that a table’s interval has passed there or in camp, 1d is rolled against its chance, and then a row by weight. That stops the clock for the GM’s word, unless the table plays by itself. A group comes as copies, up to 12 yd ahead, and a hidden one stays hidden unless the table plays by itself. A pocket of 12 yd falls ahead for 5 minutes. A storm of 30 yd comes from 70 yd off, at 2 yd/s. A place is put 30 yd ahead, and the party halts; at a table that plays by itself, it is put 12 yd to the side, and they go on.',
  },
  {
    id: 'G10',
    title: 'Things',
    ruling:
      'Things have names and counts, and no weight or price. They are taken, from a pile or from someone who is out cold, and given within 2.5 yd, with no maneuver. To use one that has an effect takes a maneuver, and an effect that lasts does so for 10 minutes. With ammunition counted, a shot uses up one of the thing that its weapon names.',
    settings: [{ key: 'ammunition', label: 'Shots use up ammunition' }],
  },
  {
    id: 'G11',
    title: 'Races',
    ruling:
      'A race, such as the Crossing, is won when one of the party reaches its goal, and lost when the time is up or all are out cold. Whoever has been out cold, or 40 yd behind the largest hold’s holder, for 50 s returns whole beside the others. Of an encounter’s foes, a hunter that falls is gone, and so is a hunter or a fallen foe that is 75 yd behind them all, unless it is hidden or carries something. A win scores 500, 1 for each second left, 50 for each of the party and 250 for each friend within 25 yd of the goal or in the hold of one of the party who is, the worth of the prizes that those carry, and -100 for each return. A loss scores 1 for each 10 yd gained.',
  },
  {
    id: 'G12',
    title: 'A living plane',
    ruling:
      'The plane is cut into squares of 400 yd, and each point of density gives a square one chance in five of a site: a drifting isle, a wreck, a ruin, a monastery, a storm or a hunting pack. The party has a sign of one from 500 yd. At 120 yd it becomes part of the plane, unless other ground is there already. A table gets at most 100.',
    settings: [{ key: 'wilds', label: 'The density of isles, wrecks, ruins and packs', range: [0, 5] }],
  },
];
