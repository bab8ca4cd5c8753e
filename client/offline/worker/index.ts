// All that the page can ask of its worker, which has the game and the database.
// oxlint-disable-next-line import/no-unassigned-import -- it only sets an option
import '../../no-eval.ts';
import { expose } from 'comlink';
import { Failure } from '../../../shared/core/failure.ts';
import { LIMITS } from '../../../shared/core/limits.ts';
import { pictureType } from '../../../shared/core/picture.ts';
import type { Envelope } from '../../../shared/protocol/messages.ts';
import type { Reel } from '../../../shared/protocol/recording.ts';
import { uploadAdventure } from '../../../shared/table/adventure-uploads.ts';
import { uploadPicture } from '../../../shared/table/assets.ts';
import { addBeast, loadBeast } from '../../../shared/table/bestiary.ts';
import { exportText, playersLog } from '../../../shared/table/copying.ts';
import { fetchPicture, NO_PICTURE } from '../../../shared/table/pictures.ts';
import { eveningText, listEvenings, storyText } from '../../../shared/table/replays.ts';
import { readBytes, readText } from '../../ui/read-file.ts';
import { bestiary } from './bestiary.ts';
import { clock } from './clock.ts';
import { blobOf } from './files.ts';
import { LocalTable, type Role } from './local-table.ts';
import * as tables from './tables.ts';

/** A page has one table for as long as it lives. */
let table: LocalTable;

const api = {
  list: tables.listTables,
  create: tables.createTable,
  startGame: tables.startGame,
  postcard: tables.loadPostcard,
  copy: tables.copyTable,
  change: tables.changeTable,
  erase: tables.eraseTable,
  import: tables.importTable,
  export: tables.exportTable,
  start: tables.startAdventure,
  listBeasts: () => bestiary.list(),
  addBeast: async (file: Blob) => addBeast(bestiary, clock, await readBytes(file, LIMITS.beastBytes)),
  fetchBeast: async (id: string) => new Blob([await loadBeast(bestiary, id)]),
  removeBeast: (id: string) => bestiary.remove(id),
  open: async (id: string, role: Role) => void (table = await LocalTable.open(id, role)),
  join: () => void table.join(),
  submit: (envelope: Envelope) => table.submit(envelope),
  setVisible: (visible: boolean) => table.setVisible(visible),
  uploadPicture: async (picture: Blob) =>
    uploadPicture(table.store.assets, table.credentialOf(), new Uint8Array(await picture.arrayBuffer())),
  uploadAdventure: async (file: Blob) =>
    uploadAdventure(table.store.assets, clock, await readText(file, LIMITS.adventureBytes)),
  async fetchPicture(hash: string) {
    const credential = table.credentialOf();
    const bytes = await fetchPicture(table.store.assets, credential, hash, () => table.live.shows(credential, hash));
    if (!bytes) throw new Failure(NO_PICTURE);
    return new Blob([bytes.slice()], { type: pictureType(bytes) });
  },
  exportTable: () => table.live.saveRecording().then(() => blobOf(exportText(table.store, clock))),
  exportLog: () => blobOf(playersLog(table.store, clock)),
  listEvenings: () => table.live.saveRecording().then(() => listEvenings(table.store, table.role === 'gm')),
  loadEvening(evening: number, wanted: Reel) {
    const reel = table.role === 'gm' ? wanted : 'players';
    return blobOf(eveningText(table.store, clock, { title: table.store.row.name, evening, reel }));
  },
  loadStory: () => blobOf(storyText(table.store, clock)),
};

export type WorkerApi = typeof api;

expose(api);
