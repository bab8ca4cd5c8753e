// What a table records of its play: views and not commands, so that no change of rules can spoil it.
import { z } from 'zod';
import type { LogLine } from '../core/log.ts';
import type { View } from './view.ts';

/** It goes up whenever a filmed section changes its shape, and `Film` must then bring older frames up to date. */
export const RECORDING_FORMAT = 1;

/** The players' reel has what a watcher saw. The GM's has everything, but for the raw areas, which it borrows. */
export const REELS = ['players', 'gm'] as const;
export type Reel = (typeof REELS)[number];

const WORLDLY = [
  'plane',
  'roster',
  'bench',
  'turns',
  'creatures',
  'frames',
  'holds',
  'islands',
  'shapes',
  'tiles',
  'pockets',
  'landmarks',
  'interiors',
  'storms',
  'things',
] as const;
export const FILMED = { gm: WORLDLY, players: [...WORLDLY, 'areas', 'areasWithin'] } as const;
export type Filmed = Pick<View, (typeof FILMED.players)[number]>;

/** How many entries a reel's readers had been logged, and the tick. An undo is logged, so stamps only ever go up. */
const stamp = z.tuple([z.int(), z.int()]);
export type Stamp = z.infer<typeof stamp>;
export const compareStamps = (a: Stamp, b: Stamp): number => a[0] - b[0] || a[1] - b[1];

export const clipHeadSchema = z.strictObject({
  format: z.int().min(1).max(RECORDING_FORMAT, 'is from a newer Limbo'),
  reel: z.enum(REELS),
  evening: z.int32().min(1),
  /** The date of its last frame. */
  atMs: z.int().min(0).max(8e15),
  /** How much had been logged before its first line, and its first tick. A cut's is that of its own line. */
  first: stamp,
  /** Its first frame is a whole view. Any other frame is a patch. */
  isKey: z.boolean(),
  /** A cut has no frames. It says that play went back to here, as by an undo. */
  backTo: stamp.nullable(),
});

/** A few seconds of one reel. `bytes` is deflated text: a list of beats, and then a line for each one's frame. */
export interface Clip extends z.infer<typeof clipHeadSchema> {
  bytes: Uint8Array;
}

/** A line of the log, without its arithmetic. */
export type Caption = Pick<LogLine, 'text' | 'about' | 'rule' | 'weight' | 'cue' | 'hp'>;

/** `count` is its place among all that its readers were logged, from 1. */
export type CountedCaption = Caption & { count: number };

/** When a frame was, and what was logged since the one before. */
export interface Beat {
  stamp: Stamp;
  lines?: CountedCaption[];
}

export const captionOf = ({ text, about, rule, weight, cue, hp }: LogLine, count: number): CountedCaption => ({
  count,
  text,
  about,
  rule,
  weight,
  cue,
  hp,
});

/** One evening, as a page is given it and as a shared file holds it. Bytes are in base64. */
export interface Recording {
  format: number;
  title: string;
  /** What comes after a clip's `until` was undone. */
  clips: { reel: Reel; isKey: boolean; until: Stamp | null; base64: string }[];
  pictures: Record<string, string>;
}

export interface Evening {
  evening: number;
  fromMs: number;
  toMs: number;
  /** How many entries the players' log had as it began. */
  fromLogged: number;
}

export interface Evenings {
  /** Oldest first. */
  evenings: Evening[];
  /** For the GM only: the recording has reached its limit, and stopped. */
  isFull: boolean;
}

export type StoryLine = CountedCaption & Pick<LogLine, 'tick'>;

const piped = (content: BlobPart, stream: GenericTransformStream): Response =>
  new Response(new Blob([content]).stream().pipeThrough(stream));

export const deflate = async (text: string): Promise<Uint8Array> =>
  new Uint8Array(await piped(text, new CompressionStream('deflate')).arrayBuffer());

export const inflate = (bytes: Uint8Array, format: 'deflate' | 'deflate-raw' = 'deflate'): Promise<string> =>
  piped(bytes.slice(), new DecompressionStream(format)).text();

/** The hashes of the pictures that some frames name. In anyone's own words, the quotes would be escaped. */
export const picturesInFrames = (text: string): string[] => [
  ...new Set(text.match(/(?<="picture":")[\da-f]{64}(?=")/g)),
];
