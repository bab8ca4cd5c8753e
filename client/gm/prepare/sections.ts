import type { Signal } from '@preact/signals';
import { Session } from '../../session/session.ts';

export const SECTION_NAMES = ['Places', 'Notes', 'Encounters', 'Story', 'Bestiary'] as const;
export type SectionName = (typeof SECTION_NAMES)[number];

/** The part of the Prepare tab that is open. */
export const sectionOf = ({ choices }: Session): Signal<SectionName> =>
  choices.remembered<SectionName>('prepare', 'Places');

/** With the clock stopped and no player there, whatever the GM does is taken to be preparation. */
export async function startPreparing({ view: { table, turns, story }, send }: Session): Promise<void> {
  if (table.paused && !turns && !story.preparing && !Object.values(table.seated).includes('here'))
    await send({ do: 'story', preparing: true });
}
