// One seeded game of bots and faults at a live table. It is written as scenario steps as it is played, so a failure is a
// scenario file.
import { readdirSync } from 'node:fs';
import seedrandom from 'seedrandom';
import { parse, stringify } from 'yaml';
import { Unsound } from '../../server/cli/scenario/steps.ts';
import { BOTS } from '../../shared/bots/index.ts';
import { TICKS_PER_SECOND } from '../../shared/core/time.ts';
import { commandsFrom } from '../../shared/game/bot-seat.ts';
import { check, GAME_COMMANDS } from '../../shared/game/game.ts';
import { SETTINGS } from '../../shared/game/rulebook/index.ts';
import { positionOf } from '../../shared/gurps/world.ts';
import { NO_STANDING_ORDERS } from '../../shared/rules/limbo/standing-orders.ts';
import { SUBSTANCES } from '../../shared/rules/limbo/substances.ts';
import { SPELLS } from '../../shared/rules/lorn/spells.ts';
import { ALL_COMMANDS } from '../../shared/table/commands.ts';
import { inventor } from '../support/inventor.ts';
import { ADEPT, PRELUDES, THRALL } from './preludes.ts';
import { Referee } from './referee.ts';

const FAULTS = ['refusals', 'lost answers', 'disconnects', 'restarts', 'undo', 'overrides'];
const SKIPS = ['pass', 'skip', 'toReroll'];
/** What most of a real game is made of. */
const STAPLES = ['claim', 'claim', 'shape', 'shape', 'paint', 'takeBack', 'move', 'attack', 'cast'];
const MOST_CREATURES = 8;
/** A command that no earlier game has had accepted is tried this often before the others. */
const HEAD_START = 10;
const VISITOR = 'x00000000001';
const SAVES = readdirSync('test/saves').flatMap((file) => (file.endsWith('.limbo.json') ? `test/saves/${file}` : []));

/** 6. Every fourth seed starts from a frozen save, each in its turn. */
function headOf(seed, random, pick) {
  const head = { title: `Swarm ${seed}`, audit: true };
  if (seed % 4 === 0) return { ...head, from: SAVES.toSorted()[(seed / 4) % SAVES.length] };
  const settings = SETTINGS.filter(
    ({ key }) => !['limbo', 'turning', 'lorn', 'pointBudget'].includes(key) && random() < 0.15,
  );
  const valueOf = ({ range }) =>
    range ? pick([range[0], range[0] + Math.floor(random() * Math.min(20, range[1] - range[0]))]) : random() < 0.5;
  const creatures = Array.from({ length: 3 + Math.floor(random() * 2) }, (_, index) => {
    const { sheet } = pick(Object.values(BOTS));
    const gifts = { Magery: 1, 'Turn Undead': pick([0, 3]), Initiation: pick([0, 3]), Luck: pick([0, 0, 2]) };
    return {
      ...sheet,
      ...(random() < 0.8 && { hp: 300, ht: 14, dr: pick([0, 25]) }),
      name: `${sheet.name} ${index}`,
      traits: { ...gifts, ...sheet.traits, "Doesn't Breathe": pick([0, 1, 1]) },
      spells: Object.fromEntries(SPELLS.flatMap(({ name }) => (random() < 0.4 ? [[name, 14]] : []))),
      at: [index * 2, index % 2],
    };
  });
  return {
    ...head,
    rules: ['limbo', 'turning', 'lorn'].filter(() => random() < 0.85),
    rulings: {
      raw: pick([null, null, 'air', pick(SUBSTANCES)]),
      fallenReturn: random() < 0.5,
      // Most of the work of a view is in the areas that are in sight.
      ...(random() < 0.75 && { sightYd: 20 }),
      ...Object.fromEntries(settings.map((each) => [each.key, valueOf(each)])),
    },
    creatures: [...creatures, { name: 'Bones', undead: 'skeleton', hp: 100, at: [1, 1] }],
  };
}

