// Plays the table's sounds, if this device has them switched on.
import { effect, signal, untracked } from '@preact/signals';
import type { Connection } from '../session/connection.ts';
import { soundsFor, type Snapshot } from './cues.ts';
import { SAMPLES_PER_SECOND, samplesOf, type Sound } from './sounds.ts';

const SLOT = 'limbo/sound';

/** How long each waits before it is heard again, in seconds, so that a busy table does not rattle. */
const REST_SECONDS: Record<Sound, number> = { dice: 0.5, hit: 0.4, turn: 1, danger: 5, death: 2 };
/** Sounds that come together are played this far apart. */
const STAGGER_SECONDS = 0.3;

const isStoredOn = (): boolean => localStorage.getItem(SLOT) !== 'off';

export const soundIsOn = signal(false);

let audio: AudioContext | undefined;
const buffers = new Map<Sound, AudioBuffer>();
const restsUntil = new Map<Sound, number>();

function bufferOf(sound: Sound): AudioBuffer {
  let buffer = buffers.get(sound);
  if (!buffer) {
    const samples = samplesOf(sound);
    buffer = new AudioBuffer({ length: samples.length, sampleRate: SAMPLES_PER_SECOND });
    buffer.copyToChannel(samples, 0);
    buffers.set(sound, buffer);
  }
  return buffer;
}

function play(sounds: Sound[]): void {
  // What is started while the browser holds sound back would all come at once when it lets go.
  if (audio?.state !== 'running' || !soundIsOn.value) return;
  const now = audio.currentTime;
  const rested = sounds.filter((sound) => now >= (restsUntil.get(sound) ?? 0));
  for (const [index, sound] of rested.entries()) {
    const at = now + index * STAGGER_SECONDS;
    // No two throws or blows sound quite alike.
    const playbackRate = sound === 'dice' || sound === 'hit' ? 0.92 + 0.16 * Math.random() : 1;
    const source = new AudioBufferSourceNode(audio, { buffer: bufferOf(sound), playbackRate });
    source.connect(audio.destination);
    source.start(at);
    restsUntil.set(sound, at + REST_SECONDS[sound]);
  }
}

/** A browser lets sound begin only from a tap or a key, and a phone may stop it again at any time. */
async function wake(): Promise<void> {
  if (!soundIsOn.value) return;
  audio ??= new AudioContext();
  await audio.resume();
}

export function toggleSound(): void {
  soundIsOn.value = !soundIsOn.value;
  localStorage.setItem(SLOT, soundIsOn.value ? 'on' : 'off');
  if (soundIsOn.value) void wake().then(() => play(['turn']));
  else void audio?.suspend();
}

export function playSounds(connection: Connection): void {
  soundIsOn.value = isStoredOn();
  addEventListener('storage', () => (soundIsOn.value = isStoredOn()));
  for (const gesture of ['pointerup', 'keydown']) addEventListener(gesture, () => void wake(), { capture: true });

  let before: Snapshot | undefined;
  effect(() => {
    const { view, tick, log, online } = connection;
    const now = { view, tick: tick.value, log: log.value, online: online.value };
    const sounds = before ? soundsFor(before, now) : [];
    before = now;
    untracked(() => play(sounds));
  });
}
