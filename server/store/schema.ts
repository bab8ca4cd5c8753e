import { sql, type Generated, type Kysely, type Migration, type RawBuilder } from 'kysely';
import type { CheckpointInfo, TableListing } from '../../shared/protocol/messages.ts';
import type { Reel } from '../../shared/protocol/recording.ts';
import type { Ending, Seat, Upload } from '../../shared/table/store.ts';

/** A table that is still being copied or imported. Its `created_at` is when it was last written to. */
export const UNFINISHED = 2;

/** Every `uses` is the keys of some parts, with spaces between them. */
export interface Schema {
  settings: { name: string; value: string };
  /** `address` is where other processes reach it. Its leases last until `alive_until`, in ms on the database's clock. */
  processes: { id: string; address: string; alive_until: number };
  tables: {
    id: string;
    name: string;
    created_at: number;
    gm_key: string;
    invitation: string;
    watch_key: string;
    /** A deleted table can be restored, and meanwhile its keys open nothing. Nor do those of an `UNFINISHED` one. */
    deleted: 0 | 1 | typeof UNFINISHED;
    /** The undo and redo stacks, as JSON. */
    timeline: string;
    /** The commands lately carried out, as JSON. */
    receipts: Generated<string>;
    /** The process that has its one live room, and a number that rises with each new owner. Every save must name it. */
    owner: Generated<string | null>;
    fence: Generated<number>;
    tick: number;
    paused: 0 | 1;
    speed: number;
    /** Whether anyone has played at it yet. */
    played: 0 | 1;
    game: NonNullable<TableListing['game']> | null;
    /** As in a `Snapshot`. */
    world: string;
    uses: string;
  };
  parts: { table_id: string; key: string; bytes: number; uses: string; text: string };
  assets: { table_id: string; hash: string; bytes: number; content: Uint8Array };
  uploads: Omit<Upload, 'atMs'> & { table_id: string; at_ms: number };
  /** `head` is the rest of a `StoredClip`, as JSON. `logged` is of its first stamp. */
  clips: {
    table_id: string;
    id: number;
    reel: Reel;
    evening: number;
    at_ms: number;
    logged: number;
    is_cut: 0 | 1;
    bytes: number;
    head: string;
    content: Uint8Array;
  };
  recorded_pictures: { table_id: string; evening: number; hash: string };
  log: { table_id: string; position: number; gm: string; players: string | null };
  /** A `world` that has a large root is deflated, as all were up to format 4. */
  checkpoints: CheckpointInfo & { table_id: string; world: string; uses: string };
  seats: Seat & { id: string; table_id: string; created_at: number };
  /** `summary` is a `Beast`, as JSON. */
  bestiary: { id: string; summary: string; file: string };
  ended_keys: Ending & { table_id: string; ended_at: number };
}

const FIRST_TABLES = [
  sql`create table settings (name text primary key, value text not null)`,
  sql`create table tables (
    id text primary key, name text not null, created_at bigint not null,
    gm_key text not null unique, invitation text not null unique, watch_key text not null unique,
    deleted integer not null, timeline text not null,
    tick bigint not null, paused integer not null, speed integer not null, played integer not null, world text not null)`,
  sql`create table edits (
    table_id text not null references tables (id), id text not null, edit text not null, primary key (table_id, id))`,
  sql`create table log (
    table_id text not null references tables (id), position bigint not null, gm text not null, players text,
    primary key (table_id, position))`,
  sql`create table checkpoints (
    table_id text not null references tables (id), id bigint not null, tick bigint not null, label text not null,
    kind text not null, world text not null, primary key (table_id, id))`,
  sql`create table seats (
    id text primary key, table_id text not null references tables (id), key text not null unique,
    created_at bigint not null, creature text)`,
  sql`create index seats_by_table on seats (table_id)`,
];

const migration = (statements: RawBuilder<unknown>[]): Migration => ({
  up: (database: Kysely<unknown>) =>
    atomically(database, async (transaction) => {
      for (const statement of statements) await statement.execute(transaction);
    }),
});

/** Runs work in a transaction, or in the one that is open already. */
export const atomically = <S, T>(database: Kysely<S>, work: (transaction: Kysely<S>) => Promise<T>): Promise<T> =>
  database.isTransaction ? work(database) : database.transaction().execute(work);

/** Applied in the order of their names. One that has been released never changes. */
export const MIGRATIONS: Record<string, Migration> = {
  '001 tables, edits, log, checkpoints and seats': migration(FIRST_TABLES),
  '002 receipts and leases': migration([
    sql`alter table tables add column receipts text not null default '{}'`,
    sql`alter table tables add column owner text`,
    sql`alter table tables add column fence bigint not null default 0`,
    sql`create index tables_by_owner on tables (owner)`,
    sql`create table processes (id text primary key, address text not null, alive_until bigint not null)`,
  ]),
  '003 requests, notices and ended keys': migration([
    sql`alter table seats add column wants text`,
    sql`alter table seats add column notice text`,
    sql`create table ended_keys (
      key text primary key, table_id text not null references tables (id), cause text not null,
      ended_at bigint not null)`,
    sql`create index ended_keys_by_table on ended_keys (table_id)`,
  ]),
  // An old world lists its edits by id, and so reads as one that uses a part for each.
  '004 parts, and the characters that a seat has made': migration([
    sql`create table parts (
      table_id text not null references tables (id), key text not null, bytes integer not null, uses text not null,
      text text not null, primary key (table_id, key))`,
    sql`insert into parts select table_id, id, length(edit), '', edit from edits`,
    sql`alter table tables add column uses text not null default ''`,
    sql`update tables set uses = coalesce((select string_agg(edits.id, ' ') from edits where table_id = tables.id), '')`,
    sql`drop table edits`,
    sql`alter table checkpoints add column uses text not null default ''`,
    sql`alter table seats add column made text`,
  ]),
  // SQLite keeps bytes as they are in a column of any type.
  '005 assets and uploads': migration([
    sql`create table assets (
      table_id text not null references tables (id), hash text not null, bytes integer not null,
      content bytea not null, primary key (table_id, hash))`,
    sql`create table uploads (
      table_id text not null references tables (id), hash text not null, uploader text not null,
      bytes integer not null, at_ms bigint not null, primary key (table_id, hash, uploader))`,
  ]),
  '006 the bestiary': migration([
    sql`create table bestiary (id text primary key, summary text not null, file text not null)`,
  ]),
  '007 games': migration([
    sql`alter table tables add column game text`,
    sql`delete from settings where name = 'quick game seat'`,
  ]),
  // The first index has all that a list of evenings needs, so that no content is read for one.
  '008 recordings': migration([
    sql`create table clips (
      table_id text not null references tables (id), id bigint not null, reel text not null, evening integer not null,
      at_ms bigint not null, logged bigint not null, is_cut integer not null, bytes integer not null,
      head text not null, content bytea not null, primary key (table_id, id))`,
    sql`create index clips_by_evening on clips (table_id, evening, id, reel, at_ms, logged, bytes)`,
    sql`create index cuts on clips (table_id, is_cut, id)`,
    sql`create table recorded_pictures (
      table_id text not null references tables (id), evening integer not null, hash text not null,
      primary key (table_id, evening, hash))`,
  ]),
};
