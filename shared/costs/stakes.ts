import type { Cost } from '../gurps/command.ts';
import type { CommonView } from '../view/common.ts';
import type { World } from '../world.ts';

/** A command that has been rehearsed: the world as it is, and as it would end up without the command and with it. */
export interface Rehearsal {
  now: World;
  before: World;
  after: World;
  /** The creature that acts, unless it is the GM's word. */
  doer: string | undefined;
  gm: boolean;
  /** What the asker is shown of the world now. Nothing else may be named. */
  shown: () => CommonView;
  /** Whether the asker would mind a loss to that creature. Harm to the other side is the point of a command. */
  minds: (id: string) => boolean;
}

export const nameIn = ({ creatures, bench }: World, id: string): string =>
  (creatures[id] ?? bench[id])?.sheet.name ?? 'Someone';

/** One cost for each thing, all in one sentence. */
export const sharing = (kind: string, ids: string[], text: () => string): Cost[] => {
  const sentence = ids.length > 0 ? text() : '';
  return ids.map((id) => ({ id: `${kind}/${id}`, text: sentence }));
};
