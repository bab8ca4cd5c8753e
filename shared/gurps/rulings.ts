/** The GM's choices that no one rule set owns. The rulebook words them for people. */
export const BASE_RULINGS = {
  breathSecondsPerHt: 4,
  restMinutesPerFp: 10,
  wakeMinutes: 15,
  coughSeconds: 10,
  corrosionAddsUp: true,
  promptSeconds: 20,
  defenceSeconds: 3,
  luckSeconds: 6,
  /** For the characters that players make. 0 is no limit. */
  pointBudget: 0,
  realDice: false,
  pauseOnDanger: false,
};

export type BaseRulings = typeof BASE_RULINGS;
