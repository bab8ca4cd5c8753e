import type { JSX } from 'preact';
import icon from '~icons/lucide/circle-user';
import { capital } from '../../shared/core/words.ts';
import { EMBLEMS, SIDES } from '../../shared/gurps/token.ts';
import type { CreatureView } from '../../shared/protocol/view.ts';
import { faceColoursOf } from '../map/colours.ts';
import { useSession } from '../session/context.ts';
import type { Dialog } from '../session/session.ts';
import { PictureButton } from '../sheet/picture-button.tsx';
import { Face, optionsOf, Select, Send, TokenFace } from '../ui/controls.ts';
import { yards } from '../ui/words.ts';

const WIDTHS = [0.5, 1, 1.4, 2, 3, 5, 10];

function GmChoices({ creature: { player, side, token } }: { creature: CreatureView }): JSX.Element {
  const { self, send } = useSession();
  const members = [self.id];
  return (
    <div class="fields">
      {!player && side !== 'party' && (
        <label>
          Side
          <Select
            options={optionsOf(SIDES, capital)}
            value={side}
            onChange={(chosen) => send({ do: 'arrange', members, side: chosen })}
          />
        </label>
      )}
      <label>
        Width
        <Select
          options={optionsOf([...new Set([...WIDTHS, token.yards])], yards)}
          value={token.yards}
          onChange={(width) => send({ do: 'arrange', members, yards: width })}
        />
      </label>
    </div>
  );
}

function TokenChoices(): JSX.Element | null {
  const { view, send } = useSession();
  const id = view.self?.id ?? '';
  const creature = view.creatures[id];
  if (!creature) return null;
  const { token, side } = creature;
  return (
    <>
      <div class="row portrait">
        <Face of={id} />
        <PictureButton onPicture={(picture) => send({ do: 'token', picture })} />
      </div>
      {view.gm && <GmChoices creature={creature} />}
      <fieldset class="emblems">
        <legend>Or an emblem</legend>
        {EMBLEMS.map((emblem) => (
          <Send
            key={emblem}
            command={{ do: 'token', emblem, picture: null }}
            aria-label={capital(emblem)}
            title={capital(emblem)}
            aria-pressed={!token.picture && emblem === token.emblem}
          >
            <TokenFace token={{ emblem, picture: null }} colours={faceColoursOf(view, id)} side={side} />
          </Send>
        ))}
      </fieldset>
    </>
  );
}

export const TOKEN_DIALOG: Dialog = {
  title: ({ self }) => `The token of ${self?.sheet.name}`,
  label: 'Change the token',
  icon,
  isFor: ({ self }) => self !== null,
  aboutPlayed: true,
  Content: TokenChoices,
};
