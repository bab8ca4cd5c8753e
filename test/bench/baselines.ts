// The same scene written the ordinary Colyseus way, with no rules and no saving. Run as: baselines.js usual|bare PLAYERS
import { Room, Server } from '@colyseus/core';
import { Encoder, schema, StateView, t } from '@colyseus/schema';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { WebSocket } from 'ws';
import { homeOf, latticePointsWithin } from '../../shared/space/lattice.ts';
import { add, distance, randomDirection, scale, toward } from '../../shared/space/vector.ts';
import { homeOfPlayer, paceOfPlayer } from './field.ts';

globalThis.WebSocket ??= WebSocket;
Encoder.BUFFER_SIZE = 4 * 1024 * 1024;

const [kind, count] = [process.argv[2], Number(process.argv[3])];
const [SIGHT_YD, STEP_MS] = [60, 50];

const Thing = schema({ x: t.float32(), y: t.float32(), kind: t.uint8() }, 'Thing');
const State =
  kind === 'usual'
    ? schema({ creatures: t.map(Thing).view(), areas: t.map(Thing).view() }, 'State')
    : schema({ creatures: t.map(Thing) }, 'State');
const thingAt = ({ x, y }) => Object.assign(new Thing(), { x, y, kind: 1 });

class Baseline extends Room {
  walkers = new Map();
  drifters = [];

  onCreate() {
    this.state = new State();
    this.patchRate = STEP_MS;
    this.onMessage('move', (client, to) => (this.walkers.get(client).to = to));
    this.setTimestep(() => this.step(), STEP_MS);
    if (kind === 'bare') return;
    // Only the areas that someone could see exist at all.
    const sites = Array.from({ length: count }, (_, index) =>
      latticePointsWithin(homeOfPlayer(index), SIGHT_YD + 25, 12),
    ).flat();
    for (const [id, site] of new Map(sites.map((each) => [`${each.q},${each.r}`, each]))) {
      this.drifters.push({ thing: thingAt(homeOf(site, 12)), velocity: scale(randomDirection(Math.random), 2 / 60) });
      this.state.areas.set(id, this.drifters.at(-1).thing);
    }
    // Who sees what is worked out once a second, not on every step.
    this.clock.setInterval(() => this.clients.forEach((client) => this.look(client)), 1000);
  }

  onJoin(client, { index }) {
    const walker = {
      thing: thingAt(homeOfPlayer(index)),
      to: homeOfPlayer(index),
      pace: paceOfPlayer(index),
      seen: new Set(),
    };
    this.walkers.set(client, walker);
    this.state.creatures.set(client.sessionId, walker.thing);
    if (kind === 'usual') client.view = new StateView();
  }

  look(client) {
    const { thing: eye, seen } = this.walkers.get(client);
    const at = { x: eye.x, y: eye.y };
    for (const { thing } of [...this.drifters, ...this.walkers.values()]) {
      const near = distance(at, thing) <= SIGHT_YD + 10;
      if (near === seen.has(thing)) continue;
      client.view[near ? 'add' : 'remove'](thing);
      seen[near ? 'add' : 'delete'](thing);
    }
  }

  step() {
    for (const { thing, velocity } of this.drifters) Object.assign(thing, add(thing, scale(velocity, STEP_MS / 1000)));
    for (const { thing, to, pace } of this.walkers.values()) {
      const next = toward(thing, to, Math.min(distance(thing, to), (pace * STEP_MS) / 1000));
      // Its island drifts east at a yard a second.
      to.x += STEP_MS / 1000;
      Object.assign(thing, { x: next.x + STEP_MS / 1000, y: next.y });
    }
  }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false });
server.define('baseline', Baseline);
await server.listen(0, '127.0.0.1');
console.log(`Listening on http://127.0.0.1:${transport.server.address().port}`);
