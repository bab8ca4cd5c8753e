import type { Rule } from './rule.ts';

export const LORN_RULES: Rule[] = [
  {
    id: 'M2',
    title: 'Defences',
    source:
      'A retreat gives +3 to any defence against one melee attack, and to the contest of a grapple or slam. On his next turn the defender can step in to attack only with a Wild Swing. Dodge and Drop gives +3, against shots too, and leaves him prone, with any cover counting only against later shots. All-Out Defense may give +2 to one defence in place of a second defence.',
  },
];
