import { z } from 'zod';
import { TICKS_PER_SECOND } from '../../shared/core/time.ts';
import { apply, step } from '../../shared/game.ts';
import { explainFirst, id, point } from '../../shared/protocol/fields.ts';
import { SPEEDS, type Reply, type TableOrder } from '../../shared/protocol/messages.ts';
import { viewerOf, type Connection, type TableState } from './state.ts';

const tableOrder = z.discriminatedUnion('do', [
  z.strictObject({ do: z.literal('run'), speed: z.literal(SPEEDS, `must be one of ${SPEEDS.join(', ')}`) }),
  z.strictObject({ do: z.literal('pause') }),
  z.strictObject({ do: z.literal('step') }),
  z.strictObject({ do: z.literal('sit'), creature: id.nullable() }),
  z.strictObject({ do: z.literal('unseat'), creature: id }),
  z.strictObject({ do: z.literal('look'), at: point }),
]) satisfies z.ZodType<TableOrder>;

export const TABLE_ORDERS = tableOrder.options.map(({ shape }) => shape.do.value);
const isTableOrder = z.looseObject({ do: z.literal(TABLE_ORDERS) });

const DONE: Reply = { ok: true, made: null };
const refused = (reason: string): Reply => ({ ok: false, reason });

function sit(state: TableState, seat: string, wanted: string | null): Reply {
  if (wanted === null) {
    state.sitting.delete(seat);
  } else {
    const creature = state.world.creatures[wanted];
    if (!creature?.player || creature.hidden) return refused('That is not a character that you can play.');
    const taken = [...state.sitting].some(([other, played]) => played === wanted && other !== seat);
    if (taken) return refused(`Someone else is playing ${creature.sheet.name}.`);
    state.sitting.set(seat, wanted);
  }
  state.changed = true;
  return DONE;
}

function unseatWhere(state: TableState, matches: (creature: string) => boolean): void {
  for (const [seat, creature] of state.sitting) if (matches(creature)) state.sitting.delete(seat);
}

function runAsGm(state: TableState, connection: Connection, order: TableOrder): void {
  switch (order.do) {
    case 'sit':
      connection.playing = order.creature;
      return;
    case 'look':
      connection.focus = order.at;
      return;
    case 'unseat':
      unseatWhere(state, (creature) => creature === order.creature);
      break;
    case 'run':
      state.paused = false;
      state.speed = order.speed;
      break;
    case 'pause':
      state.paused = true;
      break;
    case 'step':
      state.paused = true;
      advance(state, TICKS_PER_SECOND);
      break;
  }
  state.changed = true;
}

export function advance(state: TableState, ticks: number): void {
  for (const entry of step(state.world, ticks)) state.unsaved.push(entry);
}

/** Carries out whatever a page sent. The connection says who is asking; the order never does. */
export function obey(state: TableState, connection: Connection, order: unknown): Reply {
  const { pass } = connection;
  if (isTableOrder.safeParse(order).success) {
    const parsed = tableOrder.safeParse(order);
    if (!parsed.success) return refused(explainFirst(parsed.error));
    if (pass.kind === 'player') {
      return parsed.data.do === 'sit'
        ? sit(state, pass.seat, parsed.data.creature)
        : refused('Only the GM can do that.');
    }
    runAsGm(state, connection, parsed.data);
    return DONE;
  }
  const applied = apply(state.world, viewerOf(state, connection), order);
  if (!applied.ok) return applied;
  state.unsaved.push(...applied.log);
  state.changed = true;
  if (applied.made && pass.kind === 'player') state.sitting.set(pass.seat, applied.made);
  unseatWhere(state, (creature) => !state.world.creatures[creature]);
  return { ok: true, made: applied.made };
}
