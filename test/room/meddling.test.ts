// Where features meet: a Crossing and the ready adventure are played while a GM does one thing after another to them.
import { expect, test } from 'vitest';
import { allAtOnce } from '../../shared/core/steps.ts';
import { startingCrossing } from '../../shared/game/crossing/generate.ts';
import { brokenInvariants } from '../../server/cli/scenario/invariants.ts';
import { PRESETS } from '../../shared/game/presets.ts';
import { view } from '../../shared/game/view/index.ts';
import { positionOf } from '../../shared/gurps/world.ts';
import { bench } from '../support/bench.ts';
import { filmed, filmOf } from '../support/films.ts';

const SPY = 'Lurking spy';

/** What an undo must bring back. The log goes on, and so does the time played. */
const undoable = ({ logged: _logged, struck: _struck, playedSeconds: _played, ...world }) =>
  JSON.parse(JSON.stringify(world));

async function sitting(world, game) {
  const table = bench({ world, records: true });
  table.host.store.save.game = game;
  table.host.audit = (now) => expect(brokenInvariants(now)).toEqual([]);
  const play = { ...table, told: [], world: async () => (await table.table()).world };
  play.enterAll = async () => {
    play.gm = await table.enter();
    [play.phone, play.laptop, play.watcher] = [
      await table.enter('Brann'),
      await table.enter('Brann'),
      await table.enter('watcher'),
    ];
    play.told.push(play.phone.updates, play.watcher.updates);
  };
  /** Sends a command, and answers whatever then waits for the GM. */
  play.give = async (command) => {
    await play.gm.do(command);
    while (play.gm.view.table.skipping) await table.wait(100);
  };
  play.answerAll = async () => {
    for (let prompt; (prompt = Object.values(play.gm.view.prompts)[0]);)
      await play.gm.do({ do: 'answer', prompt: prompt.id, option: prompt.default });
  };
  play.run = async (seconds) => {
    if (play.gm.view.story.encounter) await play.give({ do: 'encounter', choice: 'accept' });
    await play.give({ do: 'run', speed: 10 });
    await table.wait(100 * seconds);
    await play.give({ do: 'pause' });
    await play.answerAll();
  };
  await play.enterAll();
  return play;
}

const MEDDLING = {
  async 'a hidden creature'(play) {
    const world = await play.world();
    const at = positionOf(world, world.creatures[play.idOf('Brann')]);
    const sheet = { name: SPY, hp: 9000, traits: { "Doesn't Breathe": 1 } };
    const { made } = await play.gm.send({ do: 'spawn', sheet, at, hidden: true });
    await play.give({ do: 'addThing', who: made, thing: `Coat of the ${SPY}` });
    await play.give({ do: 'note', title: `About the ${SPY}`, text: SPY, creature: made, onArrival: true });
  },
  async 'an undo'(play) {
    const before = undoable(await play.world());
    await play.give({ do: 'pass', seconds: 40 });
    const after = undoable(await play.world());
    await play.give({ do: 'undo' });
    expect(undoable(await play.world())).toEqual(before);
    await play.give({ do: 'redo' });
    expect(undoable(await play.world())).toEqual(after);
  },
  async 'a restart'(play) {
    const before = [undoable(await play.world()), play.phone.view.self];
    await (await play.table()).saveRecording();
    await play.restart();
    await play.enterAll();
    expect([undoable(await play.world()), play.phone.view.self]).toEqual(before);
  },
  async turns(play) {
    const { tick } = play.gm;
    await play.give({ do: 'startTurns' });
    while (play.gm.view.turns && play.gm.tick < tick + 30) {
      await play.answerAll();
      const { current } = play.gm.view.turns;
      await play.give(current ? { do: 'endTurn', as: current, byOrders: true } : { do: 'nextRound' });
    }
    await play.answerAll();
    await play.give({ do: 'endTurns' });
  },
  async 'a plan'(play) {
    const command = { do: 'addThing', who: play.idOf('Brann'), thing: `Gift ${play.gm.tick}` };
    await play.give({ do: 'schedule', second: Math.floor(play.gm.tick / 10) + 1, command });
    await play.give({ do: 'pass', seconds: 1 });
    expect(JSON.stringify(play.laptop.view)).toContain(command.thing);
  },
  async 'a slow link'(play) {
    const thing = `Coin ${play.gm.tick}`;
    await play.give({ do: 'condition', who: play.idOf('Brann'), clear: ['stunned', 'unconscious'] });
    await play.give({ do: 'addThing', who: play.idOf('Brann'), thing, count: 3 });
    await play.give({ do: 'pass', seconds: 1 });
    // The answers are late, so it is sent again at once, and again by the page that rejoins.
    const send = () =>
      play.phone.send({ do: 'drop', thing, count: 1 }, { page: 'slow', count: play.gm.tick, since: 0 });
    const replies = await Promise.all([send(), send()]);
    play.phone.leave();
    play.phone = await play.enter('Brann');
    play.told.push(play.phone.updates);
    expect([...replies, await send()].map(({ reason }) => reason)).toEqual([undefined, undefined, undefined]);
    expect(play.laptop.view.things.own.find(({ name }) => name === thing).count).toBe(2);
  },
  'a skip': (play) => play.give({ do: 'skip', seconds: 30 }),
  async 'a rewind'(play) {
    await play.give({ do: 'checkpoint', name: 'Here' });
    const { id, tick } = Object.values(play.gm.view.checkpoints).findLast(({ label }) => label === 'Here');
    const { creatures, adventure } = undoable(await play.world());
    await play.run(20);
    await play.give({ do: 'rewind', to: id });
    expect(undoable(await play.world())).toMatchObject({ tick, creatures, adventure });
  },
};

/** Returns all that players were told, or can see in the replay. */
async function meddleWith(play) {
  for (let round = 0; round < 2; round++) {
    for (const [what, meddle] of Object.entries(MEDDLING)) {
      await play.run(5);
      await meddle(play);
      await play.answerAll();
      const world = await play.world();
      expect(play.phone.view, `two devices, after ${what}`).toEqual(play.laptop.view);
      expect(play.phone.view.self, `a fresh view, after ${what}`).toEqual(
        JSON.parse(JSON.stringify(view(world, { role: 'player', creature: play.idOf('Brann') }).self)),
      );
    }
  }
  const film = await filmOf(play, 'players');
  const views = film.frames.map((_, index) => film.viewAt(index));
  expect([film.frames.at(-1).tick, filmed(views.at(-1), 'players')]).toEqual([
    play.gm.tick,
    filmed(play.watcher.view, 'players'),
  ]);
  expect(play.report).not.toHaveBeenCalled();
  return JSON.stringify([play.told, views, film.frames]);
}

test('a Crossing stands being meddled with', async () => {
  const play = await sitting(allAtOnce(startingCrossing('A', 'easy')), 'on');
  expect(await meddleWith(play)).not.toContain(SPY);
});

test('so does the journey to the priory', async () => {
  const play = await sitting(PRESETS.bell('A'));
  const members = ['Zeth', 'Mira', 'Galen', 'Brann'].map(play.idOf);
  const [landmark] = Object.entries(play.gm.view.landmarks).find(([, { name }]) => name === 'The priory');
  await play.give({ do: 'claim', as: members[0], radius: 15, ground: 'earth', medium: 'air' });
  await play.run(20);
  await play.give({ do: 'travelTogether', members, landmark });
  expect(await meddleWith(play)).not.toContain(SPY);
});
