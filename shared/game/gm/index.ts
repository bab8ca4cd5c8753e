import { bodyCommands } from '../../gurps/body/gm.ts';
import { chaosCommands } from '../../rules/limbo/raw/gm.ts';
import { controlCommands } from '../../rules/limbo/holds/gm.ts';
import { creatureCommands } from './creatures.ts';
import { placeCommands } from '../../rules/limbo/places/gm.ts';
import { pocketCommands } from '../../rules/limbo/raw/gm-pockets.ts';
import { rulingCommands } from './rulings.ts';

export const gmCommands = {
  ...bodyCommands,
  ...chaosCommands,
  ...controlCommands,
  ...creatureCommands,
  ...placeCommands,
  ...pocketCommands,
  ...rulingCommands,
};
