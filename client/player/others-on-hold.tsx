// What a holder can do about the others on his ground.
import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useSession } from '../session/context.ts';
import { bind, byName, Check, Select, Send } from '../ui/controls.ts';

/** More than this would bury the tools above them. */
const FEW_OTHERS = 6;
const TRICKS = { aid: 'Aid +1', hinder: 'Hinder -1', slow: 'Slow' } as const;

export function OthersOnHold(): JSX.Element {
  const { view, self, send } = useSession();
  const creatures = byName(view.creatures).filter(([id]) => !view.creatures[id]?.native);
  const others = creatures.filter(([id]) => id !== self.id);
  const picked = useSignal('');
  const target = picked.value in view.creatures ? picked.value : (creatures[0]?.[0] ?? self.id);
  return (
    <details open={others.length <= FEW_OTHERS}>
      <summary>Others on your ground</summary>
      <div class="stack snug">
        {others.length > 0 && (
          <fieldset class="row wrap">
            <legend>Consent: they may claim here with no contest</legend>
            {others.map(([to, name]) => {
              const said = self.hold?.consents[to];
              const consent = { do: 'consent', to } as const;
              return (
                <div key={to} class="row">
                  <Check value={said ?? false} onChange={(yes) => send({ ...consent, allow: yes || null })}>
                    {name}
                  </Check>
                  {said !== true && (
                    <Send
                      command={{ ...consent, allow: said === false && null }}
                      aria-pressed={said === false}
                      aria-label={`Refuse ${name} even a refuge`}
                    >
                      {said === false ? 'Refused' : 'Refuse'}
                    </Send>
                  )}
                </div>
              );
            })}
          </fieldset>
        )}
        <fieldset class="row buttons">
          <legend>A trick, on their next attack, defence or step</legend>
          <Select label="Trick on" options={creatures} {...bind(picked)} value={target} />
          {(['aid', 'hinder', 'slow'] as const).map((effect) => (
            <Send key={effect} command={{ do: 'trick', target, effect }}>
              {TRICKS[effect]}
            </Send>
          ))}
        </fieldset>
      </div>
    </details>
  );
}
