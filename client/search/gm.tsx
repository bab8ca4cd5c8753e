// What the search box finds for the GM alone.
import noteIcon from '~icons/lucide/sticky-note';
import clock from '~icons/lucide/clock';
import wand from '~icons/lucide/wand-sparkles';
import { capital } from '../../shared/core/words.ts';
import { TEMPLATES } from '../../shared/game/gm/templates.ts';
import { SUBSTANCES } from '../../shared/rules/limbo/substances.ts';
import type { AnyCommand } from '../../shared/table/commands.ts';
import { takeTemplate } from '../gm/add-creatures.tsx';
import { DESCRIPTIONS } from '../gm/effects.ts';
import { EFFECTS, openEffect } from '../gm/inject.tsx';
import { noteDialog } from '../gm/lazy.ts';
import { subjectName } from '../gm/prepare/notes.tsx';
import { sideFaceColours } from '../map/colours.ts';
import type { Session } from '../session/session.ts';
import { TokenFace } from '../ui/controls.ts';
import type { Result } from './result.ts';

type ClockCommand = [title: string, command: AnyCommand, aliases?: string];

const ON_THE_CLOCK: ClockCommand[] = [
  ['Pause', { do: 'pause' }, 'stop'],
  ['Run', { do: 'run', speed: 1 }, 'play resume'],
  ['Run at ×10', { do: 'run', speed: 10 }, 'speed fast x10'],
  ['Run at ×60', { do: 'run', speed: 60 }, 'speed fast x60'],
  ['Pass 1 second', { do: 'pass', seconds: 1 }, 'step skip 1s'],
  ['Pass 10 seconds', { do: 'pass', seconds: 10 }, 'step skip 10s'],
  ['Pass 1 minute', { do: 'pass', seconds: 60 }, 'step skip 1m'],
  ['Pass 10 minutes', { do: 'pass', seconds: 600 }, 'step skip 10m'],
  ['Pass 1 hour', { do: 'pass', seconds: 3600 }, 'step skip 1h'],
  ['Skip until something matters, 8 hours at most', { do: 'skip', seconds: 8 * 3600 }, '8h'],
  ['Skip to the next reroll near the party', { do: 'toReroll' }],
  ['Start turns', { do: 'startTurns' }, 'fight combat initiative'],
];

const IN_TURNS: ClockCommand[] = [
  ['Next round', { do: 'nextRound' }],
  ['Back to the clock', { do: 'endTurns' }, 'end turns fight combat'],
];

function clockCommands({ view: { turns, gm }, send }: Session): Result[] {
  const common = { kind: 'Clock', picture: clock };
  return [
    ...(turns ? IN_TURNS : ON_THE_CLOCK).map(([title, command, aliases]) => ({
      ...common,
      title,
      aliases,
      run: () => send(command),
    })),
    ...(['undo', 'redo'] as const).map((verb) => ({
      ...common,
      title: capital(verb),
      detail: gm?.[verb] ?? undefined,
      refusal: gm?.[verb] ? undefined : `There is nothing to ${verb}`,
      run: () => send({ do: verb }),
    })),
  ];
}

const templates = (session: Session): Result[] =>
  Object.entries(TEMPLATES).map(([label, template]) => {
    const { token, side = 'foe' } = template;
    return {
      kind: 'Template',
      picture: <TokenFace token={{ picture: null, ...token }} colours={sideFaceColours(side)} side={side} />,
      title: `Place ${label}`,
      aliases: 'add spawn new',
      run: () => takeTemplate(session, template),
    };
  });

const effects = (session: Session): Result[] =>
  EFFECTS.map(([verb, title]) => ({
    kind: 'Effect',
    picture: wand,
    title,
    detail: DESCRIPTIONS[verb]?.about,
    aliases: `${verb} ${verb === 'pocket' ? SUBSTANCES.join(' ') : ''}`,
    body: DESCRIPTIONS[verb]?.about,
    run: () => openEffect(session, verb),
  }));

const notes = (session: Session): Result[] =>
  Object.values(session.view.notes).map((note) => ({
    kind: 'Note',
    picture: noteIcon,
    title: note.title,
    detail: subjectName(session.view, note),
    body: `${note.text} ${note.secret}`,
    run: () => (session.dialog.value = noteDialog({ note: note.id })),
  }));

export const GM_SOURCES = [clockCommands, notes, templates, effects];
