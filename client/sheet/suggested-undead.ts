import { undeadSuggestedBy, type SheetFields } from '../../shared/gurps/sheet/sheet.ts';

export const withSuggestedUndead = (sheet: SheetFields): SheetFields => ({
  ...sheet,
  undead: undeadSuggestedBy(sheet.name),
});
