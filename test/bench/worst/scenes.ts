// Tables at their limits, and the worst that can be asked of each. A scene is a paused world and a list of deeds.
import { LIMITS } from '../../../shared/core/limits.ts';
import { check } from '../../../shared/game/game.ts';
import { undeadTemplate } from '../../../shared/game/gm/templates.ts';
import { spellsOf } from '../../../shared/rules/lorn/state.ts';
import { ARSENAL, deed, HARDY, PASS, previews, running, spiral, stage, times, UNDO, zigzag } from './stage.ts';

const MIDDLE = { x: 0, y: 0 };
const NPC = { player: false };

function zigzags() {
  const { world, give, spawn, holder, wait } = stage();
  const painter = holder('Painter', MIDDLE, 100);
  const fighter = spawn('Fighter', { x: -35, y: 3 }, { move: 1000, attacks: ARSENAL });
  const target = spawn('Target', { x: 35, y: 3 }, {}, NPC);
  wait(100);
  const stroke = (index, layers) => ({
    do: 'paint',
    ...layers,
    path: zigzag({ x: index / 25, y: (index % 50) / 10 - 2 }),
    width: 1,
  });
  for (let index = 0; index < 50; index++) give({ ...stroke(index, { medium: 'air' }), as: painter });
  wait(20);
  const swing = { do: 'attack', target, style: 'wild' };
  const grounds = ['mud', 'ice', 'dust'];
  return {
    world,
    deeds: [
      previews('20 previews of 100 attacks', fighter, swing),
      deed(
        '30 more strokes',
        painter,
        ...times(30, (index) => stroke(index, { ground: grounds[index % 3], medium: 'air' })),
      ),
      deed('an attack', fighter, swing),
      ...times(4, () => PASS),
      previews('20 previews over finished strokes', fighter, swing),
      deed('a walk across them', fighter, { do: 'move', to: { x: -35, y: 0 } }),
      ...running(1),
    ],
  };
}

function walls() {
  const { world, give, spawn, holder, wait } = stage();
  const mason = holder('Mason', MIDDLE, 200);
  const walker = spawn('Walker', { x: 0, y: -130 });
  wait(200);
  for (let y = -120; y < 120; y++)
    give({ do: 'shape', as: mason, feature: 'wall', at: { x: -100, y }, to: { x: 100, y } });
  wait(200);
  const across = (index) => zigzag(MIDDLE).map(({ x, y }) => ({ x: y + 4 * index - 96, y: x }));
  const stroke = (index) => ({ do: 'paint', ground: 'mud', path: across(index), width: 1 });
  for (let index = 0; index < 45; index++) give({ ...stroke(index), as: mason });
  wait(30);
  return {
    world,
    deeds: [
      deed('a stroke across them', mason, stroke(46)),
      deed('a walk round them', walker, { do: 'move', to: { x: 0, y: 130 } }),
      ...running(1, 3),
      PASS,
      deed('the widest eraser', mason, { do: 'paint', path: zigzag(MIDDLE), width: LIMITS.strokeYd }),
      deed('the holder walking off', mason, { do: 'move', to: { x: 300, y: 0 } }),
      deed('a smaller hold', mason, { do: 'claim', radius: 60 }),
      UNDO,
      deed('letting go', mason, { do: 'release' }),
    ],
  };
}

/** Rows of short walls with one gap each, at either end by turns. */
function mazeStage(feature) {
  const set = stage();
  const { give, holder, wait } = set;
  const mason = holder('Mason', { x: 0, y: -110 }, 400, {}, NPC);
  wait(400);
  for (let index = 0; index < LIMITS.edits - 10; index++) {
    const row = Math.floor(index / 40);
    const x = 5 * (index % 40) - 100 + (row % 2) * 4;
    const end = (offset) => ({ x: x + 5 * offset, y: 4 * row - 100 + ((index + offset) % 2) });
    give({ do: 'shape', as: mason, feature, at: end(0), to: end(1) });
  }
  wait(300);
  return { ...set, mason };
}

