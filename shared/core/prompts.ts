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
  /** The total of three real dice is an answer too. */
  takesDice: boolean;
  /** Which rule takes the answer, the creatures that it concerns, and whatever else that rule must remember. */
  resume: { rule: string; about: string[]; data: unknown };
}

export function openPrompt(world: Core, waitSeconds: number, prompt: Omit<Prompt, 'id' | 'dueTick'>): void {
  const dueTick = world.tick + waitSeconds * TICKS_PER_SECOND;
  world.prompts.push({ ...prompt, id: mintId(world, prompt.who), dueTick });
}
