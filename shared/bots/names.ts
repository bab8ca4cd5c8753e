export const POLICY_NAMES = ['prowler', 'keeper'] as const;
export type PolicyName = (typeof POLICY_NAMES)[number];
