// G8: the GM's notes, and the journal of what players have been shown.
import { z } from 'zod';
import { cachedFor } from '../core/cache.ts';
import { isSame, must, withId, withoutUndefined } from '../core/collections.ts';
import { creatureId, flag, idOf, name, onIsland, point } from '../core/fields.ts';
import { LIMITS } from '../core/limits.ts';
import { mintId } from '../core/random.ts';
import { gmCommand } from '../gurps/command.ts';
import { announce, line, markImportant, recordSecret } from '../gurps/record.ts';
import { refuse, type Refusal } from '../gurps/refusal.ts';
import { pictureHash } from '../gurps/token.ts';
import { checkFrame, inFrameNow, positionOf } from '../gurps/world.ts';
import { aboard, checkPlace, isOffstage } from '../rules/limbo/places/places.ts';
import { partyOf } from '../rules/limbo/survival/shelter.ts';
import { distance } from '../space/vector.ts';
import { isOffstageAt, noteText, spotFor, type AdventureContext, type AdventureWorld, type Note } from './state.ts';

/** How near a spot someone must come to arrive there. */
const ARRIVAL_YD = 3;

export const checkNote = ({ adventure }: AdventureWorld, wanted: string | undefined): Refusal | undefined =>
  !wanted || withId(adventure.notes, wanted) ? undefined : refuse('There is no such note.');

const noteById = ({ adventure }: AdventureWorld, wanted: string): Note =>
  must(withId(adventure.notes, wanted), 'a note');

const canBeShown = ({ text, picture }: Note): boolean => text.trim() !== '' || picture !== null;

function replaceNote({ adventure }: AdventureWorld, next: Note): void {
  const { notes } = adventure;
  adventure.notes = withId(notes, next.id)
    ? notes.map((each) => (each.id === next.id ? next : each))
    : [...notes, next];
}

/** The journal keeps it as it is now, whatever the GM later makes of the note. */
function showNote(context: AdventureContext, shown: Note): void {
  const { world } = context;
  const { title, text, picture } = shown;
  const earlier = world.adventure.journal.filter(
    (each) => !isSame([each.title, each.text, each.picture], [title, text, picture]),
  );
  const page = { id: mintId(world, 'journal'), tick: world.tick, title, text, picture };
  world.adventure.journal = [...earlier, page].slice(-2 * LIMITS.notes);
  replaceNote(world, { ...shown, onArrival: false });
  announce(context, 'G8', `The party is shown “${title}”.`, { weight: 'find' });
  markImportant(context);
}

const note = gmCommand({
  about:
    'Writes a note, or changes what it names of one. Its text is for players, once it is shown, and its secret is not.',
  plan: ({ title }) => `write the note ${title}`,
  rehearse: false,
  fields: {
    note: idOf('note').optional(),
    title: name.optional(),
    text: noteText.optional(),
    secret: noteText.optional(),
    picture: pictureHash.nullable().optional(),
    place: idOf('landmark').optional(),
    creature: creatureId.optional(),
    at: point.optional(),
    on: onIsland,
    loose: flag.describe('it is about nothing any more'),
    onArrival: z.boolean().optional().describe('it is shown when the party comes to what it is about'),
  },
  check(world: AdventureWorld, { note: wanted, title, place, creature, at, on }) {
    if (!wanted && !title) return refuse('A new note needs a title.');
    if (!wanted && world.adventure.notes.length >= LIMITS.notes)
      return refuse(`A table has room for ${LIMITS.notes} notes.`);
    if ([place, creature, at].filter(Boolean).length > 1) return refuse('A note is about one place, creature or spot.');
    if (creature && !(world.creatures[creature] ?? world.bench[creature])) return refuse('There is no such creature.');
    return checkNote(world, wanted) ?? checkPlace(world, place) ?? checkFrame(world, on);
  },
  run(context, { note: wanted, place = null, creature = null, at, on, loose, ...written }) {
    const { world } = context;
    const about = { place, creature, spot: at ? spotFor(world, at, on) : null };
    const blank = { title: '', text: '', secret: '', picture: null, onArrival: false, ...about };
    const old = wanted ? noteById(world, wanted) : { id: mintId(world, 'notes'), ...blank };
    const next = Object.assign({ ...old }, withoutUndefined(written), (loose || (place ?? creature ?? at)) && about);
    replaceNote(world, next);
    recordSecret(context, 'G8', line`The GM writes the note “${next.title}”.`);
    return next.id;
  },
});

const show = gmCommand({
  about: 'Shows the players a note’s text and picture, which they then keep.',
  plan: ({ note: title }) => `show ${title}`,
  rehearse: false,
  fields: { note: idOf('note') },
  check: (world: AdventureWorld, { note: wanted }) =>
    checkNote(world, wanted) ??
    (canBeShown(noteById(world, wanted)) ? undefined : refuse('That note has no text for players, and no picture.')),
  run: (context, { note: wanted }) => showNote(context, noteById(context.world, wanted)),
});

const removeNote = gmCommand({
  about: 'Removes a note. Players keep what they were shown.',
  plan: ({ note: title }) => `remove the note ${title}`,
  fields: { note: idOf('note') },
  check: (world: AdventureWorld, { note: wanted }) => checkNote(world, wanted),
  costs: ({ world }, { note: wanted }) => [
    { id: `note/${wanted}`, text: `The note “${noteById(world, wanted).title}” would be lost.` },
  ],
  run(context, { note: wanted }) {
    const { world } = context;
    recordSecret(context, 'G8', line`The GM removes the note “${noteById(world, wanted).title}”.`);
    world.adventure.notes = world.adventure.notes.filter(({ id }) => id !== wanted);
  },
});

export const noteCommands = { note, showNote: show, removeNote };

export function hasArrivedAt(world: AdventureWorld, place: string): boolean {
  const found = withId(world.limbo.landmarks, place);
  return (
    found !== undefined && !isOffstage(found) && aboard(world, found).some((each) => partyOf(world).includes(each))
  );
}

function hasComeTo(context: AdventureContext, { place, creature, spot }: Note): boolean {
  const { world } = context;
  const met = world.creatures[creature ?? ''];
  if (place) return hasArrivedAt(world, place);
  if (met) return context.isKnown(met);
  if (!spot || isOffstageAt(world, spot)) return false;
  const there = inFrameNow(world, spot, null);
  return partyOf(world).some(
    (each) => distance(positionOf(world, each), there) <= ARRIVAL_YD && context.isClear(positionOf(world, each), there),
  );
}

const awaitingArrival = cachedFor((notes: readonly Note[]) =>
  notes.filter((each) => each.onArrival && canBeShown(each)),
);

/** Called as each second ends. */
export function showOnArrival(context: AdventureContext): void {
  for (const each of awaitingArrival(context.world.adventure.notes))
    if (hasComeTo(context, each)) showNote(context, each);
}
