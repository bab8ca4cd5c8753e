import type { Disc } from '../../shared/space/disc.ts';
import { distance } from '../../shared/space/vector.ts';
import type { Connection } from '../session/connection.ts';
import type { Camera } from './camera.ts';

const LEAST_GAP_MS = 200;
/** The GM's sight goes with the middle of the map, so it is told of this short a move. */
const GM_SLACK_YD = 8;
/** It asks for this share more than the map shows, and again once the map has moved or zoomed by a third of that. */
const MARGIN = 0.45;
const SMALLEST_YD = 60;

/** Tells the table what the map shows, for as long as that decides which raw areas are sent. */
export class FocusReporter {
  #told: { map: Disc; atMs: number } | null = null;

  constructor(
    readonly connection: Connection,
    readonly camera: Camera,
  ) {}

  update(nowMs: number): void {
    const { connection, camera } = this;
    const { gm, areasWithin } = connection.view;
    if (!connection.online.value) this.#told = null;
    if (!connection.online.value || (!gm && !areasWithin)) return;
    const shownYd = Math.hypot(camera.width, camera.height) / 2 / camera.pxPerYd;
    const radiusYd = Math.ceil(Math.max(SMALLEST_YD, shownYd * (1 + MARGIN)));
    if (this.#told) {
      const { map, atMs } = this.#told;
      const slackYd = gm ? GM_SLACK_YD : ((areasWithin?.radiusYd ?? 0) * MARGIN) / 3;
      const hasZoomed = areasWithin && Math.abs(radiusYd / map.radiusYd - 1) > MARGIN / 3;
      if (nowMs - atMs < LEAST_GAP_MS || (distance(map, camera.centre) <= slackYd && !hasZoomed)) return;
    }
    this.#told = { map: { ...camera.centre, radiusYd }, atMs: nowMs };
    void connection.request({ do: 'look', at: camera.centre, radius: radiusYd });
  }
}
