// A table as one JSON file: its log, its lasting checkpoints, its assets, its recording and its world. Each world comes with the parts that the one
// before it lacked.
import { z } from 'zod';
import { must } from '../core/collections.ts';
import { LIMITS } from '../core/limits.ts';
import { WORLD_FORMAT, type World } from '../game/world.ts';
import { isMark } from './parts.ts';
import type { Piece, TableContents, WorldPiece } from './pieces.ts';
import { LISTS, TABLE_KIND, TableReader, type Entry } from './table-reader.ts';

export const newContents = (name: string, world: World): TableContents => ({
  name,
  world,
  log: [],
  checkpoints: [],
  assets: [],
});

/** A name that tells a table from its original. */
export const suffixedName = (name: string, mark: 'copy' | 'imported'): string =>
  `${name.slice(0, LIMITS.nameLength - mark.length - 3)} (${mark})`;

/** The name that an imported table takes, among those that there are. */
export const freeName = (name: string, tables: { name: string; deleted: boolean }[]): string =>
  tables.some((table) => table.name === name && !table.deleted) ? suffixedName(name, 'imported') : name;

const worldText = ({ parts, world }: WorldPiece): string =>
  `"parts":{${parts
    .filter((part) => !isMark(part))
    .map(({ key, text }) => `\n${JSON.stringify(key)}:${text}`)
    .join()}},\n"world":${world}}`;

/** Returns a function that gives the file's text for each of a table's pieces in turn. */
export function tableWriter(): (piece: Piece) => string {
  let opened = 0;
  let comma = '';
  /** Goes on to a list, through any empty ones before it, and adds to it. */
  function add(list: (typeof LISTS)[number], items: string[]): string {
    let text = '';
    for (; opened <= LISTS.indexOf(list); opened++) {
      text += `${opened > 0 ? '],\n' : `{"kind":"${TABLE_KIND}","version":${WORLD_FORMAT},`}"${LISTS[opened]}":[`;
      comma = '';
    }
    for (const item of items) {
      text += `${comma}\n${item}`;
      comma = ',';
    }
    return text;
  }
  return (piece) => {
    if ('log' in piece)
      return add(
        'log',
        piece.log.map(({ gm, players }) => JSON.stringify({ gm, players })),
      );
    if ('asset' in piece)
      return add('assets', [
        `{"hash":"${piece.asset.hash}","base64":"${z.util.uint8ArrayToBase64(piece.asset.bytes)}"}`,
      ]);
    if ('clip' in piece) {
      const { bytes, ...head } = piece.clip;
      return add('clips', [JSON.stringify({ ...head, base64: z.util.uint8ArrayToBase64(bytes) })]);
    }
    if ('name' in piece) return `${add('clips', [])}],\n"name":${JSON.stringify(piece.name)},${worldText(piece)}\n`;
    return add('checkpoints', [`{"label":${JSON.stringify(piece.label)},"kind":"${piece.kind}",${worldText(piece)}`]);
  };
}

/** Gathers all that a `TableReader` has read. */
export function contentsFrom(entries: Entry[]): TableContents {
  const present = entries.find((entry) => 'name' in entry);
  return {
    ...must(present, 'its present'),
    log: entries.flatMap((entry) => ('log' in entry ? entry.log : [])),
    checkpoints: entries.filter((entry) => 'label' in entry),
    assets: entries.flatMap((entry) => ('asset' in entry ? [entry.asset] : [])),
  };
}

export function readTableFile(text: string): TableContents {
  const reader = new TableReader();
  return contentsFrom([...reader.read(new TextEncoder().encode(text)), ...reader.end()]);
}
