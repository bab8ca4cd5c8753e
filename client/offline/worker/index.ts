// All that the page can ask of its worker, which has the game and the database.
// oxlint-disable-next-line import/no-unassigned-import -- it only sets an option
import '../../no-eval.ts';
import { expose } from 'comlink';
import { LIMITS } from '../../../shared/core/limits.ts';
import { importCharacter } from '../../../shared/files/gcs/character.ts';
import type { Envelope } from '../../../shared/protocol/messages.ts';
import type { Reel } from '../../../shared/protocol/recording.ts';
import { addBeast, loadBeast } from '../../../shared/table/bestiary.ts';
import { readBytes, readText } from '../../ui/read-file.ts';
import { bestiary } from './bestiary.ts';
import { clock } from './clock.ts';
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
  readSheet: async (file: File) => importCharacter(await readText(file, LIMITS.sheetBytes)),
  start: tables.startAdventure,
  listBeasts: () => bestiary.list(),
  addBeast: async (file: Blob) => addBeast(bestiary, clock, await readBytes(file, LIMITS.beastBytes)),
  fetchBeast: async (id: string) => new Blob([await loadBeast(bestiary, id)]),
  removeBeast: (id: string) => bestiary.remove(id),
  open: async (id: string, role: Role) => void (table = await LocalTable.open(id, role)),
  join: () => void table.join(),
  submit: (envelope: Envelope) => table.submit(envelope),
  setVisible: (visible: boolean) => table.setVisible(visible),
  uploadPicture: (picture: Blob) => table.uploadPicture(picture),
  uploadAdventure: (file: Blob) => table.uploadAdventure(file),
  fetchPicture: (hash: string) => table.fetchPicture(hash),
  exportOpenTable: () => table.exportTable(),
  listEvenings: () => table.listEvenings(),
  loadEvening: (evening: number, reel: Reel) => table.loadEvening(evening, reel),
  loadStory: () => table.loadStory(),
  exportLog: () => table.exportLog(),
};

export type WorkerApi = typeof api;

expose(api);
