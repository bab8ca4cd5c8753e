// G8: an adventure's premise and its end, and what a plan can wait for.
import { z } from 'zod';
import { isEmpty, withoutUndefined } from '../core/collections.ts';
import { creatureId, flag, idOf, oneLine, tagged } from '../core/fields.ts';
import { LIMITS } from '../core/limits.ts';
import type { Plan } from '../core/world.ts';
import { gmCommand } from '../gurps/command.ts';
import { is } from '../gurps/creature.ts';
import { announce, line, markHalting, recordSecret } from '../gurps/record.ts';
import { refuse, type Refusal } from '../gurps/refusal.ts';
import { checkPlace, placeById } from '../rules/limbo/places/places.ts';
import { holdOf } from '../rules/limbo/state.ts';
import { partyOf } from '../rules/limbo/survival/shelter.ts';
import { hasArrivedAt } from './notes.ts';
import { noteText, type AdventureContext, type AdventureWorld } from './state.ts';
import { isCalled } from './thing-names.ts';
import { thingsOf } from './things.ts';

type When = NonNullable<Plan['when']>;

const story = gmCommand({
  about:
    'Sets what players are told that the adventure is about, or whether the GM is preparing, of which they are told nothing.',
  plan: false,
  rehearse: false,
  fields: { premise: noteText.optional(), preparing: z.boolean().optional() },
  check: (_world: AdventureWorld, fields) => (isEmpty(fields) ? refuse('Name something to change.') : undefined),
  run(context, fields) {
    Object.assign(context.world.adventure, withoutUndefined(fields));
    const what =
      fields.preparing === undefined
        ? 'writes the premise'
        : fields.preparing
          ? 'is preparing'
          : 'has finished preparing';
    recordSecret(context, 'G8', line`The GM ${what}.`);
  },
});

export function endAdventure(context: AdventureContext, won: boolean, text: string): void {
  const { world } = context;
  world.adventure.ending = { tick: world.tick, won, text };
  announce(context, 'G8', `The adventure is ${won ? 'won' : 'lost'}.`, { weight: won ? 'feat' : 'death' });
  markHalting(context);
}

const finish = gmCommand({
  about: 'Ends the adventure, and stops the clock. As a plan, it is a goal.',
  plan: ({ lost }) => `end the adventure, ${lost === 'true' ? 'lost' : 'won'}`,
  rehearse: false,
  fields: { lost: flag, text: noteText.default('') },
  check: ({ adventure }: AdventureWorld) => (adventure.ending ? refuse('The adventure has ended already.') : undefined),
  run: (context, { lost, text }) => endAdventure(context, !lost, text),
});

const playOn = gmCommand({
  about: 'Takes the end of the adventure back, so that play goes on toward another.',
  plan: false,
  rehearse: false,
  check: ({ adventure }: AdventureWorld) => (adventure.ending ? undefined : refuse('The adventure has not ended.')),
  run(context) {
    const { adventure } = context.world;
    adventure.ending = null;
    if (adventure.race?.score) adventure.race = null;
    announce(context, 'G8', 'The story goes on.', { weight: 'scene' });
  },
});

export const storyCommands = { story, finish, playOn };

export const whenFields = z.strictObject({
  arrival: idOf('landmark').optional().describe('one of the party comes there'),
  death: creatureId.optional(),
  lostHold: creatureId.optional(),
  taken: tagged('thing', oneLine(LIMITS.nameLength)).optional().describe('one of the party has it'),
});

export function readWhen(world: AdventureWorld, fields: z.infer<typeof whenFields>): When | Refusal {
  const { arrival, death, lostHold, taken } = fields;
  if ([arrival, death, lostHold, taken].filter(Boolean).length !== 1) return refuse('Name one thing to wait for.');
  if (taken) return { cue: 'taken', subject: taken, words: `when the party has ${taken}`, held: false };
  if (arrival)
    return (
      checkPlace(world, arrival) ?? {
        cue: 'arrival',
        subject: arrival,
        words: `when the party reaches ${placeById(world, arrival).name}`,
        held: false,
      }
    );
  const who = world.creatures[death ?? lostHold ?? ''] ?? world.bench[death ?? lostHold ?? ''];
  if (!who) return refuse('There is no such creature.');
  const { id: subject, sheet } = who;
  return death
    ? { cue: 'death', subject, words: `when ${sheet.name} dies`, held: false }
    : { cue: 'lost hold', subject, words: `when ${sheet.name} loses the hold`, held: holdOf(world, who) !== undefined };
}

export const writeWhen = ({ cue, subject }: When): z.infer<typeof whenFields> => ({
  [{ arrival: 'arrival', death: 'death', 'lost hold': 'lostHold', taken: 'taken' }[cue]]: subject,
});

export function hasHappened(world: AdventureWorld, when: When): boolean {
  const { cue, subject } = when;
  const who = world.creatures[subject];
  if (cue === 'arrival') return hasArrivedAt(world, subject);
  if (cue === 'taken') return partyOf(world).some((each) => thingsOf(world, each).some(isCalled(subject)));
  if (cue === 'death') return who !== undefined && is(who, 'dead');
  const holds = who !== undefined && holdOf(world, who) !== undefined;
  when.held ||= holds;
  return when.held && !holds;
}