function maze() {
  const { world, spawn, mason } = mazeStage('wall');
  const walker = spawn('Walker', { x: 0, y: -97.5 }, { attacks: ARSENAL, move: 100 });
  const members = times(100, (index) => spawn(`Rat ${index}`, { x: index - 50, y: -93.5 }, {}, NPC));
  const target = spawn('Friend', { x: 20, y: -89.5 });
  return {
    world,
    deeds: [
      deed('a walk through it', walker, { do: 'move', to: { x: 0, y: 90.5 } }),
      previews('20 previews of attacks through walls', walker, { do: 'attack', target, style: 'wild' }),
      deed('30 walks', walker, ...times(30, (index) => ({ do: 'move', to: { x: index, y: 90.5 } }))),
      deed('100 sent through it', 'gm', { do: 'group', members, at: { x: 0, y: 86.5 } }),
      deed('one more wall', 'gm', {
        do: 'shape',
        as: mason,
        feature: 'wall',
        at: { x: -9, y: -105 },
        to: { x: 9, y: -105 },
      }),
      PASS,
      ...running(1),
    ],
  };
}

/** In turns a way has to be found at once. The hunters see their quarry over the hedges, and are many rows from it. */
function hunt() {
  const { world, give, spawn, mason } = mazeStage('hedge');
  const quarry = spawn('Quarry', { x: 0, y: -69.5 }, { move: 1000 });
  const orders = { fights: 'any', asksDefence: false };
  const hunters = times(60, (index) => spawn('Hound', { x: index / 4 - 7, y: -93.5 }, {}, { orders }));
  const members = times(20, (index) => spawn('Rat', { x: index, y: -97.5 }, {}, NPC));
  for (const as of hunters) give({ do: 'orders', as, foe: quarry });
  give({ do: 'startTurns' });
  const wall = { do: 'shape', as: mason, feature: 'wall', at: { x: -9, y: -105 }, to: { x: 9, y: -105 } };
  return {
    world,
    deeds: [
      deed('20 sent through it in turns', 'gm', { do: 'group', members, at: { x: 0, y: 86.5 } }),
      deed('a round', 'gm', { do: 'nextRound' }),
      deed(
        'a turn by orders',
        'gm',
        ...hunters.slice(0, 3).flatMap((who) => [
          { do: 'giveTurn', who },
          { do: 'endTurn', as: who, byOrders: true },
        ]),
      ),
      deed(
        '1,000 yd of it in a turn',
        'gm',
        { do: 'giveTurn', who: quarry },
        { do: 'move', as: quarry, to: { x: 0, y: 90.5 } },
      ),
      deed('one more wall', 'gm', { do: 'giveTurn', who: mason }, wall),
      deed('three rounds', 'gm', ...times(3, () => ({ do: 'nextRound' }))),
    ],
  };
}

function sheets() {
  const { world, spawn } = stage();
  const levels = (kind, count) => Object.fromEntries(times(count, (index) => [`${kind} long ${index}`, 12]));
  const skills = levels('Skill', LIMITS.sheetEntries);
  const full = { ...HARDY, name: 'Scholar', skills, spells: levels('Spell', LIMITS.sheetEntries), attacks: ARSENAL };
  const scholar = spawn('Scholar', MIDDLE, full);
  const maker = spawn('Maker', MIDDLE);
  // They differ only in white space, which a sheet does not keep.
  const namesakes = Object.fromEntries(
    times(LIMITS.sheetEntries, (index) => [`Lore${index.toString(2).replaceAll('0', ' ').replaceAll('1', '\t')}`, 12]),
  );
  const roll = { do: 'say', text: `/roll ${Object.keys(skills).at(-1)}` };
  return {
    world,
    deeds: [
      previews('20 previews of a roll by name', scholar, roll),
      deed('30 such rolls', scholar, ...times(30, () => roll)),
      deed('1,000 skills of one name', maker, { do: 'update', sheet: { name: 'Maker', skills: namesakes } }),
      deed('1,000 languages', maker, {
        do: 'update',
        sheet: { name: 'Maker', languages: levels('Tongue', LIMITS.sheetEntries) },
      }),
      deed('a whole sheet replaced', scholar, { do: 'update', sheet: { ...full, skills: levels('Craft', 500) } }),
      deed('50 copies of it', 'gm', { do: 'duplicate', who: scholar, copies: 50 }),
      {
        ...deed('225 characters of 1,000 skills', maker),
        commands: times(225, (index) => [
          { do: 'sit', creature: null },
          { do: 'create', sheet: { name: `Sage ${index}`, skills } },
        ]).flat(),
        mayBeRefused: true,
      },
      UNDO,
    ],
  };
}

