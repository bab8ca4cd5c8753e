import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { Tracker } from '../fight/turns.tsx';
import { LatestLines } from '../log/latest-lines.tsx';
import { describeSpot } from '../map/describe-spot.ts';
import { listenForGestures } from '../map/input/gestures.ts';
import { Legend } from '../map/legend.tsx';
import { MapButtons } from '../map/map-buttons.tsx';
import { startMap } from '../map/renderer.ts';
import { useSession } from '../session/context.ts';
import { isCompact } from '../session/screen.ts';
import { yards } from '../ui/words.ts';
import { Banners } from './banners.tsx';
import { OfferMenu } from './offer-menu.tsx';
import { Sending } from './replies.tsx';
import { RollEvents } from './roll-events.tsx';

const LONGEST_SCALE_PX = 130;

function ScaleBar(): JSX.Element {
  const pxPerYd = useSession().map.camera.zoom.value;
  const mostYd = LONGEST_SCALE_PX / pxPerYd;
  const power = 10 ** Math.floor(Math.log10(mostYd));
  const lengthYd = power * ([5, 2].find((factor) => factor * power <= mostYd) ?? 1);
  return (
    <div class="scale" style={{ width: `${lengthYd * pxPerYd}px` }}>
      {yards(lengthYd)}
    </div>
  );
}

/** Names what is under the mouse. */
function Hover(): JSX.Element | null {
  const session = useSession();
  const pointer = session.map.pointer.value;
  if (!pointer) return null;
  return <div class="hover">{describeSpot(session, session.map.camera.toPlane(pointer))}</div>;
}

export function MapPane(): JSX.Element {
  const session = useSession();
  const { view } = session;
  const element = useRef<HTMLDivElement>(null);
  const broken = useSignal(false);
  useEffect(() => {
    if (!element.current) return;
    listenForGestures(element.current, session);
    startMap(element.current, session).catch((error: unknown) => {
      console.error(error);
      broken.value = true;
    });
  }, []);
  return (
    <main class="map-pane">
      {view.turns && <Tracker turns={view.turns} />}
      <div
        ref={element}
        class="map"
        role="application"
        tabIndex={0}
        aria-label="Map. Shift and the arrows move a cursor, and Enter taps."
        data-tool={session.tool.value !== null}
      />
      {broken.value && (
        <p class="no-map caution" role="alert">
          The map needs WebGL 2, which this browser has turned off. The panels still work.
        </p>
      )}
      {session.map.graphicsLost.value && (
        <p class="no-map caution" role="status">
          The browser has paused the map’s graphics. It will be back in a moment; if not, reload. Nothing is lost.
        </p>
      )}
      <RollEvents />
      <div class="over-map">
        <Banners />
        <div class="map-foot">
          {isCompact.value && <LatestLines />}
          <div class="row">
            <ScaleBar />
            <Sending />
            <Hover />
          </div>
        </div>
        <MapButtons />
      </div>
      <Legend />
      <OfferMenu />
    </main>
  );
}
