// Which tabs a page has. Only those that apply now are shown.
import prepare from '~icons/lucide/map';
import shape from '~icons/lucide/hammer';
import status from '~icons/lucide/heart-pulse';
import log from '~icons/lucide/scroll-text';
import fight from '~icons/lucide/swords';
import creatures from '~icons/lucide/users';
import magic from '~icons/lucide/wand-sparkles';
import inject from '~icons/lucide/zap';
import { areOnOneSide } from '../fight/targets.ts';
import { hasMagic } from '../magic/has-magic.ts';
import { isOnFriendsGround } from '../player/likely-action.ts';
import type { Session, Tab } from '../session/session.ts';

export const TAB_ICONS: Record<Tab, string> = { creatures, inject, prepare, status, shape, fight, magic, log };

/** Those that could be opened, in order. */
export function possibleTabs({ view }: Session): Tab[] {
  const { self, gm } = view;
  const possible = {
    creatures: gm,
    inject: gm,
    prepare: gm,
    status: self,
    shape: self,
    fight: self,
    magic: hasMagic(view),
    log: true,
  };
  return (Object.keys(possible) as Tab[]).filter((tab) => possible[tab]);
}

function applies({ view, self }: Session, tab: 'shape' | 'fight'): boolean {
  if (tab === 'shape') return self.hold !== null || !(view.turns ?? isOnFriendsGround(view));
  return (
    view.turns !== null ||
    Object.entries(view.creatures).some(
      ([id, { conditions }]) => !areOnOneSide(view, self.id, id) && !conditions.includes('dead'),
    )
  );
}

/** The open one stays, whether or not it applies. */
export const shownTabs = (session: Session): Tab[] =>
  possibleTabs(session).filter(
    (tab) => tab === session.tab.value || (tab !== 'shape' && tab !== 'fight') || applies(session, tab),
  );
