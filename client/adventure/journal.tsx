import type { JSX } from 'preact';
import { formatClock } from '../../shared/core/time.ts';
import type { View } from '../../shared/protocol/view.ts';
import { LastEvening } from '../replay/dialogs.ts';
import { useSession } from '../session/context.ts';
import { Markdown } from './markdown.tsx';

type Page = View['journal'][string];

export function Handout({ text, picture, title }: Pick<Page, 'text' | 'picture' | 'title'>): JSX.Element {
  const { pictures } = useSession();
  const url = picture && pictures.get(picture)?.url;
  return (
    <>
      {picture &&
        (url ? <img class="handout" alt={title} src={url} /> : <p class="faint">The picture is on its way…</p>)}
      <Markdown text={text} />
    </>
  );
}

/** The newest page comes first, and is open. */
export function Journal(): JSX.Element {
  const { journal, story } = useSession().view;
  const pages = Object.values(journal)
    .toReversed()
    .toSorted((a, b) => b.tick - a.tick);
  return (
    <>
      {story.ending && (
        <section class="stack snug">
          <h3 class="part">The adventure is {story.ending.won ? 'won' : 'lost'}</h3>
          <Markdown text={story.ending.text} />
        </section>
      )}
      {pages.map((page, index) => (
        <details key={page.id} class="page" open={(index === 0 && !story.ending) || undefined}>
          <summary>
            <strong>{page.title}</strong> <span class="faint">{formatClock(page.tick)}</span>
          </summary>
          <Handout {...page} />
        </details>
      ))}
      {story.premise && (
        <details class="page" open={pages.length === 0 || undefined}>
          <summary>
            <strong>How it began</strong>
          </summary>
          <Markdown text={story.premise} />
        </details>
      )}
    </>
  );
}

/** The last words, and what there is to take away. */
export const Ending = (): JSX.Element => (
  <>
    <Markdown text={useSession().view.story.ending?.text ?? ''} />
    <div class="row buttons wrap">
      <LastEvening />
    </div>
  </>
);
