// What someone who plays alone does for want of a GM.
import type { JSX } from 'preact';
import icon from '~icons/lucide/bot';
import { BOTS } from '../../shared/bots/index.ts';
import { POLICY_LABELS, type PolicyName } from '../../shared/bots/names.ts';
import { spawnBot } from '../../shared/game/spawn-bot.ts';
import { useSession } from '../session/context.ts';
import type { Dialog } from '../session/session.ts';
import { ListRow, optionsOf, Select, Send } from '../ui/controls.ts';

const SPEEDS = [1, 10, 60];

/** The bots that a player can bring in. */
const OFFERED_BOTS: PolicyName[] = ['builder', 'traveller', 'priest', 'raider'];

export function SoloClock(): JSX.Element | null {
  const { view, send } = useSession();
  const { table, turns } = view;
  if (table.game && !turns) return null;
  if (turns) return <Send command={{ do: 'endTurns' }}>End turns</Send>;
  const speeds = optionsOf([...new Set([...SPEEDS, table.speed])], (speed) => `×${speed}`);
  return (
    <div class="solo-clock" role="group" aria-label="Clock">
      <Send
        class={table.paused ? 'primary' : undefined}
        command={table.paused ? { do: 'run', speed: table.speed } : { do: 'pause' }}
      >
        {table.paused ? 'Run' : 'Pause'}
      </Send>
      <Select label="Speed" options={speeds} value={table.speed} onChange={(speed) => send({ do: 'run', speed })} />
    </div>
  );
}

function Bots(): JSX.Element {
  const { view } = useSession();
  const names = Object.values({ ...view.roster, ...view.bench }).map(({ name }) => name);
  return (
    <>
      <p>A bot plays by itself, and knows only what a player would. To remove one, be the GM.</p>
      {OFFERED_BOTS.map((bot) => (
        <ListRow key={bot} text={BOTS[bot].sheet.name} note={POLICY_LABELS[bot]}>
          <Send command={spawnBot(bot, names)} aria-label={`Add a ${bot}`} closesDialog>
            Add
          </Send>
        </ListRow>
      ))}
    </>
  );
}

export const BOTS_DIALOG: Dialog = { title: 'Add a bot', icon, isFor: ({ table }) => !table.game, Content: Bots };
