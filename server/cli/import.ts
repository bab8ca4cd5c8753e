import { Failure } from '../../shared/core/failure.ts';
import { LIMITS } from '../../shared/core/limits.ts';
import { readGcs } from '../../shared/files/gcs/character.ts';
import { describeAttack } from '../../shared/gurps/sheet/weapons.ts';
import { describeTerms } from '../../shared/rules/lorn/sheet-spells.ts';
import { readTextFile } from './read-file.ts';

type Character = ReturnType<typeof readGcs>['character'] & { portrait: boolean; leftOut: string[] };

async function readFile(file: string): Promise<Character | { file: string; error: string }> {
  try {
    const { character, picture, leftOut } = readGcs(await readTextFile(file, LIMITS.sheetBytes));
    return { ...character, portrait: picture.portrait !== undefined, leftOut };
  } catch (error) {
    if (error instanceof Failure) return { file, error: error.message };
    throw error;
  }
}

function describe({
  drAt,
  drAgainst,
  traits,
  skills,
  spells,
  spellTerms,
  attacks,
  leftOut,
  ...figures
}: Character): string {
  const lists = Object.entries({ drAt, drAgainst, traits, skills }).map(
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
export async function printCharacters(files: string[], json: boolean): Promise<number> {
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
