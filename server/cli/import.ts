import { readBattleMap, type BattleMap } from '../../shared/adventure/battle-map.ts';
import { isBattleMap } from '../../shared/adventure/kinds.ts';
import { Failure } from '../../shared/core/failure.ts';
import { LIMITS } from '../../shared/core/limits.ts';
import { readGcs } from '../../shared/files/gcs/character.ts';
import { describeAttack } from '../../shared/gurps/sheet/weapons.ts';
import { describeTerms } from '../../shared/rules/lorn/sheet-spells.ts';
import { readTextFile } from './read-file.ts';

type Character = ReturnType<typeof readGcs>['character'] & { portrait: boolean; leftOut: string[] };

type MapFacts = Pick<BattleMap, 'widthYd' | 'heightYd' | 'walls' | 'doors'>;

async function readFile(file: string): Promise<Character | MapFacts | { file: string; error: string }> {
  try {
    const text = await readTextFile(file, (start) => (isBattleMap(start) ? LIMITS.mapBytes : LIMITS.sheetBytes));
    if (isBattleMap(text)) {
      const { widthYd, heightYd, walls, doors } = readBattleMap(text);
      return { widthYd, heightYd, walls, doors };
    }
    const { character, picture, leftOut } = readGcs(text);
    return { ...character, portrait: picture.portrait !== undefined, leftOut };
  } catch (error) {
    if (error instanceof Failure) return { file, error: error.message };
    throw error;
  }
}

const describe = (read: Character | MapFacts): string =>
  'walls' in read
    ? `A map of ${read.widthYd} by ${read.heightYd} yd. Walls: ${read.walls.length}. Doors: ${read.doors.length}.`
    : describeCharacter(read);

function describeCharacter({
  drAt,
  drAgainst,
  traits,
  skills,
  spells,
  spellTerms,
  equipment,
  attacks,
  leftOut,
  ...figures
}: Character): string {
  const lists = Object.entries({ drAt, drAgainst, traits, skills, equipment }).map(
    ([key, levels]) =>
      [
        key,
        Object.entries(levels)
          .map((entry) => entry.join(' '))
          .join(', '),
      ] as const,
  );
  const rows = {
    ...figures,
    ...Object.fromEntries(lists),
    spells: Object.entries(spells)
      .map(([name, level]) => `${name} ${level}${spellTerms[name] ? ` (${describeTerms(spellTerms[name])})` : ''}`)
      .join(', '),
    attacks: attacks.map((each) => `${each.name} (${describeAttack(each)})`).join(', '),
    'left out': leftOut.join('; '),
  };
  return Object.entries(rows)
    .map(([key, value]) => `${key.padEnd(11)} ${String(value ?? '') || 'none'}`)
    .join('\n');
}

/** `limbo import`. Returns the exit code. */
export async function printFiles(files: string[], json: boolean): Promise<number> {
  const several = files.length > 1;
  const results = [];
  for (const file of files) {
    const result = await readFile(file);
    results.push(result);
    if ('error' in result) console.error(`${file}: ${result.error}`);
    else if (!json) console.log(several ? `${file}\n${describe(result)}\n` : describe(result));
  }
  const failed = results.some((result) => 'error' in result);
  if (json && (several || !failed)) console.log(JSON.stringify(several ? results : results[0], null, 2));
  return failed ? 2 : 0;
}
