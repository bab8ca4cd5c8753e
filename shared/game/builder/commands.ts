// A player's own hand on a sheet.
import { z } from 'zod';
import { flag, tagged } from '../../core/fields.ts';
import { LIMITS } from '../../core/limits.ts';
import { creatureCommand, gmCreatureCommand, openCommand, type Actor } from '../../gurps/command.ts';
import type { RuleContext, RuleQueries } from '../../gurps/context.ts';
import type { Creature } from '../../gurps/creature.ts';
import { rollSuccess } from '../../gurps/dice/deferred-rolls.ts';
import { freeModifier, modifierFields, type ModifierFields } from '../../gurps/dice/free-modifier.ts';
import { outcomeOf, PLAIN_ROLL } from '../../gurps/dice/plain-roll.ts';
import { rollUnnoticed, type Test } from '../../gurps/dice/roll.ts';
import { line, record, recordSecret } from '../../gurps/record.ts';
import { accepted, refusalIn, refuse, type Refusal } from '../../gurps/refusal.ts';
import { addCreature, arrivalFields, checkArrival, checkName, replaceSheet } from '../../gurps/roster.ts';
import {
  checkLimits,
  isSameSheet,
  purposeOfRevision,
  revisedSheet,
  revisionFields,
} from '../../gurps/sheet/changes.ts';
import { completeSheet, type Sheet } from '../../gurps/sheet/sheet.ts';
import { checkSheetSize } from '../../gurps/sheet/size.ts';
import { foldName } from '../../gurps/sheet/traits.ts';
import { changeFace, faceFields } from '../../gurps/token.ts';
import { creaturesOf, type BaseWorld } from '../../gurps/world.ts';
import { arrivalPoint } from '../../rules/limbo/places/haven.ts';
import type { Spell } from '../../rules/lorn/spells.ts';
import { spellsOf } from '../../rules/lorn/state.ts';
import type { World } from '../world.ts';
import { budgetFlaws, pointsOf } from './points.ts';
import { rollablesOf, rollableTest } from './skills.ts';

/** Only Lorn has prices and prerequisites for the spells on the list. */
const lornSpellsOf = ({ rulings, lorn }: World): Spell[] => (rulings.lorn ? spellsOf(lorn) : []);

function checkBudget(world: World, actor: Actor, sheet: Sheet, old?: Sheet): Refusal | undefined {
  if (actor.role === 'gm') return undefined;
  if (sheet.costs === 'lorn' && !world.rulings.lorn && old?.costs !== 'lorn')
    return refuse('This table uses the standard prices.');
  if (old && (old.fp === null) !== (sheet.fp === null))
    return refuse('Only the GM can change whether a character tires.');
  const [flaw] = budgetFlaws(sheet, lornSpellsOf(world), world.rulings.pointBudget, old);
  return flaw === undefined ? undefined : refuse(flaw);
}

const create = openCommand({
  about: 'Makes a player’s character. A guest, such as a bot, is removed when its seat leaves.',
  fields: { ...arrivalFields, token: faceFields.optional(), guest: flag },
  check(world: World, { sheet }, actor) {
    if (actor.role === 'player' && actor.creature !== null)
      return refuse('You already have a character. Leave it first.');
    if (creaturesOf(world).filter(({ player }) => player).length >= LIMITS.characters)
      return refuse(`This table already has ${LIMITS.characters} characters. Pick a free one.`);
    const whole = completeSheet(sheet);
    return (
      checkArrival(world, sheet.name) ??
      checkSheetSize(world, whole, { byPlayer: actor.role === 'player' }) ??
      checkBudget(world, actor, whole)
    );
  },
  run(context, { sheet, hp, token: face, guest }) {
    const arrival = { sheet: completeSheet(sheet), hp, token: face, at: arrivalPoint(context.world) };
    const creature = addCreature(context, { ...arrival, player: true, hidden: false, policy: null });
    creature.guest = guest;
    record(context, 'G2', line.scene`${creature} arrives in Limbo.`);
    return creature.id;
  },
});

const update = creatureCommand({
  about: 'Changes one’s own sheet. The character keeps its wounds, place, seat and hold.',
  purpose: purposeOfRevision,
  free: true,
  fields: { ...revisionFields.shape, token: faceFields.optional() },
  check(world: World, revision, creature) {
    if (world.turns) return refuse('A sheet cannot be changed during a fight in turns, except by the GM.');
    const sheet = revisedSheet(creature.sheet, revision);
    return (
      checkLimits(sheet) ??
      checkSheetSize(world, sheet, { old: creature.sheet, byPlayer: true }) ??
      checkName(world, sheet.name, creature) ??
      checkBudget(world, { role: 'player', creature: creature.id }, sheet, creature.sheet)
    );
  },
  run(context, { token: face, ...revision }, creature) {
    changeFace(creature, face);
    const old = creature.sheet;
    const sheet = revisedSheet(old, revision);
    if (isSameSheet(old, sheet)) return;
    const spells = lornSpellsOf(context.world);
    const renamed = sheet.name === old.name ? '' : `, and the name to ${sheet.name}`;
    record(
      context,
      'M1',
      line`The player of ${creature} changes the sheet from ${pointsOf(old, spells)} to ${pointsOf(sheet, spells)} points${renamed}.`,
    );
    replaceSheet(context, creature, sheet);
  },
});

const token = creatureCommand({
  about: 'Gives a creature’s token a picture or an emblem.',
  label: 'Change the token',
  rehearse: false,
  free: true,
  fields: faceFields.shape,
  run: (_context: RuleContext, face, creature) => changeFace(creature, face),
});

const rollFields = {
  against: tagged('skill', z.string().max(2 * LIMITS.traitNameLength)),
  ...modifierFields,
};

function sheetTest(
  queries: RuleQueries,
  by: Creature,
  { against, ...free }: { against: string } & ModifierFields,
): Test | Refusal {
  const found = rollablesOf(by.sheet).find(({ label }) => foldName(label) === foldName(against));
  return found
    ? rollableTest(queries, by, found, freeModifier(free))
    : refuse(`${by.sheet.name} has no such attribute or skill.`);
}

const roll = creatureCommand({
  about: 'Rolls against an attribute or a skill.',
  rehearse: false,
  free: true,
  fields: rollFields,
  check: (world: BaseWorld, fields, by, queries) =>
    world.prompts.some(({ who }) => who === by.id)
      ? refuse('Answer the open question first.')
      : refusalIn(sheetTest(queries, by, fields)),
  run: (context, fields, by) => rollSuccess(context, PLAIN_ROLL, null, [accepted(sheetTest(context, by, fields))]),
});

const secretRoll = gmCreatureCommand({
  about: 'Rolls against a creature’s attribute or skill, and tells no player.',
  rehearse: false,
  plan: ({ who, against }) => `roll ${against} in secret for ${who}`,
  fields: rollFields,
  check: (_world: BaseWorld, fields, by, queries) => refusalIn(sheetTest(queries, by, fields)),
  run: (context, fields, by) =>
    recordSecret(context, 'B1', ...outcomeOf(rollUnnoticed(context, accepted(sheetTest(context, by, fields))))),
});

export const sheetCommands = { create, update, token, roll, secretRoll };
