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
  /** The total of real dice is an answer too: of three six-sided ones, unless `dice` says otherwise. */
  takesDice: boolean;
  dice?: { count: number; sides: number };
  kind?: 'luck' | 'defence';
  /** Life, consciousness or a hold hangs on the roll that Luck is offered for. */
  vital?: true;
  /** The answer also names this many creatures. The default is the first ones. */
  pick?: { count: number; from: { id: string; label: string }[] };
  /** Which rule takes the answer, the creatures that it concerns, and whatever else that rule must remember. */
  resume: { rule: string; about: string[]; data: unknown };
}
