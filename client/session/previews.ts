import { useSignal } from '@preact/signals';
import { useEffect, useRef } from 'preact/hooks';
import type { GameCommand } from '../../shared/game/game.ts';
import type { Preview } from '../../shared/gurps/refusal.ts';
import { useSession } from './context.ts';

const LEAST_GAP_MS = 250;

/**
 * What the table says of each command: why it would be refused, and what it would come to. It follows the table, and
 * until an answer comes each place keeps its last.
 */
export function usePreviews(...commands: GameCommand[]): (Preview | undefined)[] {
  const session = useSession();
  const previews = useSignal<{ verb: string; preview?: Preview }[]>([]);
  const askedMs = useRef(-Infinity);

  useEffect(() => {
    async function ask(): Promise<void> {
      askedMs.current = performance.now();
      const reply = await session.connection.request({
        do: 'preview',
        commands: commands.map((each) => session.asPlayed(each)),
      });
      if (reply.ok)
        previews.value = commands.map((command, index) => ({ verb: command.do, preview: reply.previews?.[index] }));
    }
    const timer = setTimeout(() => void ask(), Math.max(0, askedMs.current + LEAST_GAP_MS - performance.now()));
    return () => clearTimeout(timer);
  }, [JSON.stringify(commands), session.view, session.tick]);

  return previews.value.map(({ verb, preview }, index) => (verb === commands[index]?.do ? preview : undefined));
}
