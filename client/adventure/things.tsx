// What the played creature carries, and what it could take.
import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { HANDLING_YD } from '../../shared/adventure/reach.ts';
import type { Thing } from '../../shared/adventure/state.ts';
import { describeThing, nameAmong } from '../../shared/adventure/thing-names.ts';
import { wholeNumber } from '../../shared/core/fields.ts';
import { positionIn } from '../../shared/protocol/view-at-tick.ts';
import { distance, ORIGIN } from '../../shared/space/vector.ts';
import { AddThing } from '../gm/lazy.ts';
import { useSession } from '../session/context.ts';
import { Send } from '../ui/buttons.tsx';
import { bind } from '../ui/inputs.tsx';
import { ListRow } from '../ui/lists.tsx';
import { NumberField } from '../ui/number-field.tsx';

function OwnThing({ thing }: { thing: Thing }): JSX.Element {
  const { view, viewAt, self } = useSession();
  const howMany = useSignal<number | undefined>(undefined);
  const here = positionIn(viewAt, self.id) ?? ORIGIN;
  const near = Object.entries(view.creatures).filter(
    ([id, { native }]) => id !== self.id && !native && distance(positionIn(viewAt, id) ?? here, here) <= HANDLING_YD,
  );
  const called = nameAmong(view.things.own, thing);
  const some = { thing: called, count: howMany.value };
  return (
    <details class="entry">
      <summary>
        {describeThing(thing)} <span class="faint">{thing.effect ?? thing.magic?.kind}</span>
      </summary>
      <div class="row wrap thing">
        {thing.count > 1 && (
          <NumberField
            label="How many"
            schema={wholeNumber(1, thing.count).optional()}
            usual="All"
            {...bind(howMany)}
          />
        )}
        {!thing.magic && !thing.effect && <Send command={{ do: 'use', thing: called, keep: true }}>Use</Send>}
        {!thing.magic && <Send command={{ do: 'use', thing: called }}>Use {thing.count > 1 && 'one '}up</Send>}
        {(thing.effect && !thing.magic ? near : []).map(([target, { name }]) => (
          <Send key={target} command={{ do: 'use', thing: called, target }}>
            Use on {name}
          </Send>
        ))}
        {near.map(([to, { name }]) => (
          <Send key={to} command={{ do: 'handOver', to, ...some }}>
            Give to {name}
          </Send>
        ))}
        <Send command={{ do: 'drop', ...some }}>Put down</Send>
        {view.gm && <Send command={{ do: 'removeThing', who: self.id, ...some }}>Take away</Send>}
      </div>
    </details>
  );
}

export function Carried(): JSX.Element {
  const { view, self } = useSession();
  const { own } = view.things;
  return (
    <>
      {own.length === 0 && <p class="faint">{self.sheet.name} carries nothing of note.</p>}
      <div class="list">
        {own.map((thing) => (
          <OwnThing key={`${thing.name} ${thing.effect}`} thing={thing} />
        ))}
      </div>
      {view.gm && <AddThing who={self.id} />}
    </>
  );
}

/** A pile, or someone who is out cold. */
export type Source = { pile: string } | { from: string };

export function Loot({ source }: { source: Source }): JSX.Element {
  const {
    gm,
    self,
    things: { piles, bodies },
  } = useSession().view;
  const pile = 'pile' in source ? piles[source.pile] : undefined;
  const things = ('from' in source ? bodies[source.from] : pile?.things) ?? [];
  const canTake = self !== null && (pile?.isNear ?? true);
  if (things.length === 0) return <p class="faint">There is nothing here to take.</p>;
  return (
    <>
      <div class="list">
        {things.map((thing, index) => (
          <ListRow key={index} text={describeThing(thing)} note={thing.effect ?? thing.magic?.kind}>
            {canTake && thing.count > 1 && (
              <Send
                command={{ do: 'take', ...source, thing: nameAmong(things, thing), count: 1 }}
                data-repeats
                aria-label={`Take one of ${thing.name}`}
              >
                Take one
              </Send>
            )}
            {canTake && (
              <Send
                command={{ do: 'take', ...source, thing: nameAmong(things, thing) }}
                aria-label={`Take ${thing.name}`}
              >
                Take
              </Send>
            )}
            {gm && 'pile' in source && (
              <Send
                command={{ do: 'removeThing', ...source, thing: nameAmong(things, thing) }}
                aria-label={`Remove ${thing.name}`}
              >
                ×
              </Send>
            )}
          </ListRow>
        ))}
      </div>
      {canTake && (
        <Send class="primary" command={{ do: 'take', ...source }} closesDialog>
          Take all
        </Send>
      )}
    </>
  );
}
