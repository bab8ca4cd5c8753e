import type { PolicyName } from '../bots/names.ts';
import type { SheetFields } from '../gurps/sheet.ts';

export interface Template {
  sheet: SheetFields;
  policy: PolicyName | null;
}

// G4: the sources give slaadi no statistics, so these are the project's own.
const SLAAD_TRAITS = { Anarch: 1, Amphibious: 1 };

export const SLAAD: Template = {
  sheet: { name: 'Slaad', st: 18, dx: 11, iq: 8, ht: 13, will: 11, dr: 2, traits: SLAAD_TRAITS },
  policy: 'prowler',
};

export const TEMPLATES: Record<string, Template> = {
  Traveller: { sheet: { name: 'Traveller', iq: 11 }, policy: null },
  Scholar: { sheet: { name: 'Scholar', st: 9, iq: 15, will: 13 }, policy: null },
  Anarch: { sheet: { name: 'Anarch', iq: 11, will: 13, traits: { Anarch: 1 } }, policy: null },
  'Slaad (sample)': { ...SLAAD, policy: null },
  'Slaad brute (sample)': {
    sheet: {
      name: 'Slaad brute',
      st: 26,
      dx: 11,
      iq: 7,
      ht: 14,
      will: 10,
      dr: 4,
      traits: { ...SLAAD_TRAITS, 'High Pain Threshold': 1 },
    },
    policy: null,
  },
  'Slaad shaper (sample)': {
    sheet: {
      name: 'Slaad shaper',
      st: 15,
      dx: 12,
      iq: 13,
      ht: 12,
      will: 14,
      dr: 2,
      traits: SLAAD_TRAITS,
      skills: { 'Chaos Shaping': 15 },
    },
    policy: null,
  },
};
