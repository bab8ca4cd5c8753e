import type { JSX } from 'preact';
import { TICKS_PER_SECOND } from '../../shared/core/time.ts';
import { planeOf, spotAt } from '../../shared/protocol/view-at-tick.ts';
import { SUBSTANCES } from '../../shared/rules/limbo/substances.ts';
import type { FramePoint } from '../../shared/space/leg.ts';
import type { TableProps } from '../session/session.ts';
import { Send } from '../ui/buttons.tsx';
import { bearing, whyIsThis } from '../ui/explain.ts';
import { Check } from '../ui/inputs.tsx';
import { Banner } from '../ui/messages.tsx';
import { timeUntil } from '../ui/words.ts';
import { placeWith, viewNow } from './input/tap.ts';
import { WALK, whereOf } from './tool.ts';
import { commit, draftOf } from './tools/shape.tsx';

/** What the GM can do to the raw area under the inspected spot. */
function AreaTools({ session, place }: Pick<TableProps, 'session'> & { place: FramePoint }): JSX.Element {
  const where = whereOf(place);
  function setNext({ currentTarget }: { currentTarget: HTMLSelectElement }): void {
    const substance = SUBSTANCES.find((each) => each === currentTarget.value);
    currentTarget.value = '';
    void session.send({ do: 'reroll', when: 'next', substance, ...where });
  }
  return (
    <>
      <Send session={session} command={{ do: 'reroll', ...where }}>
        Reroll now
      </Send>
      <select aria-label="Next result" onChange={setNext}>
        <option value="">Set next…</option>
        {SUBSTANCES.map((substance) => (
          <option key={substance}>{substance}</option>
        ))}
      </select>
    </>
  );
}

export function ToolBanner({ session, screen }: TableProps): JSX.Element | null {
  const tool = session.tool.value;
  const viewAt = tool.kind === 'walk' ? null : viewNow(session);
  if (!viewAt) return null;

  const gm = screen.table.role === 'gm';
  const done = (
    <button type="button" onClick={() => (session.tool.value = WALK)}>
      Done
    </button>
  );
  switch (tool.kind) {
    case 'walk':
      return null;
    case 'shape': {
      const draft = tool.ready && draftOf(viewAt, tool, null);
      const steps = {
        stamp: 'Tap your ground to build.',
        line: `Tap where the line ${tool.points.length > 0 ? 'ends' : 'starts'}.`,
        brush: 'Drag over your ground.',
      };
      return (
        <Banner
          tone="slim"
          text={draft ? `This takes ${timeUntil(draft.seconds * TICKS_PER_SECOND, 0)}.` : steps[tool.mode]}
        >
          {draft && (
            <button type="button" class="primary" onClick={() => commit(session, viewAt, tool)}>
              Shape it
            </button>
          )}
          {done}
        </Banner>
      );
    }
    case 'ping':
      return (
        <Banner text="Tap the map to point something out.">
          {gm && (
            <Check
              checked={session.choices.remembered('pull', false).value}
              onChange={(pull) => (session.choices.remembered('pull', false).value = pull)}
            >
              Bring everyone here
            </Check>
          )}
          {done}
        </Banner>
      );
    case 'ruler':
      return (
        <Banner
          text={
            tool.from && tool.to
              ? bearing(planeOf(viewAt, tool.from), planeOf(viewAt, tool.to))
              : `Tap where to measure ${tool.from ? 'to' : 'from'}.`
          }
        >
          {done}
        </Banner>
      );
    case 'inspect':
      return (
        <Banner
          text={
            tool.place ? whyIsThis(viewAt, planeOf(viewAt, tool.place)) : 'Tap any spot to learn why it is what it is.'
          }
        >
          {gm && tool.place && spotAt(viewAt, planeOf(viewAt, tool.place)).area && (
            <AreaTools session={session} place={tool.place} />
          )}
          {done}
        </Banner>
      );
    case 'place': {
      const { preview } = tool;
      return (
        <Banner text={preview ? `Only you see this preview of ${tool.what}.` : `Tap the map to place ${tool.what}.`}>
          {preview && (
            <button type="button" class="primary" onClick={() => void placeWith(session, tool, preview)}>
              Drop it
            </button>
          )}
          {done}
        </Banner>
      );
    }
  }
}
