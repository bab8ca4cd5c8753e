import type { JSX } from 'preact';
import { useSession } from '../session/session.ts';
import { Banner, Button } from '../ui/controls.ts';
import { viewNow } from './input/tap.ts';

export function ToolBanner(): JSX.Element | null {
  const session = useSession();
  const tool = session.tool.value;
  if (!tool) return null;
  const { controls, ...prompt } = tool.banner(viewNow(session), session.view);
  return (
    <Banner {...prompt}>
      {controls}
      <Button run={session.putToolAway}>Done</Button>
    </Banner>
  );
}
