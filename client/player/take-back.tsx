import type { JSX } from 'preact';
import { useSession } from '../session/context.ts';
import { Send } from '../ui/controls.ts';
import undoIcon from '~icons/lucide/undo-2';

/** Takes back the last piece of shaping. One that `explains` names that, and stays when it is too late, to say why. */
export function TakeBack({ explains }: { explains?: true }): JSX.Element | null {
  const last = useSession().view.self?.lastShaping;
  if (!last || !(last.what ?? explains)) return null;
  return (
    <Send command={{ do: 'takeBack' }} class={explains ? (last.what ? '' : 'quiet faint') : 'tile'} icon={undoIcon}>
      {last.what ? `Take back${explains ? ` ${last.what}` : ''}` : 'Too late to take back. Why?'}
    </Send>
  );
}
