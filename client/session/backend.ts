import type { Listener, TableClient } from '../../shared/connection/table-client.ts';
import type { Beast, UploadedAdventure } from '../../shared/protocol/messages.ts';
import type { Evenings, Reel } from '../../shared/protocol/recording.ts';

/**
 * All that a table's page needs of whatever runs the table: a server, or a worker in the page itself. A failure's
 * message is fit to show.
 */
export interface Backend {
  /** Tells this seat from others that the same tab has opened, in what the tab remembers. */
  slot: string;
  /** There is no GM but the player, who may start and stop the clock. */
  solo?: boolean;
  connect(listener: Listener): Pick<TableClient, 'view' | 'send' | 'keepOpen'>;
  /** Returns its hash, which this seat's commands may then name. */
  uploadPicture(picture: Blob): Promise<string>;
  fetchPicture(hash: string): Promise<Blob>;
  /** The GM's `addAdventure` may then name its hash. */
  uploadAdventure(file: Blob): Promise<UploadedAdventure>;
  /** Its entries are adventures' files. */
  bestiary: {
    list(): Promise<Beast[]>;
    add(file: Blob): Promise<Beast>;
    fetch(id: string): Promise<Blob>;
    remove(id: string): Promise<unknown>;
  };
  /** A `Recording` and the story's lines come as JSON. `page` is the one that plays a shared recording. */
  replays: {
    list(): Promise<Evenings>;
    load(evening: number, reel: Reel): Promise<Blob>;
    story(): Promise<Blob>;
    page(): Promise<Blob>;
  };
  exportTable(): Promise<Blob>;
  /** The log as players know it, in plain text. */
  exportLog(): Promise<Blob>;
}
