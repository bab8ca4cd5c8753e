import type { BestiaryStore } from '../../../shared/table/bestiary.ts';
import { read, write } from './database.ts';

export const bestiary: BestiaryStore = {
  list: () => read((transaction) => transaction.objectStore('beasts').getAll()),
  load: (id) => read((transaction) => transaction.objectStore('beastFiles').get(id)),
  add: (beast, file) =>
    write(async (transaction) => {
      await transaction.objectStore('beasts').put(beast, beast.id);
      await transaction.objectStore('beastFiles').put(file, beast.id);
    }),
  remove: (id) =>
    write(async (transaction) => {
      await transaction.objectStore('beasts').delete(id);
      await transaction.objectStore('beastFiles').delete(id);
    }),
};
