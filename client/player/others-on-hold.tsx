// What a holder can do about the others on his ground.
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { SelfProps } from '../session/session.ts';
import { Send } from '../ui/buttons.tsx';
import { Check } from '../ui/inputs.tsx';

const TRICKS = { aid: 'Aid +1', hinder: 'Hinder -1', slow: 'Slow' } as const;

export function OthersOnHold({ session, screen, self }: SelfProps): JSX.Element {
  const creatures = Object.entries(screen.creatures).filter(([, { native }]) => !native);
  const others = creatures.filter(([id]) => id !== self.id);
  const target = useRef<HTMLSelectElement>(null);
  return (
    <>
      {others.length > 0 && (
        <fieldset class="row wrap">
          <legend>Consent: they may claim here with no contest</legend>
          {others.map(([to, { name }]) => {
            const said = self.hold?.consents[to];
            const consent = { do: 'consent', as: self.id, to } as const;
            return (
              <div key={to} class="row">
                <Check
                  checked={said ?? false}
                  onChange={(yes) => void session.send({ ...consent, allow: yes || null })}
                >
                  {name}
                </Check>
                {said !== true && (
                  <Send
                    session={session}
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
        <select ref={target} aria-label="Trick on">
          {creatures.map(([id, { name }]) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
        {(['aid', 'hinder', 'slow'] as const).map((effect) => (
          <button
            key={effect}
            type="button"
            onClick={() =>
              void session.send({ do: 'trick', as: self.id, target: target.current?.value ?? self.id, effect })
            }
          >
            {TRICKS[effect]}
          </button>
        ))}
      </fieldset>
    </>
  );
}
