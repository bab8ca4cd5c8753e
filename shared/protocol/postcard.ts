import type { Disc } from '../space/disc.ts';
import type { View } from './view.ts';

/** All that a page needs to paint a still picture of a table. */
export interface Postcard {
  view: View;
  tick: number;
  /** What the picture is of. */
  subject: Disc;
  /** Raw Limbo is shown all round the subject, as it is to a GM, and not only where the party can see it. */
  allRaw: boolean;
}