const yamlOf = (head, steps) =>
  `${stringify(head)}steps:\n${steps.map((step) => `  - ${stringify(step, { collectionStyle: 'flow', lineWidth: 0, aliasDuplicateObjects: false }).trim()}`).join('\n') || '  []'}\n`;

const causeOf = (error) => (error instanceof Unsound ? error.message : error.stack);

/** Plays a file that the swarm wrote, with all of the swarm's checks. Returns what went wrong, if anything did. */
export async function replay(yaml) {
  const { steps, ...head } = parse(yaml);
  try {
    const referee = await Referee.open(head);
    for (const step of steps) await referee.take(step);
    return undefined;
  } catch (error) {
    return causeOf(error);
  }
}

class Swarm {
  steps = [];
  /** The seconds are of game time: on the running clock, and in skips or turns. */
  counts = { played: 0, skipped: 0, accepted: 0, refused: 0, agreed: 0, repeated: 0, restarts: 0 };
  /** How often each verb has been accepted. */
  verbs = new Map();
  #tried = new Map();
  #policies = new Map();
  #awayUntil = new Map();
  #round = 0;

  constructor(seed, edges, covered) {
    for (const verb of covered) this.#tried.set(verb, HEAD_START);
    this.random = seedrandom(`swarm ${seed}`);
    Object.assign(this, inventor(this.random, edges));
    this.head = headOf(seed, this.random, this.pick);
    this.faults = FAULTS.filter(() => this.random() < 0.7);
  }

  get world() {
    return this.referee.table.world;
  }

