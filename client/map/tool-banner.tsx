import type { JSX } from 'preact';
import type { TableProps } from '../session/session.ts';
import { Banner, Button } from '../ui/controls.ts';
import { viewNow } from './input/tap.ts';

export function ToolBanner({ session, view }: TableProps): JSX.Element | null {
  const tool = session.tool.value;
  const viewAt = tool && viewNow(session);
  if (!viewAt) return null;
  const { controls, ...prompt } = tool.banner(viewAt, view);
  return (
    <Banner {...prompt}>
      {controls}
      <Button run={session.putToolAway}>Done</Button>
    </Banner>
  );
}
