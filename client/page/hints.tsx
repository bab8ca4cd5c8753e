import type { JSX } from 'preact';
import { useSession } from '../session/context.ts';
import { Button } from '../ui/controls.ts';
import { useStored } from '../ui/stored.ts';

const HINTS = {
  player: [
    'Drag your token to walk. Tap anything to see what you can do.',
    'Claim ground with your mind, and it turns to earth and air.',
    'Then Build on it. If you release it, it turns back to chaos.',
  ],
  gm: [
    'Tap a token to play it, or drag it to move it. Inject drops things on the map.',
    'If you make a mistake, press Undo.',
  ],
};

/** Three hints, once for each role on each device. */
export function Hints(): JSX.Element | null {
  const { view, additions, tool } = useSession();
  const { table, self } = view;
  const role = table.role === 'gm' ? 'gm' : 'player';
  const [read, setRead] = useStored(`limbo/hints/${role}`);
  const hints = role === 'gm' ? [additions.gmHint, ...HINTS.gm] : HINTS.player;
  // A holder need not be told to claim.
  const index = role === 'player' && read === '1' && self?.hold ? 2 : Number(read);
  const hint = hints[index];
  if (!hint || tool.value || table.pretending || (role === 'player' && !self)) return null;
  return (
    <div class="banner hint" role="note">
      <span class="grow">{hint}</span>
      <Button run={() => setRead(String(index + 1))}>{index === hints.length - 1 ? 'Got it' : 'Next'}</Button>
    </div>
  );
}