function battle() {
  const { world, give, spawn, holder, wait } = stage();
  const host = holder('Host', MIDDLE, 100);
  wait(100);
  const priest = spawn('Priest', MIDDLE, { traits: { ...HARDY.traits, 'Turn Undead': 10 } });
  const orders = { fights: 'any', asksDefence: false };
  const party = times(48, (index) => spawn(`Hero ${index}`, spiral(index, 8), {}, { player: true, orders }));
  for (const as of [host, priest]) give({ do: 'orders', as, asksDefence: false });
  const zombie = { ...undeadTemplate('zombie').sheet, hp: 500 };
  const horde = times(400, (index) => spawn('Zombie', spiral(index + 1, 3), zombie, { orders }));
  const members = [...party, ...horde];
  return {
    world,
    deeds: [
      deed('50 more', 'gm', { do: 'duplicate', who: horde[0], copies: 50 }),
      previews('20 previews of a turning', priest, { do: 'turn' }),
      deed('a turning', priest, { do: 'turn' }),
      deed('hiding them', 'gm', { do: 'hideGroup', members: horde, hidden: true }),
      deed('revealing them', 'gm', { do: 'hideGroup', members: horde, hidden: false }),
      deed('teleporting them', 'gm', { do: 'group', members, at: { x: 20, y: 0 }, teleport: true }),
      deed('walking them', 'gm', { do: 'group', members: party, at: { x: -20, y: 0 } }),
      deed('a night', 'gm', { do: 'night' }),
      deed('a camp with 24 watches', 'gm', { do: 'camp', watch: party.slice(0, 24), seconds: 8 * 3600 }),
      UNDO,
      PASS,
      ...running(LIMITS.speed),
      deed('turns', 'gm', { do: 'startTurns' }),
      deed('a round', 'gm', { do: 'nextRound' }),
    ],
  };
}

function bots() {
  const { world, spawn, holder, wait } = stage({ drift: true });
  holder('Host', MIDDLE, 100);
  wait(100);
  const policies = ['traveller', 'builder', 'raider', 'priest', 'monkey', 'prowler'];
  for (let index = 1; index < LIMITS.creatures; index++)
    spawn(
      'Bot',
      spiral(index, 20),
      { iq: 11, will: 8 },
      { policy: policies[index % policies.length], orders: { asksDefence: false } },
    );
  return {
    world,
    deeds: [PASS, ...running(1), deed('turns', 'gm', { do: 'startTurns' })],
  };
}

/** All that the GM can put on a table. */
function clutter() {
  const { world, give, spawn, holder, wait } = stage();
  const homes = times(20, (index) => spiral(index, 160));
  const holders = homes.map((at, index) => holder(`Holder ${index}`, at, 40, { attacks: ARSENAL }));
  wait(40);
  const kinds = ['meadow', 'flowers', 'tree', 'sand', 'well', 'boulders'];
  for (let index = 0; index < LIMITS.edits - 100; index++) {
    const at = spiral(1 + Math.floor(index / 20), 7, homes[index % 20]);
    give({ do: 'shape', as: holders[index % 20], feature: kinds[Math.floor(index / 20) % kinds.length], at });
  }
  wait(45);
  const strays = times(200, (index) => spawn('Stray', spiral(index, 35), {}, NPC));
  for (let index = 0; index < LIMITS.pockets - 1; index++)
    give({ do: 'pocket', substance: 'air', at: spiral(index, 22), radius: 14 });
  for (let index = 0; index < LIMITS.landmarks; index++) {
    give({ do: 'landmark', name: `Place ${index}`, kind: 'ground', at: spiral(index, 40), radius: 8 });
    give({ do: 'site', kind: 'ley', at: spiral(index, 40), yards: 500, heading: index });
  }
  for (let index = 0; index < LIMITS.storms; index++)
    give({ do: 'storm', at: spiral(index, 150), radius: LIMITS.stormRadiusYd, seconds: 3600 });
  const second = world.tick / 10 + 15;
  for (let index = 0; index < LIMITS.plans; index++)
    give({
      do: 'schedule',
      second,
      command: { do: 'group', members: strays.slice(index, index + 10), at: spiral(index, 30) },
    });
  const [first] = holders;
  return {
    world,
    deeds: [
      deed('30 fills', first, ...times(LIMITS.spreadingFills - 1, () => ({ do: 'shape', medium: 'air' }))),
      deed('a hold over all the others', 'gm', { do: 'grant', who: first, radius: 1000 }),
      UNDO,
      deed('the widest pocket', 'gm', {
        do: 'pocket',
        substance: 'fire',
        at: MIDDLE,
        radius: LIMITS.pocketRadiusYd,
        over: true,
      }),
      UNDO,
      deed('every holder walking', 'gm', { do: 'group', members: holders, at: { x: 500, y: 0 } }),
      PASS,
      { ...PASS, name: '200 plans in one second' },
      deed('a look', 'gm', { do: 'look', at: { x: 100, y: 100 } }),
      deed('a checkpoint', 'gm', { do: 'checkpoint', name: 'Clutter' }),
      ...running(LIMITS.speed),
      deed('the Limbo rules off', 'gm', { do: 'rulings', limbo: false }),
    ],
  };
}

