// The menu that a tap on the map opens beside itself.
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { must } from '../../shared/core/collections.ts';
import { capital } from '../../shared/core/words.ts';
import { planeOf } from '../../shared/protocol/view-at-tick.ts';
import { describeSpot } from '../map/describe-spot.ts';
import { viewNow } from '../map/input/tap.ts';
import type { Offer } from '../map/offer.ts';
import { offersFor } from '../map/offers.ts';
import type { Offering } from '../map/state.ts';
import { useSession } from '../session/context.ts';
import { usePreviews } from '../session/previews.ts';
import { Button, describeOdds, Face, refusalOf } from '../ui/controls.ts';
import { stateOf } from '../ui/words.ts';

const GAP_PX = 14;
const EDGE_PX = 4;

/** Beside the tap, on whichever side has more room, and wholly on the screen. */
function placeBeside(menu: HTMLElement, { tap: { pixel }, clearPx }: Offering): void {
  const map = must(document.querySelector('.map'), 'the map').getBoundingClientRect();
  const x = map.left + pixel.x;
  const gapPx = GAP_PX + Math.min(clearPx, 40);
  const roomPx = { left: x - gapPx - EDGE_PX, right: innerWidth - x - gapPx - EDGE_PX };
  menu.style.maxWidth = `${Math.max(roomPx.left, roomPx.right)}px`;
  const { width, height } = menu.getBoundingClientRect();
  menu.style.left = `${width <= roomPx.right ? x + gapPx : x - gapPx - width}px`;
  menu.style.top = `${Math.max(EDGE_PX, Math.min(map.top + pixel.y - 50, innerHeight - height - EDGE_PX))}px`;
}

function Heading({ offering: { tap, creature: id = '' } }: { offering: Offering }): JSX.Element {
  const session = useSession();
  const creature = session.view.creatures[id];
  if (!creature) return <p class="faint">{describeSpot(session, planeOf(viewNow(session), tap.place))}</p>;
  const { name, side, wounds, conditions } = creature;
  const state = [side, ...(wounds === 'unhurt' || conditions.includes('dead') ? [] : [wounds]), ...stateOf(creature)];
  return (
    <p class="row">
      <Face of={id} />
      <span class="grow">
        <strong>{name}</strong>
        <small>{capital(state.join(', '))}</small>
      </span>
    </p>
  );
}

function Offers({ offering }: { offering: Offering }): JSX.Element {
  const session = useSession();
  const menu = useRef<HTMLDivElement>(null);
  const offers = offersFor(session, offering);
  const commands = offers.flatMap(({ act }) => (typeof act === 'function' ? [] : act));
  const previews = usePreviews(...commands);

  function close(): void {
    session.map.offering.value = null;
    if (menu.current?.contains(document.activeElement)) document.querySelector<HTMLElement>('.map')?.focus();
  }

  function take({ act }: Offer): void {
    close();
    if (typeof act === 'function') act();
    else void session.send(act);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const buttons = [...(menu.current?.querySelectorAll('button') ?? [])];
    if (event.key === 'Escape' || event.key === 'Tab') close();
    if (!step) return;
    event.preventDefault();
    // Or the arrow would also walk.
    event.stopPropagation();
    buttons.at((buttons.findIndex((each) => each === document.activeElement) + step) % buttons.length)?.focus();
  }

  useLayoutEffect(() => {
    if (menu.current) placeBeside(menu.current, offering);
  });
  useLayoutEffect(() => {
    menu.current?.querySelector('button')?.focus({ preventScroll: true });
    function closeElsewhere({ target }: Event): void {
      if (target instanceof Element && !target.closest('.offers, .map')) close();
    }
    addEventListener('pointerdown', closeElsewhere);
    return () => removeEventListener('pointerdown', closeElsewhere);
  }, []);

  return (
    <div ref={menu} class="offers" onKeyDown={onKeyDown}>
      <Heading offering={offering} />
      <div role="menu" aria-label="What can be done here">
        {offers.map((offer) => {
          const preview = typeof offer.act === 'function' ? undefined : previews[commands.indexOf(offer.act)];
          const refusal = refusalOf(session.view, preview);
          const detail = refusal ?? describeOdds(preview) ?? offer.detail;
          return (
            <Button
              key={offer.label}
              role="menuitem"
              aria-disabled={refusal !== undefined}
              run={() => refusal ?? take(offer)}
            >
              {offer.label}
              {detail && <small>{detail}</small>}
            </Button>
          );
        })}
      </div>
    </div>
  );
}

export function OfferMenu(): JSX.Element | null {
  const offering = useSession().map.offering.value;
  return offering && <Offers key={offering} offering={offering} />;
}
