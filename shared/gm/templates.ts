import type { PolicyName } from '../bots/names.ts';
import type { SheetFields } from '../gurps/sheet.ts';

export interface Template {
  sheet: SheetFields;
  policy: PolicyName | null;
}

/** G4: the sources give slaadi no statistics, so this one is the project's own. */
export const SLAAD: Template = {
  sheet: { name: 'Slaad', st: 18, dx: 11, iq: 8, ht: 13, will: 11, dr: 2, traits: { Anarch: 1, Amphibious: 1 } },
  policy: 'prowler',
};

export const TEMPLATES: Record<string, Template> = {
  Traveller: { sheet: { name: 'Traveller', iq: 11 }, policy: null },
  Anarch: { sheet: { name: 'Anarch', iq: 11, will: 13, traits: { Anarch: 1 } }, policy: null },
  'Slaad (a sample)': SLAAD,
};