/** As many holds as there can be characters, all on one island. */
function throng() {
  const { world, give, holder, wait } = stage();
  const host = holder('Host', MIDDLE, 150, { will: 30 });
  wait(150);
  const holders = times(LIMITS.characters - 1, (index) => holder(`Holder ${index}`, spiral(index + 1, 12), 15));
  wait(20);
  for (const [index, as] of holders.entries()) give({ do: 'shape', as, ground: ['mud', 'ice', 'dust'][index % 3] });
  const { id: against } = world.limbo.holds[0];
  return {
    world,
    deeds: [
      deed('a fill under them all', host, { do: 'shape', ground: 'ice', medium: 'air' }),
      PASS,
      deed('every holder walking', 'gm', { do: 'group', members: holders, at: { x: 30, y: 0 } }),
      ...running(1),
      deed('every holder teleported', 'gm', { do: 'group', members: holders, at: { x: -30, y: 0 }, teleport: true }),
      deed('a contest over them all', host, { do: 'claim', radius: 140, against }),
      deed('letting go', host, { do: 'release' }),
      PASS,
      deed('the Limbo rules off', 'gm', { do: 'rulings', limbo: false }),
    ],
  };
}

/** Wide holds in a ring, which all overlap and have not finished filling, so that each shows only as a crescent. */
function rosette() {
  const { world, give, holder, wait } = stage();
  const holders = times(LIMITS.characters, (index) => holder(`Holder ${index}`, spiral(index, 20), 1, { will: 30 }));
  for (const [index, who] of holders.entries()) {
    give({ do: 'shape', as: who, ground: ['mud', 'ice', 'dust'][index % 3] });
  }
  wait(2);
  for (const who of holders) give({ do: 'grant', who, radius: 200 });
  wait(195);
  const some = holders.filter((_, index) => index % 50 === 49);
  const { id: against } = world.limbo.holds[0];
  return {
    world,
    deeds: [
      ...some.map((as) => deed('a contest', as, { do: 'claim', radius: 210, ground: 'earth', against })),
      deed('a second', 'gm', { do: 'pass', seconds: 1 }),
      deed('a walk', some[0], { do: 'move', to: MIDDLE }),
      ...some.map((who) => deed('a wider hold', 'gm', { do: 'grant', who, radius: 220 })),
      PASS,
      deed('letting go', some[1], { do: 'release' }),
    ],
  };
}

/** Frail holders on one island, who all lose their holds in the same second. */
function rout() {
  const { world, give, holder, wait } = stage();
  holder('Host', MIDDLE, 150);
  wait(150);
  const frail = { hp: 1, dr: 0, ht: 3, traits: {} };
  const holders = times(LIMITS.characters, (index) => holder(`Holder ${index}`, spiral(index + 1, 12), 15, frail, NPC));
  wait(1);
  for (const as of holders) give({ do: 'shape', as, ground: 'ice' });
  wait(20);
  return {
    world,
    deeds: [
      deed('hiding them', 'gm', { do: 'hideGroup', members: holders, hidden: true }),
      UNDO,
      deed('fire over them', 'gm', { do: 'pocket', substance: 'magma', at: MIDDLE, radius: 200, over: true }),
      PASS,
    ],
  };
}

