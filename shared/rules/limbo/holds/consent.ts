import { z } from 'zod';
import { must, removeWhere } from '../../../core/collections.ts';
import { creatureId } from '../../../core/fields.ts';
import { checkAwake } from '../../../gurps/combat/seconds.ts';
import { creatureCommand } from '../../../gurps/command.ts';
import type { PromptDefinition } from '../../../gurps/context.ts';
import { senseless, type Creature } from '../../../gurps/creature.ts';
import { openPrompt } from '../../../gurps/prompts.ts';
import { line, record } from '../../../gurps/record.ts';
import { refuse } from '../../../gurps/refusal.ts';
import { creatureById } from '../../../gurps/world.ts';
import { holdOf, ownHold, type Hold, type LimboContext, type LimboWorld } from '../state.ts';
import { checkHolding } from '../terrain/shaping.ts';
import { claimCaseOf } from './claim-case.ts';

/** Null leaves the matter open: a claim is a contest, but a friend in danger may still take refuge. */
function setConsent(context: LimboContext, holder: Creature, guest: Creature, allow: boolean | null): void {
  const { consents } = ownHold(context.world, holder);
  if (allow === null) delete consents[guest.id];
  else consents[guest.id] = allow;
  removeWhere(
    context.world.prompts,
    ({ who, resume }) => resume.rule === 'consent' && who === holder.id && resume.about[0] === guest.id,
  );
  const stand = allow === null ? 'neither consents to nor refuses' : allow ? 'consents to' : 'does not consent to';
  record(context, 'L10', line`${holder} ${stand} a claim by ${guest}.`);
}

export const consent = creatureCommand({
  about: 'Consents to another’s claim, or refuses it. Null leaves the matter open.',
  free: true,
  fields: { to: creatureId, allow: z.boolean().nullable().default(true) },
  check(world: LimboWorld, { to }, holder, queries) {
    const guest = world.creatures[to];
    // For a player, an unseen creature must read like one that does not exist.
    const known = guest && queries.knowsOf(holder, guest);
    return (
      checkHolding(world, holder) ?? (known && guest !== holder ? undefined : refuse('Name someone else in sight.'))
    );
  },
  run: (context, { to, allow }, holder) => setConsent(context, holder, creatureById(context.world, to), allow),
});

export const hasAsked = (world: LimboWorld, asker: Creature): boolean =>
  world.prompts.some(({ resume }) => resume.rule === 'consent' && resume.about[0] === asker.id);

export const ask = creatureCommand({
  about: 'Asks whoever holds this ground to consent to a claim.',
  free: true,
  check(world: LimboWorld, _, asker) {
    if (claimCaseOf(world, asker).kind !== 'contest') return refuse('Nobody has to consent to a claim here.');
    return hasAsked(world, asker) ? refuse('The holder has not answered yet.') : checkAwake(asker);
  },
  run(context, _, asker) {
    const holder = creatureById(context.world, must(claimCaseOf(context.world, asker).rival, 'a hold').holder);
    const name = context.knowsOf(holder, asker) ? asker.sheet.name : 'Something unseen';
    record(context, 'L10', line`${asker} asks ${holder} for consent.`);
    openPrompt(context, ASKING, null, {
      who: holder,
      about: [asker],
      text: `${name} asks to claim ground that ${holder.sheet.name} holds.`,
      labels: { consent: 'Consent', refuse: 'Refuse', 'not-now': 'Not now' },
      default: 'not-now',
    });
  },
});

function leaveUnanswered(context: LimboContext, holder: Creature, asker: Creature): void {
  const hold = holdOf(context.world, holder);
  if (hold) hold.consents[asker.id] ??= null;
  record(context, 'L10', line`${holder} gives ${asker} no answer.`);
}

/** Whether a claim here is a contest although the holder has been asked, or has refused unasked. */
export const isTurnedDown = (world: LimboWorld, asker: Creature, under: Hold | undefined): boolean =>
  under?.consents[asker.id] !== undefined && claimCaseOf(world, asker).kind === 'contest';

export const ASKING: PromptDefinition<LimboWorld, null> = {
  id: 'consent',
  take(context, _, { option }, { who, resume }) {
    const holder = creatureById(context.world, who);
    for (const asker of resume.about.map((each) => creatureById(context.world, each))) {
      if (option === 'not-now' || senseless(holder)) leaveUnanswered(context, holder, asker);
      else setConsent(context, holder, asker, option === 'consent');
    }
  },
};
