import type { JSX } from 'preact';
import type { Side } from '../../shared/gurps/token.ts';
import type { TokenView } from '../../shared/protocol/view.ts';
import { ICON_SIZE, outlineOf } from '../map/art/emblems.ts';
import { faceColoursOf, SIDE_COLOURS, sideOf, type FaceColours } from '../map/colours.ts';
import { useSession } from '../session/context.ts';

/** A picture, or else an emblem, in a disc. */
export function TokenFace({
  token,
  colours,
  side,
}: {
  token: Pick<TokenView, 'picture' | 'emblem'>;
  colours: FaceColours;
  side: Side;
}): JSX.Element {
  const { pictures } = useSession();
  const picture = token.picture && pictures.get(token.picture);
  const style = { borderColor: SIDE_COLOURS[side], background: colours.ground, fill: colours.figure };
  if (picture) return <img class="face" alt="" src={picture.url} style={style} />;
  return (
    <svg class="face" aria-hidden="true" viewBox={`-80 -80 ${ICON_SIZE + 160} ${ICON_SIZE + 160}`} style={style}>
      <path d={outlineOf(token.emblem)} />
    </svg>
  );
}

/** A creature's token, whether it is in play or on the bench. */
export function Face({ of }: { of: string }): JSX.Element | null {
  const { view } = useSession();
  const { token } = view.creatures[of] ?? view.bench[of] ?? {};
  return token ? <TokenFace token={token} colours={faceColoursOf(view, of)} side={sideOf(view, of)} /> : null;
}
