import { describeAttack } from '../../shared/gurps/weapons.ts';
import { LIMITS } from '../../shared/protocol/limits.ts';
import { Failure } from '../failure.ts';
import { readTextFile } from '../text-file.ts';
import { readGcs } from './character.ts';

/** `limbo import`. Returns the exit code. */
export async function printCharacters(files: string[], json: boolean): Promise<number> {
  for (const file of files) {
    const { character } = await readTextFile(file, LIMITS.sheetBytes)
      .then(readGcs)
      .catch((error: unknown) => {
        throw error instanceof Failure ? new Failure(`${file}: ${error.message}`) : error;
      });
    const lines = Object.entries(character).map(([key, value]) => {
      const levels = Array.isArray(value)
        ? value.map((each) => `${each.name} (${describeAttack(each)})`)
        : typeof value === 'object'
          ? Object.entries(value ?? {}).map((entry) => entry.join(' '))
          : [value];
      return `${key.padEnd(10)} ${levels.join(', ') || 'none'}`;
    });
    console.log(json ? JSON.stringify(character, null, 2) : lines.join('\n'));
  }
  return 0;
}
