// Reading an adventure's file. What is wrong with it is thrown as a `Failure`.
import { z } from 'zod';
import {
  ADVENTURE_VERSION,
  adventureFields,
  parsePicturedJson,
  TOO_INTRICATE,
  type AdventureScript,
} from '../adventure/file.ts';
import { ADVENTURE_KIND, isBattleMap } from '../adventure/kinds.ts';
import { Failure } from '../core/failure.ts';
import { isTooDeep, parseOrFail } from '../core/fields.ts';
import { LIMITS } from '../core/limits.ts';
import type { Steps } from '../core/steps.ts';
import { starting } from '../game/adventure/start.ts';
import { picturesNamedBy } from '../game/pictures.ts';
import type { World } from '../game/world.ts';
import { bytesOf } from '../gurps/sheet/size.ts';
import { pictureHash, tokenView } from '../gurps/token.ts';
import { allCreatures } from '../gurps/world.ts';
import type { AdventureSummary } from '../protocol/messages.ts';
import { assetFrom, type Asset } from './assets.ts';
import type { TableContents } from './pieces.ts';
import { newContents } from './table-file.ts';

const DAMAGED = 'The adventure is damaged. ';

const fileFields = adventureFields.extend({ pictures: z.record(pictureHash, z.string('must be text')).default({}) });

export interface ReadAdventure {
  script: AdventureScript;
  assets: Asset[];
  /** A new table that has it, which shows that every step can be taken. */
  world: World;
}

export function* readAdventure(text: string, secret: string | null = null): Steps<ReadAdventure> {
  if (text.trim() === '') throw new Failure('The file is empty.');
  const json = text.trimStart().startsWith('{') ? parsePicturedJson(text) : null;
  const { data: head } = z.object({ kind: z.literal(ADVENTURE_KIND), version: z.number() }).safeParse(json);
  if (!head)
    throw new Failure(
      `The file is not a Limbo adventure.${isBattleMap(text) ? ' It is a map: drop it on an open table.' : ''}`,
    );
  if (head.version > ADVENTURE_VERSION)
    throw new Failure(
      `The adventure has version ${head.version}, and this Limbo reads up to ${ADVENTURE_VERSION}. Use a newer one.`,
    );
  if (isTooDeep(json)) throw new Failure(`${DAMAGED}It nests more than ${LIMITS.nesting} deep.`);
  yield;
  const { pictures, ...script } = parseOrFail(fileFields, json, DAMAGED);
  if (bytesOf(script) > LIMITS.stepsBytes) throw new Failure(TOO_INTRICATE);
  const assets: Asset[] = [];
  for (const hash of new Set(script.steps.flatMap(picturesNamedBy))) {
    const base64 = pictures[hash];
    if (base64 === undefined) throw new Failure(`${DAMAGED}It lacks the picture ${hash.slice(0, 8)}.`);
    assets.push(assetFrom(hash, base64));
    yield;
  }
  return { script, assets, world: yield* starting(secret, script) };
}

export function* contentsOfAdventure(text: string, secret: string): Steps<TableContents> {
  const { script, assets, world } = yield* readAdventure(text, secret);
  return { ...newContents(script.title, world), assets };
}

export function summaryOf({ script: { title, steps }, world }: ReadAdventure): AdventureSummary {
  const count = (...verbs: string[]): number => steps.filter((step) => verbs.includes(step.do) && !step.player).length;
  const [first] = allCreatures(world);
  return {
    title,
    places: count('place', 'landmark'),
    creatures: count('spawn'),
    notes: count('note'),
    encounterTables: count('encounterTable'),
    emblem: first ? tokenView(first).emblem : 'traveller',
    gist: first ? `HP ${first.sheet.hp}, DR ${first.sheet.dr}` : '',
  };
}
