// Who can reach the server, and what its links start with. A flag fixes either; otherwise the host's page sets them.
import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { networkInterfaces } from 'node:os';
import { Failure } from '../../shared/core/failure.ts';
import { oneAtATime } from '../../shared/core/queue.ts';
import type { Address, NetworkSettings, NetworkView } from '../../shared/protocol/messages.ts';
import { causeOf } from '../system-errors.ts';
import { adaptersOf, addressOf, isEverywhere, isLoopback, LOOPBACK, type Interfaces } from './address.ts';
import { defaultRoutes } from './default-route.ts';

const EVERYWHERE = '0.0.0.0';
const CLOSED: NetworkSettings = { localNetwork: false, localAddress: null, publicUrl: null };
const IN_A_CLUSTER = 'This server is one of several, so only its flags set this.';

export interface NetworkFlags {
  port: number;
  /** True for every address of this computer. */
  host?: string | true;
  publicUrl?: string;
  clustered: boolean;
}

/** What the system says of this computer's networks. */
export interface Machine {
  interfaces(): Interfaces;
  defaultRoutes(): Promise<string[]>;
}

export class Network {
  /** Called when links have changed. */
  onChange = (): void => {};
  readonly #server: Server;
  readonly #flags: NetworkFlags;
  readonly #machine: Machine;
  readonly #sockets = new Set<Socket>();
  #settings = CLOSED;
  #bound = { address: '', port: 0 };
  #interfaces: Interfaces = {};
  #routes: string[] = [];
  readonly #inTurn = oneAtATime();

  constructor(
    server: Server,
    flags: NetworkFlags,
    machine: Machine = { interfaces: networkInterfaces, defaultRoutes },
  ) {
    this.#server = server;
    this.#flags = flags;
    this.#machine = machine;
    server.on('connection', (socket) => this.#sockets.add(socket.on('close', () => this.#sockets.delete(socket))));
  }

  /** What links start with. */
  get address(): Address {
    return this.#addressWith(this.#flags.publicUrl ?? this.#settings.publicUrl);
  }

  /** Where it listens, as another computer would name that. */
  get directOrigin(): string {
    return this.#addressWith(null).origin;
  }

  /** For the host's own link, which has to work even when what the page has set no longer does. */
  get hostOrigin(): string {
    const { host, publicUrl } = this.#flags;
    return publicUrl ?? (host ? this.directOrigin : `http://${LOOPBACK}:${this.#bound.port}`);
  }

  get view(): NetworkView {
    return {
      localNetwork: !isLoopback(this.#bound.address),
      localAddress: this.#settings.localAddress,
      publicUrl: this.#flags.publicUrl ?? this.#settings.publicUrl,
      adapters: isEverywhere(this.#bound.address) ? adaptersOf(this.#interfaces, this.#routes) : [],
      fixed: this.#fixed,
    };
  }

  get #fixed(): NetworkView['fixed'] {
    const { host, publicUrl, clustered } = this.#flags;
    if (clustered) return { localNetwork: IN_A_CLUSTER, localAddress: IN_A_CLUSTER, publicUrl: IN_A_CLUSTER };
    return {
      ...(host && { localNetwork: 'The server was started with --host or LIMBO_HOST, which sets this.' }),
      ...(publicUrl && { publicUrl: 'The server was started with --public-url or LIMBO_PUBLIC_URL, which sets this.' }),
    };
  }

  #addressWith(publicUrl: string | null): Address {
    const { localAddress } = this.#settings;
    const preferred = localAddress ? [localAddress, ...this.#routes] : this.#routes;
    return addressOf(this.#bound, this.#interfaces, publicUrl, preferred);
  }

  /** Listens as the flags say, and else as the settings do. Connections that are open stay open. */
  async listen(settings = CLOSED): Promise<void> {
    const { host = settings.localNetwork || LOOPBACK, port } = this.#flags;
    const bind = host === true ? EVERYWHERE : host;
    this.#settings = settings;
    if (this.#server.listening && (this.#flags.host || bind === this.#bound.address)) return;
    if (this.#server.listening) this.#server.close();
    await once(this.#server.listen(this.#bound.port || port, bind), 'listening').catch((error: unknown) => {
      throw new Failure(`Cannot listen on ${bind} port ${this.#bound.port || port}: ${causeOf(error)}.`);
    });
    this.#bound = this.#server.address() as AddressInfo;
    await this.review();
  }

  /** Follows the computer to another network. */
  async review(): Promise<void> {
    if (!isEverywhere(this.#bound.address)) return;
    const interfaces = this.#machine.interfaces();
    if (JSON.stringify(interfaces) === JSON.stringify(this.#interfaces)) return;
    this.#routes = await this.#machine.defaultRoutes();
    this.#interfaces = interfaces;
    this.onChange();
  }

  /** Applies a change from the host's page, which came in on `socket`. If it cannot be saved, it is taken back. */
  change(
    changes: Partial<NetworkSettings>,
    socket: Pick<Socket, 'localAddress'>,
    save: (settings: NetworkSettings) => Promise<void>,
  ): Promise<void> {
    return this.#inTurn(async () => {
      this.#check(changes, socket);
      const before = this.#settings;
      try {
        await this.listen({ ...before, ...changes });
        await save(this.#settings);
      } catch (error) {
        await this.listen(before);
        throw error;
      }
      if (changes.localNetwork === false)
        for (const each of this.#sockets) if (each.localAddress !== LOOPBACK) each.destroy();
      this.onChange();
    });
  }

  #check(changes: Partial<NetworkSettings>, socket: Pick<Socket, 'localAddress'>): void {
    for (const [setting, reason] of Object.entries(this.#fixed)) if (setting in changes) throw new Failure(reason);
    if (changes.localNetwork === false && socket.localAddress !== LOOPBACK)
      throw new Failure('That would shut this page out. Turn it off from the GM link that the server printed.');
    if (changes.localAddress && !this.view.adapters.some(({ address }) => address === changes.localAddress))
      throw new Failure(`This computer is not listening at ${changes.localAddress}.`);
  }
}
