import { computed, signal } from '@preact/signals';
import { isEmpty } from '../../shared/core/collections.ts';
import { positionIn, viewAtTick } from '../../shared/protocol/view-at-tick.ts';
import { topPlaceAt } from '../../shared/rules/limbo/terrain/land.ts';
import type { Disc } from '../../shared/space/disc.ts';
import type { Point } from '../../shared/space/vector.ts';
import type { Connection } from '../session/connection.ts';
import { Camera } from './camera.ts';
import { CloseUps } from './close-ups.ts';
import type { Drag, MapTap } from './tool.ts';

const SMALLEST_HOLD_PX = 24;
const INDOOR_PX_PER_YD = 16;
export const FIGHT_PX_PER_YD = 26;

/** A tap whose offers are showing, and the creature whose token it was on. */
export interface Offering {
  tap: MapTap;
  creature: string | undefined;
  /** How far to either side of the tap that token may reach. */
  clearPx: number;
}

/** How one page looks at the map. Its camera moves by itself for a fight, a building, a new hold and the GM's ping. */
export class MapState {
  readonly camera = new Camera();
  /** Where the mouse is over the map, in pixels. */
  readonly pointer = signal<Point | null>(null);
  /** Whether the keyboard put it there. */
  readonly keyCursor = signal(false);
  readonly offering = signal<Offering | null>(null);
  /** A drag that is under way, or has been dropped and waits for the table. */
  readonly dragging = signal<{ drag: Drag; to: MapTap } | null>(null);
  readonly grid = signal(false);
  /** The browser has taken the graphics away, for now. */
  readonly graphicsLost = signal(false);
  /** Something else fills the page, so the map need not be drawn. */
  isCovered = false;
  /** Takes a picture of the map, once there is one. */
  photograph: (() => Promise<Blob | null>) | undefined;

  constructor(readonly connection: Connection) {
    const { camera } = this;
    const closeUps = new CloseUps(camera);
    computed(() => Boolean(connection.view.turns)).subscribe((inTurns) =>
      closeUps.set('fight', () => (inTurns ? FIGHT_PX_PER_YD : 0)),
    );
    // A small hold would vanish under its token.
    computed(() => connection.view.self?.hold?.radiusYd).subscribe((radiusYd) =>
      closeUps.set('hold', (usual) =>
        radiusYd && radiusYd * usual < SMALLEST_HOLD_PX ? camera.zoomToFit(4 * radiusYd) : 0,
      ),
    );
    computed(() => connection.pings.value.findLast(({ pull }) => pull)).subscribe(
      (ping) => ping && camera.goTo(ping.place),
    );
    // Walls and doors are lost under tokens from further off.
    computed(() => {
      const { view } = connection;
      if (isEmpty(view.interiors)) return false;
      const viewAt = viewAtTick(view, connection.tick.value);
      const at = !view.gm && positionIn(viewAt, view.self?.id);
      return Boolean(at && topPlaceAt(viewAt.land, at)?.place.doors.length);
    }).subscribe(
      (isIndoors) => isIndoors && camera.aimedPxPerYd < INDOOR_PX_PER_YD && camera.glideTo(INDOOR_PX_PER_YD),
    );
  }

  show({ x, y, radiusYd }: Disc): void {
    this.camera.goTo({ frame: null, at: { x, y } });
    this.camera.fit(radiusYd);
  }

  /** Shows the played creature's hold, or the one that it stands on, or else the widest. */
  fit(): void {
    const { holds, self } = this.connection.view;
    const widestYd = Math.max(40, ...Object.values(holds).map(({ radiusYd }) => radiusYd));
    this.camera.following.value = true;
    this.camera.fit(self?.hold?.radiusYd ?? holds[self?.heldBy ?? '']?.radiusYd ?? widestYd);
  }
}
