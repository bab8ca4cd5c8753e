import { mintId } from './random.ts';
import { TICKS_PER_SECOND } from './time.ts';
import type { Core } from './world.ts';

/** A question that waits in the world, and so survives a save. */
export interface Prompt {
  id: string;
  /** The creature whose player answers. */
  who: string;
  text: string;
  options: string[];
  /** Taken at `dueTick`, so that a running clock never stalls. */
  default: string;
  dueTick: number;
  /** Which rule takes the answer, and the creature that it concerns. */
  resume: { rule: string; about: string };
}

const WAIT_SECONDS = 20;

export function openPrompt(world: Core, prompt: Omit<Prompt, 'id' | 'dueTick'>): void {
  const dueTick = world.tick + WAIT_SECONDS * TICKS_PER_SECOND;
  world.prompts.push({ ...prompt, id: mintId(world, prompt.who), dueTick });
}
