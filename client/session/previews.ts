import { useSignal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import type { GameCommand } from '../../shared/game/game.ts';
import type { Preview } from '../../shared/gurps/refusal.ts';
import { useSession } from './context.ts';

/**
 * What the table says of each command: why it would be refused, and what it would come to. It follows the table, and
 * until an answer comes each place keeps its last.
 */
export function usePreviews(...commands: GameCommand[]): (Preview | undefined)[] {
  const session = useSession();
  const previews = useSignal<{ verb: string; preview?: Preview }[]>([]);

  useEffect(
    () =>
      session.previewer.ask(
        commands.map((each) => session.asPlayed(each)),
        (answers) => (previews.value = commands.map((each, index) => ({ verb: each.do, preview: answers[index] }))),
      ),
    [JSON.stringify(commands), session.view, session.tick],
  );

  return previews.value.map(({ verb, preview }, index) => (verb === commands[index]?.do ? preview : undefined));
}
