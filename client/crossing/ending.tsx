// The end of a race: its card, its score, and the way to the next.
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { messageOf } from '../../shared/core/failure.ts';
import { signed } from '../../shared/core/log.ts';
import type { CrossingTerms } from '../../shared/protocol/crossing.ts';
import { totalOf } from '../../shared/protocol/sailing.ts';
import { LAST_PLAYED } from '../player/picker.tsx';
import { LastEvening } from '../replay/dialogs.ts';
import { useSession } from '../session/context.ts';
import { Session, type Dialog } from '../session/session.ts';
import { Button, DialogButton, Send } from '../ui/buttons.tsx';
import { download } from '../ui/download.ts';
import { Pairs } from '../ui/lists.tsx';
import { Banner } from '../ui/messages.tsx';
import { BestScores, keepScore } from './best-scores.tsx';
import { drawCard, summaryOf } from './card.ts';
import { randomCode } from './terms.ts';

export const startAnother = async (session: Session, terms: CrossingTerms): Promise<unknown> =>
  session.additions.playAgain?.(terms, session).catch((error: unknown) => session.notices.add(messageOf(error)));

function PlayAgain({ code, level }: CrossingTerms): JSX.Element | null {
  const session = useSession();
  const { game } = session.view.table;
  const { playAgain } = session.additions;
  const play = (next: string): Promise<unknown> => startAnother(session, { code: next, level });
  if (!game) return null;
  if (game.next)
    return (
      <a
        class="button primary"
        href={`#join=${game.next}`}
        onClick={() => sessionStorage.setItem(LAST_PLAYED, session.view.self?.sheet.name ?? '')}
      >
        Join the next one
      </a>
    );
  if (!playAgain) return <p class="faint">If whoever started this starts another, you can join it here.</p>;
  return (
    <div class="row buttons stretch">
      <Button class="primary" run={() => play(randomCode())}>
        Play another
      </Button>
      <Button run={() => play(code)}>Try this one again</Button>
    </div>
  );
}

function EndCard(): JSX.Element | null {
  const { view } = useSession();
  const { race, ending } = view.story;
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    if (canvas.current) drawCard(canvas.current, view);
  }, []);
  if (!race?.score) return null;
  const { code, level, score } = race;
  const { name, outcome } = summaryOf(view);
  return (
    <>
      <canvas ref={canvas} class="end-card" role="img" aria-label={`${name}. ${outcome}.`} />
      {!ending?.won && <p>{ending?.text}</p>}
      {code && level && <PlayAgain code={code} level={level} />}
      <Pairs values={Object.fromEntries(score.map(({ what, points }) => [what, points === 0 ? '' : signed(points)]))} />
      <div class="row buttons wrap">
        <Button run={() => canvas.current?.toBlob((picture) => picture && download(`${name}.png`, picture))}>
          Save the card
        </Button>
        <LastEvening />
      </div>
      {view.table.game && level && <BestScores level={level} table={view.table.id} />}
    </>
  );
}

const END_DIALOG: Dialog = {
  title: ({ story }) => (story.ending?.won ? 'Through!' : 'Lost in Limbo'),
  Content: EndCard,
};

/** Keeps the score, and opens the card for a player. */
export function RaceEnding(): JSX.Element {
  const { view, dialog } = useSession();
  const { story, table, gm } = view;
  useEffect(() => {
    const { code, level, score } = story.race ?? {};
    const won = story.ending?.won === true;
    if (table.game && code && level) keepScore({ table: table.id, code, level, won, points: totalOf(score ?? []) });
    if (!gm) dialog.value = END_DIALOG;
  }, []);
  return (
    <Banner tone={`one-row ${story.ending?.won ? 'good' : 'warning'}`} text={`${summaryOf(view).outcome}.`}>
      <DialogButton class="primary" dialog={END_DIALOG}>
        {table.game?.next ? 'The next one' : 'The card'}
      </DialogButton>
      {gm && <Send command={{ do: 'playOn' }}>Play on</Send>}
    </Banner>
  );
}
