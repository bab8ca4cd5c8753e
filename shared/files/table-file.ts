// A table as one JSON file: its log, its lasting checkpoints and its world. Each world comes with the parts that the one
// before it lacked.
import { must } from '../core/collections.ts';
import { LIMITS } from '../core/limits.ts';
import { WORLD_FORMAT, type World } from '../game/world.ts';
import { piecesOf, type Piece, type TableContents, type WorldPiece } from './pieces.ts';
import { TABLE_KIND, TableReader, type Entry } from './table-reader.ts';

export const newContents = (name: string, world: World): TableContents => ({ name, world, log: [], checkpoints: [] });

/** A name that tells a table from its original. */
export const marked = (name: string, mark: 'copy' | 'imported'): string =>
  `${name.slice(0, LIMITS.nameLength - mark.length - 3)} (${mark})`;

const worldText = ({ parts, world }: WorldPiece): string =>
  `"parts":{${parts.map(({ key, text }) => `\n${JSON.stringify(key)}:${text}`).join()}},\n"world":${world}}`;

/** Returns a function that gives the file's text for each of a table's pieces in turn. */
export function tableWriter(): (piece: Piece) => string {
  let opening = `{"kind":"${TABLE_KIND}","version":${WORLD_FORMAT},"log":[`;
  let isInLog = true;
  let comma = '';
  function item(text: string): string {
    const line = `${comma}\n${text}`;
    comma = ',';
    return line;
  }
  return (piece) => {
    let text = opening;
    opening = '';
    if ('log' in piece)
      return text + piece.log.map(({ gm, players }) => item(JSON.stringify({ gm, players }))).join('');
    if (isInLog) {
      text += '],\n"checkpoints":[';
      isInLog = false;
      comma = '';
    }
    if ('name' in piece) return `${text}],\n"name":${JSON.stringify(piece.name)},${worldText(piece)}\n`;
    return text + item(`{"label":${JSON.stringify(piece.label)},"kind":"${piece.kind}",${worldText(piece)}`);
  };
}

export const writeTableFile = (table: TableContents): string => Array.from(piecesOf(table), tableWriter()).join('');

/** Gathers all that a `TableReader` has read. */
export function contentsFrom(entries: Entry[]): TableContents {
  const present = entries.find((entry) => 'name' in entry);
  return {
    ...must(present, 'its present'),
    log: entries.flatMap((entry) => ('log' in entry ? entry.log : [])),
    checkpoints: entries.filter((entry) => 'label' in entry),
  };
}

export function readTableFile(text: string): TableContents {
  const reader = new TableReader();
  return contentsFrom([...reader.read(new TextEncoder().encode(text)), ...reader.end()]);
}
