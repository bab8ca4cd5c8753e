import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import seedrandom from 'seedrandom';
import type { Core } from './world.ts';

export type Random = () => number;

const keyedHash = (secret: string, purpose: string): string =>
  bytesToHex(hmac(sha256, utf8ToBytes(secret), utf8ToBytes(purpose)));

/** The same stream for the same secret and purpose. Seeds are hashed because seedrandom treats `ab` as `abab`. */
export const stream = (secret: string, purpose: string): Random => seedrandom(keyedHash(secret, purpose));

/** Far cheaper to start, and no secret: for what only has to look random. */
export const idleStream = (seed: string): Random => seedrandom.alea(seed);

function nextPurpose(world: Core, purpose: string): string {
  const count = world.draws[purpose] ?? 0;
  world.draws[purpose] = count + 1;
  return `${purpose}#${count}`;
}

/** A fresh stream on every call. Each purpose counts alone, so a hidden creature's rolls never shift another's. */
export const draw = (world: Core, purpose: string, detail = ''): Random =>
  stream(world.secret, `${nextPurpose(world, purpose)}/${detail}/${world.salt}`);

/** An id that says nothing of how many other things exist. */
export const mintId = (world: Core, owner: string): string =>
  `x${keyedHash(world.secret, nextPurpose(world, `id/${owner}`)).slice(0, 11)}`;

export const throwDie = (random: Random, sides: number): number => 1 + Math.floor(random() * sides);

export const d6 = (random: Random): number => throwDie(random, 6);