  get #save() {
    return this.referee.table.host.store.save;
  }

  #happens(fault, chance) {
    return this.faults.includes(fault) && this.random() < chance;
  }

  async #take(written) {
    this.steps.push(written);
    const { tick } = this.world;
    const reply = await this.referee.take(written);
    const wentBack = ['undo', 'redo', 'rewind', 'override'].includes(written.send?.do) || written.strain;
    if (!wentBack) this.counts[written.pulses ? 'played' : 'skipped'] += (this.world.tick - tick) / TICKS_PER_SECOND;
    return reply;
  }

  async #restart() {
    this.counts.restarts++;
    await this.#take({ strain: 'reload' });
  }

  /** Sends a command as a bot does, or as a page does, which asks for its costs and then mostly agrees to them. */
  async #send(by, send, asks = false) {
    const count = this.steps.length;
    let step = { by, send, ticket: { page: 'p', count, since: count }, ...(asks && { agreed: [] }) };
    let reply = await this.#take(step);
    if (asks && reply.costs && this.random() < 0.8) {
      step = { ...step, agreed: reply.costs.map(({ id }) => id) };
      reply = await this.#take(step);
      this.counts.agreed += Number(reply.ok);
    }
    this.counts[reply.ok ? 'accepted' : 'refused']++;
    if (!reply.ok) return reply;
    this.verbs.set(send.do, (this.verbs.get(send.do) ?? 0) + 1);
    if (!this.#happens('lost answers', 0.06)) return reply;
    if (this.#happens('restarts', 0.3)) await this.#restart();
    this.counts.repeated++;
    return this.#take(step);
  }

  /** A command with that verb, from someone who may well give it. */
  #makeUp(verb, self = this.pick(Object.values(this.world.creatures))) {
    const { world } = this;
    const creatures = Object.values(world.creatures);
    const command = this.invent(verb, { world, self, creatures, save: this.#save, log: this.referee.table.log });
    if (SKIPS.includes(verb) && command.seconds > 3600) command.seconds = 3600;
    const { by } = ALL_COMMANDS.get(verb);
    const [seat] = [...this.#save.seats].find(([, { creature }]) => creature === self.id) ?? [];
    if (by === 'anyone' && this.random() < 0.4) return { by: VISITOR, command, actor: { role: 'player' } };
    if (by !== 'gm' && seat && this.random() < 0.85)
      return { by: seat, command, actor: { role: 'player', creature: self.id } };
    return { by: 'gm', command: by === 'creature' ? { ...command, as: self.id } : command, actor: { role: 'gm' } };
  }

  /** A command that the game would now take, if a few tries find one. Only the table can say if it would take its own. */
  #findFor(verb, self) {
    for (let tries = 0; tries < 4; tries++) {
      const move = this.#makeUp(verb, self);
      const refusal = GAME_COMMANDS.has(verb) && check(this.world, move.actor, move.command);
      if (!refusal || refusal.onlyAWarning) return { ...move, asks: Boolean(refusal) || this.random() < 0.7 };
    }
    return undefined;
  }

  async #makeOpening(verb) {
    const at = positionOf(this.world, this.pick(Object.values(this.world.creatures)));
    const spawn = async (sheet, player) =>
      (await this.#send('gm', { do: 'spawn', sheet, player, at, orders: NO_STANDING_ORDERS })).made;
    const adept = await spawn({ ...ADEPT, name: `Adept ${this.steps.length}` }, true);
    const thrall = await spawn(THRALL, false);
    for (const { by = 'gm', ...command } of [...PRELUDES[verb]({ adept, thrall, at }), { do: 'pass', seconds: 1 }])
      await this.#send(by, command);
    return this.world.creatures[adept] && this.#findFor(verb, this.world.creatures[adept]);
  }

  /** Gives the command that has been tried least, of those that could be accepted. */
  async #giveRarest() {
    const { played, skipped } = this.counts;
    const tries = (verb) => this.#tried.get(verb) ?? 0;
    const verbs = [...ALL_COMMANDS.keys()]
      .filter((verb) => !SKIPS.includes(verb) || skipped < played / 8)
      .map((verb) => ({ verb, rank: tries(verb) + this.random() }))
      .toSorted((a, b) => a.rank - b.rank);
    for (const { verb } of verbs) {
      const accepted = this.verbs.get(verb);
      const found = (GAME_COMMANDS.has(verb) || !PRELUDES[verb]) && this.#findFor(verb);
      if (!found && (!PRELUDES[verb] || this.world.turns || this.random() < 0.5)) continue;
      const move = found || (await this.#makeOpening(verb));
      if (move) await this.#send(move.by, move.command, move.asks);
      this.#tried.set(verb, tries(verb) + (found && this.verbs.get(verb) === accepted ? 0.3 : 1));
      return;
    }
  }

  /** Each seat's bot goes by what its own page shows. */
  async #playSeats() {
    for (const seat of [...this.#save.seats.keys()].slice(0, 4)) {
      if (this.#round < this.#awayUntil.get(seat)) continue;
      if (!this.referee.table.pages.has(seat)) await this.#send(seat, { do: 'dismissNotice' });
      if (!this.#policies.has(seat))
        this.#policies.set(seat, BOTS[this.pick(['traveller', 'builder', 'raider', 'priest', 'monkey'])].policy);
      const { view, tick } = this.referee.pages.get(seat);
      const free = Object.values(this.world.creatures).find(({ id, player }) => player && !view.table.seated[id]);
      if (!view.self && free) await this.#send(seat, { do: 'sit', creature: free.id });
      for (const send of commandsFrom(this.#policies.get(seat), view, tick, tick - TICKS_PER_SECOND, this.random))
        await this.#send(seat, send);
    }
  }

  async #meddle() {
    const { pick, random } = this;
    if (this.#happens('refusals', 0.3)) {
      const { command } = this.#makeUp(pick([...ALL_COMMANDS.keys()].filter((verb) => !SKIPS.includes(verb))));
      const spoilt = random() < 0.5 && { [pick(Object.keys(command))]: pick([Number.NaN, null, -1e300, '__proto__']) };
      await this.#send(pick(['gm', ...this.#save.seats.keys()]), { ...command, ...spoilt });
    }
    if (this.#happens('undo', 0.15)) {
      // A wound gives the log something to take back.
      if (random() < 0.6) await this.#send('gm', this.#makeUp('injure').command);
      for (const way of pick([['undo'], ['undo', 'redo'], ['undo', 'undo', 'redo']]))
        await this.#send('gm', { do: way });
    }
    if (this.#happens('overrides', 0.1)) await this.#send('gm', this.#makeUp('override').command);
    if (this.#happens('restarts', 0.04)) await this.#restart();
    if (this.#happens('disconnects', 0.04)) {
      await this.#take({ strain: 'disconnect' });
      this.#awayUntil.set(pick([...this.#save.seats.keys()]), this.#round + 10);
    }
  }

  /** The GM keeps the table peopled, the fallen rising and the clock running. */
  async #keepGoing() {
    const { pick, random } = this;
    const gm = (command) => this.#send('gm', command);
    const everyone = () => Object.values(this.world.creatures);
    if (this.referee.table.pages.get('gm')?.pretending) await gm({ do: 'viewAs', creature: null });
    for (const { id } of everyone().slice(MOST_CREATURES)) await gm({ do: 'remove', who: id });
    if (everyone().filter(({ player }) => player).length < 2)
      await gm({ do: 'spawn', sheet: { name: `Newcomer ${this.steps.length}`, hp: 200, iq: 14 }, player: true });
    const fallen = pick(everyone().filter(({ conditions }) => conditions.length > 0));
    if (fallen && random() < 0.4) await gm({ do: 'restore', who: fallen.id });
    const [seat, { wants } = {}] = [...this.#save.seats].find(([, each]) => each.wants) ?? [];
    if (seat) await gm(random() < 0.6 ? { do: 'turnDown', seat } : { do: 'assign', seat, creature: wants });
    if (this.world.turns) {
      const [prompt] = this.world.prompts;
      if (random() < 0.2) await gm({ do: 'endTurns' });
      else if (prompt) await gm({ do: 'answer', prompt: prompt.id, option: pick(prompt.options) });
      else await gm({ do: 'endTurn', as: this.world.turns.current, byOrders: true });
    }
    if (!this.world.turns && (this.#save.paused || !this.referee.table.pages.has('gm') || random() < 0.2))
      await gm({ do: 'run', speed: pick([1, 1, 3, 10, 10, 30, 120, 600]) });
  }

  async play(rounds) {
    this.referee = await Referee.open(this.head);
    for (; this.#round < rounds; this.#round++) {
      await this.#keepGoing();
      await this.#take({ pulses: this.pick([1, 2, 4]) });
      await this.#playSeats();
      const staple = Object.keys(this.world.creatures).length > 0 && this.#findFor(this.pick(STAPLES));
      if (staple) await this.#send(staple.by, staple.command, staple.asks);
      for (let count = 0; count < 3 && Object.keys(this.world.creatures).length > 1; count++) await this.#giveRarest();
      if (Object.keys(this.world.creatures).length > 0) await this.#meddle();
      if (this.random() < 0.02) await this.#take({ strain: 'properties' });
    }
    await this.#take({ strain: 'properties' });
  }
}

/** Returns what was played, and the failure if there was one. `edges` is as for an inventor, and `covered` verbs can wait. */
export async function playSeed(seed, rounds, edges = 0, covered = []) {
  const swarm = new Swarm(seed, edges, covered);
  const { head, faults, steps, counts, verbs } = swarm;
  const failure = await swarm.play(rounds).catch((error) => ({
    cause: `Seed ${seed} (${faults.join(', ')}), step ${steps.length}: ${causeOf(error)}`,
    scenario: yamlOf(head, steps),
  }));
  return { counts: { ...counts, updates: swarm.referee?.updates ?? 0 }, verbs, failure };
}
