// Raw Limbo for the backdrop. It rerolls far more often than at a table, where an area lasts for minutes.
import type { Postcard } from '../../../shared/protocol/postcard.ts';
import { RAW_TABLE } from '../../../shared/rules/limbo/raw/table.ts';
import { onPlane } from '../../../shared/space/leg.ts';
import type { Camera } from '../../map/camera.ts';

const anyOf = <T>(items: T[]): T | undefined => items[Math.floor(Math.random() * items.length)];

/** The same, but for one area on the screen. */
export function withReroll(postcard: Postcard, camera: Camera): Postcard {
  const { view, tick } = postcard;
  const shown = Object.entries(view.areas).filter(([, { leg }]) =>
    camera.shows(camera.toScreen(onPlane(view.frames, leg, tick)), 0),
  );
  const [id, area] = anyOf(shown) ?? [];
  if (!id || !area) return postcard;
  const rolled = { ...area.rolled, tick: area.rolled.tick + 1 };
  const areas = { ...view.areas, [id]: { ...area, rolled, substance: anyOf(RAW_TABLE) ?? area.substance } };
  return { ...postcard, view: { ...view, areas } };
}
