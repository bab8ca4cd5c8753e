import { bodyCommands } from './bodies.ts';
import { chaosCommands } from './chaos.ts';
import { controlCommands } from './control.ts';
import { creatureCommands } from './creatures.ts';
import { placeCommands } from './places.ts';
import { pocketCommands } from './pockets.ts';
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
