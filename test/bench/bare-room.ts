// The least that a Colyseus room could do for walkers: it keeps their positions in Schema, and commits them once a tick.
import { join } from 'node:path';
import { Room, Server } from '@colyseus/core';
import { Encoder, schema, t } from '@colyseus/schema';
import { WebSocketTransport } from '@colyseus/ws-transport';
import Sqlite from 'libsql';
import { WebSocket } from 'ws';
import { TICKS_PER_SECOND } from '../../shared/core/time.ts';
import { distance, toward } from '../../shared/space/vector.ts';
import { scratchFolder } from '../support/server.ts';
import { homeOfPlayer } from './field.ts';

globalThis.WebSocket ??= WebSocket;
Encoder.BUFFER_SIZE = 4 * 1024 * 1024;

/** Colyseus's own default. */
const STEP_MS = 50;
const PACE_YD = 5;

const Position = schema({ x: t.float32(), y: t.float32() }, 'Position');
const State = schema({ creatures: t.map(Position) }, 'State');

const database = new Sqlite(join(scratchFolder(), 'bare.sqlite'));
database.exec(`pragma journal_mode = wal; pragma synchronous = full;
  create table rooms (state text); insert into rooms values ('')`);
const save = database.prepare('update rooms set state = ?');

class BareRoom extends Room {
  walkers = new Map();

  onCreate() {
    this.state = new State();
    this.patchRate = STEP_MS;
    this.onMessage('move', (client, to) => (this.walkers.get(client).to = to));
    this.setTimestep(() => this.step(), STEP_MS);
    setInterval(() => save.run([JSON.stringify(this.state)]), 1000 / TICKS_PER_SECOND);
  }

  onJoin(client, { index }) {
    const position = Object.assign(new Position(), homeOfPlayer(index));
    this.walkers.set(client, { position, to: homeOfPlayer(index) });
    this.state.creatures.set(client.sessionId, position);
  }

  step() {
    for (const { position, to } of this.walkers.values()) {
      const next = toward(position, to, Math.min(distance(position, to), (PACE_YD * STEP_MS) / 1000));
      // Its island drifts east at a yard a second.
      to.x += STEP_MS / 1000;
      Object.assign(position, { x: next.x + STEP_MS / 1000, y: next.y });
    }
  }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false });
server.define('bare', BareRoom);
await server.listen(0, '127.0.0.1');
console.log(`Listening on http://127.0.0.1:${transport.server.address().port}`);
