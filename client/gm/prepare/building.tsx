// The GM's tools for building on a place.
import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { must } from '../../../shared/core/collections.ts';
import { LIMITS } from '../../../shared/core/limits.ts';
import { startPlacing, type Placing } from '../../map/tools/place.tsx';
import { shapingInHand } from '../../map/tools/shape.tsx';
import { brushOf, Features, Layers, PaintTools, takeBrush } from '../../player/shape-panel.tsx';
import { useSession } from '../../session/context.ts';
import { Button } from '../../ui/buttons.tsx';
import { Form } from '../../ui/form.tsx';
import { ButtonChoice } from '../../ui/inputs.tsx';
import backIcon from '~icons/lucide/arrow-left';

const MODES = ['Build', 'Ruin', 'Door', 'Label', 'Fill', 'Brush', 'Line', 'Erase'] as const;

export function Building({ place, onDone }: { place: string; onDone: () => void }): JSX.Element {
  const session = useSession();
  const { name, fill } = must(session.view.landmarks[place], 'the place');
  const picked = useSignal<(typeof MODES)[number]>('Build');
  const mode = picked.value;
  const shaping = shapingInHand(session);
  const paints = mode === 'Brush' || mode === 'Line' || mode === 'Erase';
  const putOn = (what: string, command: Placing['command'], repeats?: true): void =>
    startPlacing(session, { what, onto: place, repeats, command });

  function choose(next: typeof mode): void {
    picked.value = next;
    session.putToolAway();
    if (next === 'Door') putOn('a door in a wall', (where) => ({ do: 'addDoor', place, ...where }), true);
    if (next === 'Brush' || next === 'Line' || next === 'Erase')
      takeBrush(session, { ...brushOf(session, next).value, place });
  }

  return (
    <>
      <div class="row">
        <Button icon={backIcon} aria-label="Back to the places" run={onDone} />
        <strong class="grow">{name}</strong>
      </div>
      <div class="modes">
        <ButtonChoice options={MODES} value={mode} onChange={choose} />
      </div>
      {(mode === 'Build' || mode === 'Ruin') && <Features place={place} ruined={mode === 'Ruin'} />}
      {mode === 'Door' && (
        <p class="faint">Tap a wall to put a door in it. Afterward, tap the door to lock it or to name its key.</p>
      )}
      {mode === 'Label' && (
        <Form
          class="row"
          onSubmit={(fields) =>
            putOn('the label', (where) => ({ do: 'label', place, text: fields.text('text'), ...where }))
          }
        >
          <input
            name="text"
            class="grow"
            aria-label="Words for everyone to read"
            placeholder="Refectory"
            required
            maxLength={LIMITS.nameLength}
          />
          <button type="submit">Place it</button>
        </Form>
      )}
      {mode === 'Fill' && (
        <Layers
          value={fill ?? {}}
          onChange={(change) => session.send({ do: 'editLandmark', landmark: place, ...change })}
        />
      )}
      {paints && shaping && <PaintTools mode={mode} shaping={shaping} />}
    </>
  );
}

export function DoorKey({ door }: { door: string }): JSX.Element {
  const { view, send, closeDialog } = useSession();
  const key = Object.values(view.interiors)
    .flatMap(({ doors }) => doors)
    .find(({ id }) => id === door)?.key;
  return (
    <Form
      class="stack"
      onSubmit={(fields) =>
        send({ do: 'editDoor', door, key: fields.text('key') || null }).then(({ ok }) => ok && closeDialog())
      }
    >
      <label>
        Whoever carries a thing of this name can lock and unlock it
        <input name="key" placeholder="It has no key" defaultValue={key ?? ''} maxLength={LIMITS.nameLength} />
      </label>
      <button type="submit" class="primary">
        Save
      </button>
    </Form>
  );
}
