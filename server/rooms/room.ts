import { CloseCode, Room, type Client } from '@colyseus/core';
import { LIMITS } from '../../shared/core/limits.ts';
import { envelopeSchema } from '../../shared/protocol/messages.ts';
import type { Credential } from '../../shared/table/host.ts';
import type { LiveTable } from '../../shared/table/live-table.ts';
import type { Connection } from '../../shared/table/state.ts';
import { logger } from '../log.ts';
import { metrics } from '../metrics.ts';
import { updateSender } from './update-sender.ts';

const PULSE_MS = 100;

export interface RoomOptions {
  roomId: string;
  table: LiveTable;
  onClosed(): Promise<void>;
}

/** Carries commands to a table and updates from it. It has no Schema state: each page is sent patches of its own view. */
export class TableRoom extends Room {
  override maxMessagesPerSecond = LIMITS.messagesPerSecond;
  override maxClients = 2 * LIMITS.seats;
  readonly #connections = new Map<Client, Connection>();
  #options!: RoomOptions;

  /** Matchmaking is never exposed, and would let nobody in if it were. Seats are reserved by `Rooms`. */
  static override onAuth(): Promise<boolean> {
    return Promise.resolve(false);
  }

  override onCreate(options: RoomOptions): void {
    this.#options = options;
    this.roomId = options.roomId;
    this.setTimestep(() => void options.table.pulse(), PULSE_MS);
    this.patchRate = null;
    this.onMessage('command', (client: Client, message: unknown): unknown => {
      const connection = this.#connections.get(client);
      metrics.commands.inc();
      const envelope = envelopeSchema.safeParse(message).data ?? { command: null };
      return connection && options.table.submit(connection, envelope);
    });
    // Without this, Colyseus closes the socket on a message that it does not know.
    this.onMessage('*', () => {});
  }

  override onJoin(client: Client, _options: unknown, credential: Credential): void {
    metrics.pages.inc();
    this.#connections.set(
      client,
      this.#options.table.join({
        credential,
        send: updateSender(client),
        close: () => client.leave(CloseCode.CONSENTED),
      }),
    );
  }

  override async onLeave(client: Client): Promise<void> {
    const connection = this.#connections.get(client);
    this.#connections.delete(client);
    if (!connection) return;
    metrics.pages.dec();
    await this.#options.table.leave(connection);
  }

  /** This and the next three are called from whichever process took the request. */
  rename(name: string): void {
    this.#options.table.rename(name);
  }

  refresh(): void {
    this.#options.table.refresh();
  }

  saveRecording(): Promise<void> {
    return this.#options.table.saveRecording();
  }

  shows(credential: Credential, hash: string): boolean {
    return this.#options.table.shows(credential, hash);
  }

  override onDispose(): Promise<void> {
    return this.#options.onClosed();
  }

  override onBeforeShutdown(): void {
    void this.disconnect(CloseCode.SERVER_SHUTDOWN);
  }

  override onUncaughtException(error: Error): void {
    logger.error({ err: error }, 'A room threw');
  }
}
