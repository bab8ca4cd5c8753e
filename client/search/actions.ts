// What a seat can do and open, for the search box.
import dices from '~icons/lucide/dices';
import volume from '~icons/lucide/volume-2';
import zap from '~icons/lucide/zap';
import { capital } from '../../shared/core/words.ts';
import { toggleTool, TOOL_BUTTONS } from '../map/toolbar.ts';
import { menuDialogs } from '../page/menu-dialogs.ts';
import { SHORTCUTS } from '../page/shortcuts.tsx';
import { possibleTabs, TAB_ICONS } from '../page/tabs.ts';
import type { Session, Tab } from '../session/session.ts';
import { soundIsOn, toggleSound } from '../sound/speaker.ts';
import type { Result } from './result.ts';

export function actions(session: Session): Result[] {
  const { view, send } = session;
  const { self, table } = view;
  const shortcuts = SHORTCUTS.filter(({ isFor, isOffered }) => isOffered?.(view) && (!isFor || isFor(view, session)));
  const others = [
    self?.goal && { title: 'Stop walking', run: () => send({ do: 'stop' }) },
    table.role !== 'watcher' && {
      title: 'Roll 3d',
      aliases: 'dice',
      picture: dices,
      run: () => send({ do: 'say', text: '/roll 3d' }),
    },
    table.role === 'player' &&
      self &&
      !table.pretending && { title: 'Leave this character', run: () => session.play(null) },
    {
      title: `Turn the sound ${soundIsOn.value ? 'off' : 'on'}`,
      aliases: 'mute unmute audio',
      picture: volume,
      run: toggleSound,
    },
  ];
  return [
    ...shortcuts.map((each) => ({ title: each.does, key: each.keys[0], run: () => each.run(session) })),
    ...others.filter((each) => typeof each === 'object' && each !== null),
  ].map((each) => ({ kind: 'Action', picture: zap, ...each }));
}

export const tools = (session: Session): Result[] =>
  TOOL_BUTTONS.filter(({ isFor }) => isFor?.(session.view) ?? true).map((button) => ({
    kind: 'Tool',
    picture: button.icon ?? zap,
    title: button.label,
    key: button.key,
    run: () => session.tool.value?.button === button || toggleTool(session, button),
  }));

/** What is done in each tab, which finds it too. */
const TAB_CONTENTS: Record<Tab, string> = {
  creatures: 'Groups, hide, reveal, bench, new character',
  inject: 'Pockets, storms, places, plans',
  prepare: 'Places, maps, notes, encounters, goals, bestiary',
  status: 'Surroundings, things, conditions, standing orders',
  shape: 'Build, fill, brush, line, erase',
  fight: 'Attack, defend, grapple, posture, turn undead',
  magic: 'Cast, maintain, tally, items',
  log: 'Story, rolls, chat',
};

export const tabs = (session: Session): Result[] =>
  possibleTabs(session).map((tab) => ({
    kind: 'Tab',
    picture: TAB_ICONS[tab],
    title: capital(tab),
    detail: TAB_CONTENTS[tab],
    aliases: TAB_CONTENTS[tab],
    run: () => session.openTab(tab),
  }));

export const dialogs = (session: Session): Result[] =>
  menuDialogs(session).map((dialog) => {
    const title = typeof dialog.title === 'string' ? dialog.title : dialog.title(session.view);
    return {
      kind: 'Menu',
      picture: dialog.icon ?? zap,
      title: dialog.label ?? title,
      aliases: title,
      run: () => (session.dialog.value = dialog),
    };
  });
