import { mintId } from '../core/random.ts';
import { removeWhere } from '../core/world.ts';
import { wholeNumber } from '../protocol/fields.ts';
import { LIMITS } from '../protocol/limits.ts';
import { standing } from '../space/leg.ts';
import type { Point } from '../space/vector.ts';
import { refuse, type Refusal } from './command.ts';
import { soundBody, type Creature } from './creature.ts';
import type { Play, Scene } from './play.ts';
import { sheetFields, type Sheet } from './sheet.ts';
import { foldName } from './traits.ts';

export interface Arrival extends Pick<Creature, 'player' | 'hidden' | 'policy'> {
  sheet: Sheet;
  at: Point;
  hp?: number;
}

export function addCreature(play: Play, { sheet, at, hp = sheet.hp, ...role }: Arrival): Creature {
  const { world } = play;
  const creature: Creature = {
    id: mintId(world, `${role.player ? 'character' : 'creature'}/${sheet.name}`),
    sheet,
    ...role,
    leg: standing({ frame: null, at }, world.tick),
    goal: null,
    steppingUntilTick: 0,
    spent: [],
    ...soundBody(sheet),
    hp: Math.min(hp, sheet.hp),
  };
  world.creatures[creature.id] = creature;
  play.tell({ kind: 'arrived', creature });
  return creature;
}

export function removeCreature(play: Play, creature: Creature): void {
  play.tell({ kind: 'vanishing', creature });
  removeWhere(play.world.prompts, ({ who, resume }) => who === creature.id || resume.about === creature.id);
  delete play.world.creatures[creature.id];
}

export const arrivalFields = {
  sheet: sheetFields,
  /** Current HP, for someone who arrives hurt. */
  hp: wholeNumber(-LIMITS.points, LIMITS.points).optional(),
};

/** Only players' characters are compared by name, since a clash with a hidden creature would give it away. */
export function checkArrival(world: Scene, characterName: string | null): Refusal | undefined {
  const creatures = Object.values(world.creatures);
  if (creatures.length >= LIMITS.creatures) return refuse(`A table has room for ${LIMITS.creatures} creatures.`);
  const twin = creatures.find(
    ({ player, hidden, sheet }) =>
      player && !hidden && characterName && foldName(sheet.name) === foldName(characterName),
  );
  return twin && refuse(`There is already a character called ${twin.sheet.name}.`);
}
