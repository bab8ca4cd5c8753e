// The Crossing on the first screen.
import icon from '~icons/lucide/trophy';
import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import type { Level } from '../../shared/adventure/state.ts';
import { Choice, type Panel } from '../host/first-screen.tsx';
import { Button } from '../ui/buttons.tsx';
import { Form } from '../ui/form.tsx';
import { BestScores } from './best-scores.tsx';
import { dailyCode, gameAddress, LEVEL_NAMES, PLAY_NOW, setUsualLevel, usualLevel } from './terms.ts';

export const PlayNow = (): JSX.Element => (
  <Choice
    primary
    title="Play now"
    note="The Crossing, for 1 to 4"
    action="Step in"
    picture="claim"
    leadsTo={PLAY_NOW}
  />
);

function Crossings(): JSX.Element {
  const chosen = useSignal(usualLevel());
  const level = chosen.value;
  return (
    <>
      <p>For one to four, with bots in the empty places. The same code is the same plane.</p>
      <div class="row buttons stretch" role="group" aria-label="Level">
        {(Object.keys(LEVEL_NAMES) as Level[]).map((each) => (
          <Button key={each} aria-pressed={each === level} run={() => setUsualLevel((chosen.value = each))}>
            {LEVEL_NAMES[each]}
          </Button>
        ))}
      </div>
      <div class="row buttons stretch">
        <a class="button primary" href={gameAddress({ code: dailyCode(), level })}>
          Play today’s
        </a>
        <a class="button" href={PLAY_NOW}>
          Play a new one
        </a>
      </div>
      <Form class="row" onSubmit={(fields) => (location.hash = gameAddress({ code: fields.text('code'), level }))}>
        <input
          name="code"
          class="grow"
          aria-label="Code"
          placeholder="A friend’s code"
          autocapitalize="characters"
          autocomplete="off"
          pattern="\s*[\dA-Za-z\-]{1,24}\s*"
          title="A code is up to 24 letters, digits and dashes."
          required
        />
        <button type="submit">Play it</button>
      </Form>
      <BestScores level={level} />
    </>
  );
}

export const CROSSINGS_PANEL: Panel = { title: 'Crossings', icon, content: <Crossings /> };
