// Which pictures a command names, and which a world needs.
import { z } from 'zod';
import { cachedFor } from '../core/cache.ts';
import type { Tag } from '../core/fields.ts';
import { pictureHash } from '../gurps/token.ts';
import { allCreatures } from '../gurps/world.ts';
import { GAME_COMMANDS } from './game.ts';
import type { World } from './world.ts';

/** As much of a JSON schema as says where tagged fields lie. */
interface Field {
  tag?: Tag;
  properties?: Record<string, Field>;
  items?: Field;
  anyOf?: Field[];
  oneOf?: Field[];
}

const FIELDS = new Map<string, Field>();

function fieldsOf(verb: string): Field | undefined {
  const schema = GAME_COMMANDS.get(verb)?.schema;
  if (schema && !FIELDS.has(verb)) FIELDS.set(verb, z.toJSONSchema(schema, { io: 'input' }) as Field);
  return FIELDS.get(verb);
}

const isRecord = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;

const TAGS = new Set<Tag | undefined>(['picture', 'adventure', 'command']);

/** So that a long list of something else is not gone through. */
const mayHoldPicture = cachedFor(
  ({ tag, properties = {}, items, anyOf = [], oneOf = [] }: Field): boolean =>
    TAGS.has(tag) || [...Object.values(properties), ...(items ? [items] : []), ...anyOf, ...oneOf].some(mayHoldPicture),
);

function picturesAt(field: Field, value: unknown): string[] {
  if (!mayHoldPicture(field)) return [];
  const { tag, properties = {}, items, anyOf, oneOf } = field;
  if (tag === 'picture') return pictureHash.safeParse(value).success ? [value as string] : [];
  if (tag === 'adventure')
    return isRecord(value) && Array.isArray(value.steps) ? value.steps.flatMap(picturesNamedBy) : [];
  if (tag === 'command') return picturesNamedBy(value);
  const choices = anyOf ?? oneOf;
  if (choices) return choices.flatMap((choice) => picturesAt(choice, value));
  if (items && Array.isArray(value)) return value.flatMap((item) => picturesAt(items, item));
  return isRecord(value) ? Object.entries(properties).flatMap(([key, inner]) => picturesAt(inner, value[key])) : [];
}

/** The command need not be well formed. */
export function picturesNamedBy(command: unknown): string[] {
  const fields = isRecord(command) && typeof command.do === 'string' && fieldsOf(command.do);
  return fields ? picturesAt(fields, command) : [];
}

const picturesPlanned = cachedFor<object, string[]>(picturesNamedBy);

/** Each once: those of its creatures, in play or out of it, and of its places, notes and plans. */
export function picturesIn(world: World): string[] {
  const hashes = new Set<string>();
  for (const { token } of allCreatures(world)) if (token.picture) hashes.add(token.picture);
  const { notes, journal } = world.adventure;
  for (const { picture } of [...world.limbo.landmarks, ...notes, ...journal]) if (picture) hashes.add(picture);
  for (const { command } of world.plans) for (const hash of picturesPlanned(command)) hashes.add(hash);
  return [...hashes];
}
