// The page's side of its worker.
import { wrap, type Remote } from 'comlink';
import type { Listener } from '../../shared/connection/table-client.ts';
import { Failure, messageOf } from '../../shared/core/failure.ts';
import type { PageView, Reply } from '../../shared/protocol/messages.ts';
import { ViewReader } from '../../shared/protocol/view-reader.ts';
import type { AnyCommand } from '../../shared/table/commands.ts';
import type { Backend } from '../session/backend.ts';
import { storageTrouble } from './errors.ts';
import type { WorkerApi } from './worker/index.ts';
import type { News, Role } from './worker/local-table.ts';
// oxlint-disable-next-line import/default -- Vite makes this export
import TableWorker from './worker/index.ts?worker&inline';

/** The build writes it in. */
declare const REPLAY_PAGE: string;

export const worker = new TableWorker();
const remote = wrap<WorkerApi>(worker);

/** Calls the worker. A failure is thrown in the form whose words the page shows. */
export const callWorker = <T>(call: (api: Remote<WorkerApi>) => Promise<T>): Promise<T> =>
  call(remote).catch((error: unknown) => {
    throw new Failure(storageTrouble(error) ?? messageOf(error));
  });

/** The line to a table in the worker, which never drops. */
class WorkerClient {
  readonly #reader = new ViewReader();

  constructor(
    readonly listener: Listener,
    onTakenOver: () => void,
  ) {
    // Updates share a port with the replies, so that no reply overtakes the update that shows it.
    worker.addEventListener('message', ({ data }: MessageEvent<News>) => {
      if (data.update) this.#take(data.update);
      if (data.takenOver) onTakenOver();
    });
  }

  get view(): PageView | null {
    return this.#reader.view;
  }

  #take(text: string): void {
    const isFirst = this.view === null;
    const update = this.#reader.take(text);
    if (!update || !this.view) return;
    if (isFirst) for (const command of this.listener.opening?.(this.view) ?? []) void this.send(command);
    this.listener.onUpdate?.(update);
  }

  async keepOpen(): Promise<void> {
    const tellVisibility = (): Promise<void> => callWorker((api) => api.setVisible(!document.hidden));
    document.addEventListener('visibilitychange', () => void tellVisibility());
    await callWorker((api) => api.join());
    await tellVisibility();
  }

  send(command: AnyCommand, agreed?: string[]): Promise<Reply> {
    return callWorker<Reply>((api) => api.submit({ command, agreed })).catch((error: unknown) => ({
      ok: false,
      reason: messageOf(error),
    }));
  }
}

/** Opens a table in the worker, taking it from any other tab. */
export async function openBackend(id: string, role: Role, onTakenOver: () => void): Promise<Backend> {
  await callWorker((api) => api.open(id, role));
  return {
    slot: `${role}/${id}`,
    solo: role === 'player',
    connect: (listener) => new WorkerClient(listener, onTakenOver),
    uploadPicture: (picture) => callWorker((api) => api.uploadPicture(picture)),
    fetchPicture: (hash) => callWorker((api) => api.fetchPicture(hash)),
    uploadAdventure: (file) => callWorker((api) => api.uploadAdventure(file)),
    bestiary: {
      list: () => callWorker((api) => api.listBeasts()),
      add: (file) => callWorker((api) => api.addBeast(file)),
      fetch: (beast) => callWorker((api) => api.fetchBeast(beast)),
      remove: (beast) => callWorker((api) => api.removeBeast(beast)),
    },
    exportTable: () => callWorker((api) => api.exportTable()),
    replays: {
      list: () => callWorker((api) => api.listEvenings()),
      load: (evening, reel) => callWorker((api) => api.loadEvening(evening, reel)),
      story: () => callWorker((api) => api.loadStory()),
      page: async () => new Blob([REPLAY_PAGE]),
    },
    exportLog: () => callWorker((api) => api.exportLog()),
  };
}
