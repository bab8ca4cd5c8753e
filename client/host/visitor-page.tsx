// The first screen of someone who came to a server with no link.
import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { CROSSINGS_PANEL, PlayNow } from '../crossing/ways-in.tsx';
import { fetchPostcard } from './api.ts';
import { Choice, FirstScreen } from './first-screen.tsx';
import { Painter } from './painter/painter.ts';
import { knownSeats, mayStartGames, type KnownSeat } from './route.ts';
// oxlint-disable-next-line import/default -- Vite makes this export
import PainterWorker from './painter/worker.ts?worker';

function actionOf({ info }: KnownSeat): string {
  if (info.kind !== 'player') return info.kind === 'gm' ? 'Open as GM' : 'Watch';
  return info.character ? `Play ${info.character}` : 'Pick a character';
}

function VisitorPage({ seats, painter }: { seats: KnownSeat[]; painter: Painter }): JSX.Element {
  const opened = useSignal<string | null>(null);
  const starts = mayStartGames();
  const welcome = (
    <p class="welcome">
      <strong>{seats.length > 0 ? 'Welcome back.' : 'Welcome, traveller.'}</strong> To join{' '}
      {seats.length > 0 ? 'another' : 'a'} table, open the invitation that your GM sent you. If this is your server,
      open the GM link that it printed when it started.
    </p>
  );
  return (
    <FirstScreen painter={painter} opened={opened} notice={!starts && welcome} panels={starts ? [CROSSINGS_PANEL] : []}>
      {starts && <PlayNow />}
      {seats.map((seat, index) => (
        <Choice
          key={seat.slot}
          primary={index === 0 && !starts}
          title="Continue"
          note={seat.info.name}
          action={actionOf(seat)}
          picture={{ key: seat.slot, load: () => fetchPostcard(seat.key) }}
          leadsTo={`#${seat.slot}`}
        />
      ))}
    </FirstScreen>
  );
}

export const visitorPage = async (): Promise<JSX.Element> => (
  <VisitorPage painter={new Painter(new PainterWorker())} seats={await knownSeats()} />
);
