import { readSaved } from '../../shared/core/failure.ts';
import type { Beast } from '../../shared/protocol/messages.ts';
import type { BestiaryStore } from '../../shared/table/bestiary.ts';
import type { Database } from './database.ts';

export const bestiaryOf = (database: Database): BestiaryStore => ({
  async list() {
    const rows = await database.selectFrom('bestiary').select('summary').execute();
    return rows.map(({ summary }) => readSaved('the bestiary', () => JSON.parse(summary) as Beast));
  },
  load: async (id) =>
    (await database.selectFrom('bestiary').select('file').where('id', '=', id).executeTakeFirst())?.file,
  async add(beast, file) {
    await database
      .insertInto('bestiary')
      .values({ id: beast.id, summary: JSON.stringify(beast), file })
      .onConflict((conflict) => conflict.column('id').doNothing())
      .execute();
  },
  async remove(id) {
    await database.deleteFrom('bestiary').where('id', '=', id).execute();
  },
});
