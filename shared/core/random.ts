import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import seedrandom from 'seedrandom';
import type { Core } from './world.ts';

export type Random = () => number;

// Half of a hash's work is taking in the key, and one table asks for many in a row.
let keyed = { secret: '', hash: hmac.create(sha256, utf8ToBytes('')) };

function keyedHash(secret: string, purpose: string): string {
  if (keyed.secret !== secret) keyed = { secret, hash: hmac.create(sha256, utf8ToBytes(secret)) };
  return bytesToHex(keyed.hash.clone().update(utf8ToBytes(purpose)).digest());
}

/** The same stream for the same secret and purpose. Seeds are hashed because seedrandom treats `ab` as `abab`. */
export const stream = (secret: string, purpose: string): Random => seedrandom(keyedHash(secret, purpose));

/** Far cheaper to start, and no secret: for what only has to look random. */
export const idleStream = (seed: string): Random => seedrandom.tychei(seed);

function countDraw(world: Core, purpose: string): number {
  const count = world.draws[purpose] ?? 0;
  world.draws[purpose] = count + 1;
  return count;
}

const nextPurpose = (world: Core, purpose: string): string => `${purpose}#${countDraw(world, purpose)}`;

/** A fresh stream on every call. Each purpose counts alone, so a hidden creature's rolls never shift another's. */
export const draw = (world: Core, purpose: string, detail = ''): Random =>
  stream(world.secret, `${nextPurpose(world, purpose)}/${detail}/${world.salt}`);

const seedsOf = new WeakMap<Core, Map<string, string>>();

/** The same at a small part of the cost, for whims rather than dice: whoever saw many could work out the next. */
export function drawCheaply(world: Core, purpose: string): Random {
  const seeds = seedsOf.get(world) ?? new Map<string, string>();
  const key = `${purpose}/${world.salt}`;
  const seed = seeds.get(key) ?? keyedHash(world.secret, key).slice(0, 12);
  seedsOf.set(world, seeds.set(key, seed));
  return idleStream(`${countDraw(world, purpose)}${seed}`);
}

/** An id that says nothing of how many other things exist. */
export const mintId = (world: Core, owner: string): string =>
  `x${keyedHash(world.secret, nextPurpose(world, `id/${owner}`)).slice(0, 11)}`;

export const throwDie = (random: Random, sides: number): number => 1 + Math.floor(random() * sides);

export const d6 = (random: Random): number => throwDie(random, 6);
