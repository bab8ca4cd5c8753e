// The sounds themselves, as sums of fading tones.

export type Sound = 'dice' | 'hit' | 'turn' | 'danger' | 'death';

export const SAMPLES_PER_SECOND = 44_100;

interface Tone {
  /** When it starts, in seconds. */
  at: number;
  hz: number;
  gain: number;
  /** The seconds in which it fades to about a third. */
  fade: number;
  /** The seconds over which it swells. */
  swell?: number;
  /** It starts this many times higher, and drops to its pitch at once, as a drum's skin does. */
  bend?: number;
}

/** A tone with overtones, each a multiple of its pitch and a share of its gain. Higher ones die sooner. */
const ringing = (tone: Tone, overtones: [times: number, share: number][]): Tone[] => [
  tone,
  ...overtones.map(([times, share]) => ({
    ...tone,
    hz: tone.hz * times,
    gain: tone.gain * share,
    fade: tone.fade / Math.sqrt(times),
  })),
];

/** Bone on wood: a click of clashing pitches over a soft knock. */
const bounce = (at: number, hz: number, gain: number): Tone[] => [
  ...ringing({ at, hz, gain, fade: 0.007 }, [
    [1.47, 0.7],
    [2.09, 0.5],
    [2.83, 0.3],
  ]),
  { at, hz: hz / 4.3, gain: 0.8 * gain, fade: 0.014 },
];

const chime = (at: number, hz: number): Tone[] =>
  ringing({ at, hz, gain: 0.06, fade: 0.2, swell: 0.006 }, [
    [2, 0.25],
    [3.01, 0.08],
  ]);

const horn = (at: number, hz: number): Tone[] =>
  ringing({ at, hz, gain: 0.065, fade: 0.15, swell: 0.05 }, [
    [1.012, 0.5],
    [2, 0.6],
    [3, 0.45],
    [4, 0.2],
  ]);

// The low ones have overtones above 400 Hz, since that is all that a phone's speaker plays.
const TONES: Record<Sound, Tone[]> = {
  dice: [
    bounce(0, 1750, 0.05),
    bounce(0.034, 2150, 0.04),
    bounce(0.115, 1900, 0.046),
    bounce(0.172, 2380, 0.03),
    bounce(0.25, 1680, 0.032),
    bounce(0.305, 2060, 0.021),
    bounce(0.348, 2260, 0.013),
    bounce(0.376, 1980, 0.008),
  ].flat(),
  hit: [
    { at: 0, hz: 82, gain: 0.11, fade: 0.07, bend: 2.6 },
    ...ringing({ at: 0, hz: 310, gain: 0.04, fade: 0.03, bend: 1.7 }, [
      [1.59, 0.8],
      [2.3, 0.6],
      [3.7, 0.35],
    ]),
  ],
  // A rising fifth.
  turn: [...chime(0, 587), ...chime(0.13, 880)],
  // A falling semitone.
  danger: [...horn(0, 220), ...horn(0.26, 207.7)],
  // A far bell.
  death: ringing({ at: 0, hz: 147, gain: 0.05, fade: 0.45, swell: 0.005 }, [
    [2, 0.7],
    [2.4, 0.55],
    [3, 0.3],
    [4.07, 0.3],
  ]),
};

/** After this many times its `fade`, a tone is too faint for its end to click. */
const FADES = 7;
const BEND_SECONDS = 0.025;

export function samplesOf(sound: Sound): Float32Array<ArrayBuffer> {
  const tones = TONES[sound];
  const indexAt = (seconds: number): number => Math.round(seconds * SAMPLES_PER_SECOND);
  const samples = new Float32Array(Math.max(...tones.map(({ at, fade }) => indexAt(at) + indexAt(FADES * fade))));
  for (const { at, hz, gain, fade, swell = 0.0005, bend = 1 } of tones) {
    for (let count = 0; count < indexAt(FADES * fade); count++) {
      const age = count / SAMPLES_PER_SECOND;
      const cycles = hz * (age + (bend - 1) * BEND_SECONDS * (1 - Math.exp(-age / BEND_SECONDS)));
      const level = gain * Math.min(1, age / swell) * Math.exp(-age / fade);
      const index = indexAt(at) + count;
      samples[index] = (samples[index] ?? 0) + level * Math.sin(2 * Math.PI * cycles);
    }
  }
  return samples;
}
