import type { ComponentProps } from 'preact';
import { useRef } from 'preact/hooks';
import type { LogLine } from '../../shared/core/log.ts';
import { faceColoursOf, sideOf } from '../map/colours.ts';
import { useSession } from '../session/context.ts';
import type { TokenFace } from '../ui/controls.ts';

/** The names and faces of the creatures in a log, by id. */
export type Cast = Record<string, { name: string; face: ComponentProps<typeof TokenFace> }>;

/**
 * Each as this viewer last saw it, so that one who leaves keeps a face. It is the same object until a face changes, so
 * that hundreds of lines are not drawn again whenever someone takes a step.
 */
export function useCast(lines: LogLine[]): Cast {
  const { view } = useSession();
  const viewer = view.table.role;
  const last = useRef({ viewer, cast: {} as Cast, text: '{}' });
  const remembered = last.current.viewer === viewer ? last.current.cast : {};
  const cast: Cast = {};
  for (const id of new Set(lines.flatMap(({ about }) => about))) {
    const seen = view.creatures[id] ?? view.bench[id];
    const member = seen
      ? { name: seen.name, face: { token: seen.token, colours: faceColoursOf(view, id), side: sideOf(view, id) } }
      : remembered[id];
    if (member) cast[id] = member;
  }
  const text = JSON.stringify(cast);
  last.current = { viewer, text, cast: text === last.current.text ? last.current.cast : cast };
  return last.current.cast;
}