/** Holders who overlap, each with as many fills spreading as they may have. */
function flood() {
  const { world, give, holder, wait } = stage();
  const holders = times(50, (index) => holder(`Holder ${index}`, spiral(index, 60), 100));
  wait(100);
  for (const as of holders)
    for (let index = 1; index < LIMITS.spreadingFills; index++) {
      const fill = { do: 'shape', as, ground: index % 2 ? 'ice' : 'mud', medium: index % 2 ? 'air' : 'smoke' };
      if (!check(world, { role: 'gm' }, fill)) give(fill);
    }
  wait(30);
  return {
    world,
    deeds: [
      deed('the highest holder walking', holders[0], { do: 'move', to: { x: 40, y: 0 } }),
      deed('two seconds', 'gm', { do: 'pass', seconds: 2 }),
      deed('a smaller hold', holders[1], { do: 'claim', radius: 50 }),
      deed('letting go', holders[2], { do: 'release' }),
    ],
  };
}

/** Islands of their own, which one hold then comes to cover. */
function archipelago() {
  const { world, give, holder, wait } = stage({ drift: true });
  const holders = times(LIMITS.characters, (index) => holder(`Holder ${index}`, spiral(index, 120), 10));
  for (const who of holders) give({ do: 'drift', who, heading: 90 });
  wait(10);
  for (const as of holders) give({ do: 'shape', as, ground: 'ice' });
  wait(10);
  return {
    world,
    deeds: [
      deed('a step to the next reroll', 'gm', { do: 'toReroll' }),
      deed('a pause', 'gm', { do: 'pause' }),
      deed('a hold over them all', 'gm', { do: 'grant', who: holders[0], radius: 2000 }),
      { ...PASS, name: '249 collisions' },
      deed('the holder walking off', holders[0], { do: 'move', to: { x: 9000, y: 0 } }),
      deed('letting go', holders[0], { do: 'release' }),
    ],
  };
}

/** Fine strokes are baked until the table takes no more. Then a neighbour's island runs into them. */
function mosaic() {
  const { world, give, spawn, holder, wait } = stage();
  const neighbour = holder('Neighbour', { x: 400, y: 0 }, 30);
  const painter = holder('Painter', MIDDLE, 150, {}, NPC);
  const newcomer = holder('Newcomer', { x: -400, y: 0 }, 30);
  const archer = spawn('Archer', { x: -100, y: 0 }, { attacks: ARSENAL, move: 100 });
  const target = spawn('Target', { x: 100, y: 0 });
  wait(150);
  const stroke = (index) => ({
    do: 'paint',
    as: painter,
    ground: ['mud', 'ice', 'dust'][index % 3],
    path: zigzag(spiral(index % 400, 10)),
    width: 1,
  });
  for (let index = 0; index < 400 && !check(world, { role: 'gm' }, stroke(index)); index++) {
    give(stroke(index));
    if (index % 50 === 49) wait(150);
  }
  wait(150);
  return {
    world,
    deeds: [
      previews('20 previews across them', archer, { do: 'attack', target, style: 'wild' }),
      deed('a smaller hold', 'gm', { do: 'grant', who: painter, radius: 90 }),
      UNDO,
      deed('the holder teleported', 'gm', { do: 'group', members: [painter], at: { x: 40, y: 0 }, teleport: true }),
      UNDO,
      deed('a fill under them', 'gm', { do: 'shape', as: painter, ground: 'ice', medium: 'smoke' }),
      UNDO,
      deed('a wider hold', 'gm', { do: 'grant', who: painter, radius: 151 }),
      PASS,
      deed('a lower holder on them', 'gm', { do: 'group', members: [newcomer], at: { x: -140, y: 0 }, teleport: true }),
      { ...PASS, name: 'the collision with that' },
      deed('a neighbour’s hold over them', neighbour, { do: 'claim', radius: 500 }),
      { ...PASS, name: 'the collision' },
      PASS,
    ],
  };
}

