// Files that people take for a GCS character sheet, and what to tell them.
import { z } from 'zod';
import { ADVENTURE_KIND } from '../../adventure/kinds.ts';

export const RESAVE = 'Open it in a current GCS and save it again.';
const WANTED = 'Limbo reads the .gcs file that GURPS Character Sheet (GCS) saves.';
export const NOT_A_SHEET = `The file is not a GCS character sheet. ${WANTED}`;

const itIs = (kind: string, advice = WANTED): string => `The file is ${kind}, not a GCS character sheet. ${advice}`;

const REBUILD = 'Make the character in GURPS Character Sheet (GCS), or type it in.';
const LIBRARY = itIs('a GCS library or settings file', 'Choose a character’s .gcs file.');
const TEMPLATE = itIs('a GCS template', 'Apply it to a character in GCS, and save that.');

/** For HTML or XML, by its first element. */
export function explainMarkup(text: string): string {
  const head = text.slice(0, 4000).replaceAll(/<!--.*?-->/gs, '');
  const root = /<([a-z][\w:]*)/i.exec(head)?.[1]?.toLowerCase() ?? '';
  if (/<!doctype html/i.test(head) || /^(html|head|body|meta|div|script)$/.test(root))
    return itIs(
      'an HTML page',
      'If it shows a .gcs file, download that file itself, with the site’s Raw or Download button.',
    );
  if (root.startsWith('gca') || /<\w+ [^>]*"GCA|GURPS Character Assistant/.test(head))
    return itIs('from GURPS Character Assistant (GCA)', REBUILD);
  if (root === 'root') return itIs('an XML export for Fantasy Grounds or Foundry');
  if (root === 'svg') return itIs('an SVG picture');
  if (root === 'template') return TEMPLATE;
  if (root.endsWith('_list')) return LIBRARY;
  return root === 'character' ? `The file is XML, which only an old GCS wrote. ${RESAVE}` : itIs('XML');
}

/** Undefined for JSON of no other known kind. */
export function explainJson(json: unknown): string | undefined {
  const { data: file = {} } = z.record(z.string(), z.unknown()).safeParse(json);
  const has = (...keys: string[]): boolean => keys.some((key) => key in file);
  if (file.kind === 'limbo table') return itIs('an exported Limbo table', 'Import it in the list of tables.');
  if (file.kind === ADVENTURE_KIND)
    return itIs('a Limbo adventure', 'The GM can drop it on a table, or import it in the list of tables.');
  if (has('profile')) return undefined;
  if (has('system', 'data') && has('type', 'items', 'prototypeToken', 'token'))
    return itIs(
      'a Foundry VTT actor',
      'If it was imported from GCS, use that .gcs file. Otherwise type the character in.',
    );
  if (has('line_of_sight')) return itIs('a Universal VTT map');
  if (has('steps')) return itIs('a Limbo scenario', 'Play it with limbo run.');
  if (!has('version')) return undefined;
  if (has('rows', 'locations', 'page', 'body_type')) return LIBRARY;
  const lists = has('traits', 'advantages', 'skills', 'spells', 'equipment');
  return file.type === 'template' || (lists && !has('attributes', 'calc')) ? TEMPLATE : undefined;
}
