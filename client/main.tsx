// oxlint-disable-next-line import/no-unassigned-import -- it only sets an option
import './no-eval.ts';
import type { JSX } from 'preact';
import { currentRoute, HOST_SLOT, seemsToLeadToTable } from './host/route.ts';
import { startPage } from './page/start.tsx';

// Each page is fetched only by those who open it.
const loadTablePage = () => import('./host/served-table.tsx');

async function page(): Promise<JSX.Element> {
  // It can be on its way while the link's key is looked up.
  const [route] = await Promise.all([currentRoute(), seemsToLeadToTable && loadTablePage()]);
  if (!route) return (await import('./host/visitor-page.tsx')).visitorPage();
  if (route.slot === HOST_SLOT) return (await import('./host/host-page.tsx')).hostPage(route.key);
  return (await loadTablePage()).servedTablePage(route.key, route.slot);
}

addEventListener('hashchange', () => location.reload());
startPage(page);