/** The most that fits in a message or a field, whether or not it makes sense. */
function messages() {
  const { world, give, spawn } = stage();
  const talker = spawn('Talker', MIDDLE);
  const spell = (index) => ({ name: `Spell ${index}`, cost: 1, time: 1, duration: 60, effect: 'armour 2' });
  for (let index = 0; spellsOf(world.lorn).length < LIMITS.spells - 1; index++)
    give({ do: 'listSpell', spell: spell(index) });
  const junk = (name, by, command) => ({ ...deed(name, by, ...times(25, () => command)), mayBeRefused: true });
  const keys = (count, value) => Object.fromEntries(times(count, (index) => [`k${index}`, value]));
  return {
    world,
    deeds: [
      junk('10,000 unknown fields', talker, { do: 'stop', ...keys(10_000, 0) }),
      junk('a path of 40,000 lists', talker, { do: 'paint', width: 1, path: times(40_000, () => []) }),
      junk('9,000 skills that are not numbers', talker, {
        do: 'update',
        sheet: { name: 'Talker', skills: keys(9000, '') },
      }),
      junk('40,000 empty attacks', talker, {
        do: 'update',
        sheet: { name: 'Talker', attacks: times(40_000, () => ({})) },
      }),
      junk('40,000 previews', talker, { do: 'preview', commands: times(40_000, () => ({})) }),
      junk('60,000 changes to forget', talker, {
        do: 'update',
        sheet: { name: 'Talker' },
        forget: times(60_000, () => 0),
      }),
      junk('120 kB of talk', talker, { do: 'say', text: `/roll ${'1d+'.repeat(40_000)}` }),
      deed('100 dice', talker, ...times(25, () => ({ do: 'say', text: '/roll 100d' }))),
      junk('a plan of 40,000 members', 'gm', {
        do: 'schedule',
        second: 99,
        command: { do: 'hideGroup', members: times(40_000, () => []) },
      }),
      junk('a raw table of 4,000 characters', 'gm', { do: 'rawTable', rows: `${'1-6, '.repeat(790)}soup` }),
      deed('the last spell of the list', 'gm', { do: 'listSpell', spell: spell('Omega') }),
      deed('a spell taken off it', 'gm', { do: 'unlistSpell', spell: 'Spell Omega' }),
    ],
  };
}

function vast() {
  const { world, give, spawn, holder, wait } = stage({ sightYd: 110 });
  const far = LIMITS.coordinateYd;
  const giant = holder('Giant', MIDDLE, far, { will: LIMITS.score, move: 1000 });
  const runner = spawn('Runner', { x: 5, y: 0 }, { move: 1000, attacks: ARSENAL });
  const target = spawn('Target', { x: 900, y: 0 });
  wait(1000);
  give({ do: 'shape', as: giant, feature: 'palace', at: { x: 0, y: 40 } });
  return {
    world,
    deeds: [
      previews('20 previews of a charge of 900 yd', runner, { do: 'attack', target, style: 'wild' }),
      deed(
        '30 fills',
        giant,
        ...times(LIMITS.spreadingFills - 1, (index) => ({ do: 'shape', ground: index % 2 ? 'ice' : 'mud' })),
      ),
      deed('the widest brush', giant, { do: 'paint', ground: 'dust', path: zigzag(MIDDLE), width: LIMITS.strokeYd }),
      deed('the longest walk', runner, { do: 'move', to: { x: far, y: far } }),
      deed('the same with the hold', giant, { do: 'move', to: { x: -far, y: far } }),
      PASS,
      ...running(LIMITS.speed),
      deed('a smaller hold', giant, { do: 'claim', radius: 1e6 }),
      deed('turns', 'gm', { do: 'startTurns' }, { do: 'giveTurn', who: giant }),
      deed('a step of the longest walk', giant, { do: 'move', to: { x: far, y: -far } }),
      deed('a round', 'gm', { do: 'nextRound' }, { do: 'giveTurn', who: giant }),
      deed('a move of 1,000 yd in a turn', giant, { do: 'move', to: MIDDLE }),
    ],
  };
}

export const SCENES = {
  zigzags: ['50 zigzag strokes, and 100 attacks on a sheet', zigzags],
  walls: ['240 walls of 200 yd under spreading strokes', walls],
  maze: ['a maze of 2,000 walls', maze],
  hunt: ['a fight in turns in that maze', hunt],
  sheets: ['sheets of 1,000 skills', sheets],
  battle: ['a battle of 500', battle],
  bots: ['500 bots', bots],
  clutter: ['2,000 features, 500 pockets, 200 landmarks and 200 plans', clutter],
  throng: ['250 holds on one island', throng],
  rosette: ['250 holds that all overlap', rosette],
  rout: ['250 holds that end at once', rout],
  flood: ['1,450 spreading fills', flood],
  archipelago: ['250 islands', archipelago],
  mosaic: ['as much baked ground as a table takes', mosaic],
  messages: ['messages of 128 kB', messages],
  vast: ['a hold of a billion yards', vast],
};
