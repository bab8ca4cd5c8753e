// What can be done with doors, things and notes.
import { AddThing, DoorKey, noteDialog } from '../gm/lazy.ts';
import icon from '~icons/lucide/backpack';
import { HANDLING_YD } from '../../shared/adventure/reach.ts';
import { positionIn, type ViewAtTick } from '../../shared/protocol/view-at-tick.ts';
import type { Point } from '../../shared/space/vector.ts';
import { doorsIn, nearestTo, notesIn, pilesIn } from '../map/fixtures.ts';
import type { Offer } from '../map/offer.ts';
import type { Where } from '../map/tool.ts';
import { Session, type Dialog } from '../session/session.ts';
import { lazy } from '../ui/lazy.tsx';
import type { Source } from './things.tsx';

const Loot = lazy(async () => (await import('./things.tsx')).Loot);

export const THINGS_DIALOG: Dialog = {
  title: 'Things',
  icon,
  aboutPlayed: true,
  isFor: ({ self }) => self !== null,
  Content: lazy(async () => (await import('./things.tsx')).Carried),
};

export const lootDialog = (source: Source): Dialog => ({
  title: ({ creatures }) => ('from' in source ? `On ${creatures[source.from]?.name ?? 'the body'}` : 'Lying here'),
  Content: () => <Loot source={source} />,
});

/** How far from a thing a tap may land. */
const TAP_PX = 22;

const opening = (session: Session, label: string, dialog: Dialog): Offer => ({
  label,
  act: () => (session.dialog.value = dialog),
});

function doorOffers(session: Session, { id: door, state }: ReturnType<typeof doorsIn>[number]): Offer[] {
  const { gm, self, things } = session.view;
  const [verb, to] = state === 'open' ? (['Close', 'closed'] as const) : (['Open', 'open'] as const);
  if (!gm) {
    const lock: Offer = { label: 'Lock the door', act: { do: 'useDoor', door, to: 'locked' } };
    return self
      ? [{ label: `${verb} the door`, act: { do: 'useDoor', door, to } }, ...(things.own.length > 0 ? [lock] : [])]
      : [];
  }
  const set = (label: string, next: typeof state): Offer => ({
    label,
    act: () => session.send({ do: 'editDoor', door, state: next }),
  });
  return [
    set(`${verb} the door`, to),
    state === 'locked' ? set('Unlock the door', 'closed') : set('Lock the door', 'locked'),
    opening(session, 'Name its key…', { title: 'The door’s key', Content: () => <DoorKey door={door} /> }),
  ];
}

/** For the door, the pile and the note that lie under a tap. */
export function fixtureOffers(session: Session, viewAt: ViewAtTick, point: Point): Offer[] {
  const withinYd = Math.max(0.8, TAP_PX / session.map.camera.pxPerYd);
  const door = nearestTo(doorsIn(viewAt), point, withinYd);
  const pile = nearestTo(pilesIn(viewAt), point, withinYd);
  const note = nearestTo(notesIn(viewAt), point, withinYd);
  return [
    ...(door ? doorOffers(session, door) : []),
    ...(pile?.things ? [opening(session, 'See what lies here', lootDialog({ pile: pile.id }))] : []),
    ...(note ? [opening(session, `Read “${note.title}”`, noteDialog({ note: note.id }))] : []),
  ];
}

/** What the GM can leave at a spot. */
export const spotOffersOfGm = (session: Session, where: Where): Offer[] => [
  opening(session, 'Write a note here…', noteDialog(where)),
  opening(session, 'Leave a thing here…', { title: 'Leave a thing', Content: () => <AddThing {...where} /> }),
];

export function creatureOffers(session: Session, id: string): Offer[] {
  const { self, things, notes } = session.view;
  return [
    ...(id in things.bodies ? [opening(session, 'Search', lootDialog({ from: id }))] : []),
    ...(id === self?.id && things.own.length > 0 ? [opening(session, 'Things…', THINGS_DIALOG)] : []),
    ...Object.values(notes)
      .filter(({ creature }) => creature === id)
      .map((note) => opening(session, `Read “${note.title}”`, noteDialog({ note: note.id }))),
  ];
}

/** The pile or the fallen foe, or else the shut door, that the played creature has within reach. */
export function withinReach(viewAt: ViewAtTick): Source | { door: string } | undefined {
  const here = positionIn(viewAt, viewAt.view.self?.id);
  const pile = pilesIn(viewAt).find(({ isNear }) => isNear);
  const door =
    here &&
    nearestTo(
      doorsIn(viewAt).filter(({ state }) => state !== 'open'),
      here,
      HANDLING_YD,
    );
  const { things, creatures } = viewAt.view;
  const from = Object.keys(things.bodies).find((id) => !creatures[id]?.player);
  return pile ? { pile: pile.id } : from ? { from } : door && { door: door.id };
}
