import { useSignal } from '@preact/signals';
import { useEffect, useRef } from 'preact/hooks';
import type { GameCommand } from '../../shared/game/game.ts';
import type { Preview } from '../../shared/gurps/refusal.ts';
import type { Session } from './session.ts';

const LEAST_GAP_MS = 250;

/** What the server says of each command: why it would be refused, and what it would come to. It follows the table. */
export function usePreviews<Name extends string>(
  session: Session,
  commands: Record<Name, GameCommand | null>,
): Partial<Record<Name, Preview>> {
  const { connection } = session;
  const previews = useSignal<Partial<Record<string, Preview>>>({});
  const askedMs = useRef(-Infinity);
  const wanted = Object.entries<GameCommand | null>(commands).flatMap(([name, command]) =>
    command ? [{ name, command }] : [],
  );

  useEffect(() => {
    async function ask(): Promise<void> {
      askedMs.current = performance.now();
      const reply = await connection.request({ do: 'preview', commands: wanted.map(({ command }) => command) });
      if (reply.ok)
        previews.value = Object.fromEntries(wanted.map(({ name }, index) => [name, reply.previews?.[index]]));
    }
    const timer = setTimeout(() => void ask(), Math.max(0, askedMs.current + LEAST_GAP_MS - performance.now()));
    return () => clearTimeout(timer);
  }, [JSON.stringify(wanted), connection.screen.value, connection.tick.value]);

  return previews.value;
}
