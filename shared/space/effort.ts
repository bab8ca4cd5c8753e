// The work of finding a route is counted in steps, which no cache changes, so the rules may depend on it.

/** The steps that a search has taken, and how many it may. */
export interface Effort {
  steps: number;
  mostSteps: number;
}

/** Enough to get round a few buildings, and so little that every creature can spend it in one tick. */
const QUICK_STEPS = 60;

export const effortOf = (mostSteps = Infinity): Effort => ({ steps: 0, mostSteps });

export const quickEffort = (): Effort => effortOf(QUICK_STEPS);

/** Whether a search was cut short, so that its finding no way means nothing. */
export const isSpent = ({ steps, mostSteps }: Effort): boolean => steps > mostSteps;
