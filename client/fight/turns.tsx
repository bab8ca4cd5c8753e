import type { JSX } from 'preact';
import type { PageView } from '../../shared/protocol/messages.ts';
import type { TurnsView } from '../../shared/protocol/view.ts';
import { useSession } from '../session/context.ts';
import { Face, ListRow, Send } from '../ui/controls.ts';
import { yards } from '../ui/words.ts';

interface Props {
  turns: TurnsView;
}

function headline({ creatures, self, fight, gm }: PageView, turns: TurnsView): string {
  const nameOf = (id: string | null): string | undefined => creatures[id ?? '']?.name;
  const own = turns.current === self?.id;
  if (turns.waiting) return `Waiting for ${turns.waiting === self?.id && !gm ? 'your answer' : nameOf(turns.waiting)}`;
  if (!turns.current) return gm ? 'Nobody can act' : 'Waiting for the GM';
  return `${own && !gm ? 'Your' : `${nameOf(turns.current)}’s`} turn${own && fight?.yardsLeft ? `, ${yards(fight.yardsLeft)} to move` : ''}`;
}

function scrollTo(item: HTMLElement | null): void {
  item?.scrollIntoView({ inline: 'center', block: 'nearest' });
}

/** Whose turn it is, and who comes next. */
export function Tracker({ turns }: Props): JSX.Element {
  const { view } = useSession();
  const { current, order, done, round } = turns;
  const isPlayed = current === view.self?.id;

  return (
    <section class="tracker" aria-label="Turn order" data-own={isPlayed && !view.gm}>
      <p role="status">
        <strong>{headline(view, turns)}</strong> <span class="faint">Round {round}</span>
      </p>
      <ol tabIndex={0} aria-label="Creatures in turn">
        {order.map((id) => (
          <li
            key={id}
            ref={id === current ? scrollTo : undefined}
            aria-current={id === current || undefined}
            data-done={done.includes(id) || undefined}
          >
            <Face of={id} />
            <span>{view.creatures[id]?.name}</span>
          </li>
        ))}
      </ol>
      {view.gm && current && !isPlayed && <Send command={{ do: 'endTurn', as: current }}>End turn</Send>}
    </section>
  );
}

/** Lets the GM change the turn order. */
export function TurnOrder({ turns }: Props): JSX.Element {
  const { view } = useSession();
  return (
    <details>
      <summary>Change the turn order</summary>
      <div class="list">
        {turns.order.map((who, index) => {
          const name = view.creatures[who]?.name;
          return (
            <ListRow key={who} text={name}>
              <Send
                command={{ do: 'reorder', who, place: index }}
                disabled={index === 0}
                aria-label={`${name} earlier`}
                data-repeats
              >
                ↑
              </Send>
              <Send
                command={{ do: 'reorder', who, place: index + 2 }}
                disabled={index === turns.order.length - 1}
                aria-label={`${name} later`}
                data-repeats
              >
                ↓
              </Send>
              <Send
                command={{ do: 'giveTurn', who }}
                disabled={who === turns.current}
                aria-label={`Give the turn to ${name}`}
              >
                Go now
              </Send>
            </ListRow>
          );
        })}
      </div>
    </details>
  );
}
