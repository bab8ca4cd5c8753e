/** What each bot does, as the GM's menu says it. */
export const POLICY_LABELS = {
  traveller: 'Survives, and heads for a landmark',
  builder: 'Raises a village',
  raider: 'Stalks, contests and floods with fire',
  priest: 'Keeps with the party, and turns undead',
  monkey: 'Does anything at all',
  prowler: 'Prowls and contests, harmlessly',
  keeper: 'Keeps a haven',
  crew: 'Does its job in a Crossing',
  hunter: 'Runs the party down, and contests or fights',
  castaway: 'Waits for a holder, and follows',
};
export type PolicyName = keyof typeof POLICY_LABELS;
export const POLICY_NAMES = Object.keys(POLICY_LABELS) as PolicyName[];
