// A player's own hand on a sheet.
import { z } from 'zod';
import {
  accepted,
  creatureCommand,
  gmCreatureCommand,
  openCommand,
  refusalIn,
  refuse,
  type Actor,
  type Refusal,
} from '../gurps/command.ts';
import { attributeModifiers, type Creature } from '../gurps/creature.ts';
import { creaturesOf, type Ask, type Scene } from '../gurps/play.ts';
import { line, record, recordSecret, type Line, type Roll } from '../gurps/record.ts';
import { checkTarget, rollTest, succeeded, type SuccessRoll, type Test } from '../gurps/roll.ts';
import { addCreature, arrivalFields, checkArrival, checkName, replaceSheet } from '../gurps/roster.ts';
import { completeSheet, renewedSheet, sheetFields, type Sheet, type SheetFields } from '../gurps/sheet.ts';
import { foldName } from '../gurps/traits.ts';
import { attempt, trial } from '../gurps/trial.ts';
import { wholeNumber } from '../protocol/fields.ts';
import { LIMITS } from '../protocol/limits.ts';
import { arrivalPoint } from '../rules/limbo/haven.ts';
import { spellsOf } from '../rules/lorn/state.ts';
import type { World } from '../world.ts';
import { budgetFlaws, pointsOf } from './points.ts';
import { rollablesOf } from './skills.ts';

function checkBudget(world: World, actor: Actor, fields: SheetFields, old?: Sheet): Refusal | undefined {
  if (actor.role === 'gm') return undefined;
  const sheet = completeSheet(fields);
  if (sheet.costs === 'lorn' && !world.rulings.lorn && old?.costs !== 'lorn')
    return refuse('This table uses the standard prices.');
  if (old && (old.fp === null) !== (sheet.fp === null))
    return refuse('Only the GM can change whether a character tires.');
  const [flaw] = budgetFlaws(sheet, spellsOf(world.lorn), world.rulings.pointBudget, old);
  return flaw === undefined ? undefined : refuse(flaw);
}

const create = openCommand({
  /** A guest, such as a bot, is removed when its seat leaves the table. */
  parse: z.strictObject({ ...arrivalFields, guest: z.boolean().default(false) }),
  check(world: World, { sheet }, actor) {
    if (actor.role === 'player' && actor.creature !== null)
      return refuse('You already have a character. Leave it first.');
    if (creaturesOf(world).filter(({ player }) => player).length >= LIMITS.characters)
      return refuse(`This table already has ${LIMITS.characters} characters. Pick a free one.`);
    return checkArrival(world, sheet.name) ?? checkBudget(world, actor, sheet);
  },
  run(play, { sheet, hp, guest }) {
    const arrival = { sheet: completeSheet(sheet), hp, at: arrivalPoint(play.world) };
    const creature = addCreature(play, { ...arrival, player: true, hidden: false, policy: null });
    creature.guest = guest;
    record(play, 'G2', line`${creature} arrives in Limbo.`);
    return creature.id;
  },
});

/** A new sheet for one's own character, which keeps its current HP, place, seat and hold. */
const update = creatureCommand({
  free: true,
  parse: z.strictObject({ sheet: sheetFields }),
  check: (world: World, { sheet }, creature) =>
    (world.turns ? refuse('A sheet cannot be changed during a fight in turns, except by the GM.') : undefined) ??
    checkName(world, sheet.name, creature) ??
    checkBudget(world, { role: 'player', creature: creature.id }, sheet, creature.sheet),
  run(play, fields, creature) {
    const sheet = renewedSheet(creature.sheet, fields.sheet);
    const [before, after] = [creature.sheet, sheet].map((each) => pointsOf(each, spellsOf(play.world.lorn)).total);
    const renamed = sheet.name === creature.sheet.name ? '' : `, and the name to ${sheet.name}`;
    record(
      play,
      'M1',
      line`The player of ${creature} changes the sheet from ${before ?? 0} to ${after ?? 0} points${renamed}.`,
    );
    replaceSheet(play, creature, sheet);
  },
});

const outcomeOf = (roll: SuccessRoll): [Line, Roll[]] => [
  line`${roll.by} ${succeeded(roll) ? 'makes' : 'fails'} a roll against ${roll.label}.`,
  [roll],
];

const PLAIN_ROLL = trial({
  id: 'a plain roll',
  resolve: (play, _: null, roll) => record(play, 'B1', ...outcomeOf(roll)),
});

const rollFields = { against: z.string().max(2 * LIMITS.traitNameLength), modifier: wholeNumber(-30, 30).default(0) };

function sheetTest(
  ask: Ask,
  by: Creature,
  { against, modifier }: { against: string; modifier: number },
): Test | Refusal {
  const found = rollablesOf(by.sheet).find(({ label }) => foldName(label) === foldName(against));
  if (!found) return refuse(`${by.sheet.name} has no such attribute or skill.`);
  const { label, level, attribute, skill } = found;
  const modifiers = [
    ...(attribute === 'DX' || attribute === 'IQ' ? attributeModifiers(by, attribute) : []),
    ...(skill ? ask.skillModifiers(by) : []),
    { reason: 'modifier', amount: modifier },
  ];
  const test = { by, label, base: level, modifiers };
  return checkTarget(test) ?? test;
}

const roll = creatureCommand({
  free: true,
  parse: z.strictObject(rollFields),
  check: (world: Scene, fields, by, ask) =>
    world.prompts.some(({ who }) => who === by.id)
      ? refuse('Answer the open question first.')
      : refusalIn(sheetTest(ask, by, fields)),
  run: (play, fields, by) => attempt(play, PLAIN_ROLL, null, [accepted(sheetTest(play, by, fields))]),
});

/** The GM rolls for someone who is not to know, such as Per to notice an ambush. */
const secretRoll = gmCreatureCommand({
  parse: z.strictObject(rollFields),
  check: (_world: Scene, fields, by, ask) => refusalIn(sheetTest(ask, by, fields)),
  run: (play, fields, by) =>
    recordSecret(play, 'B1', ...outcomeOf(rollTest(play, accepted(sheetTest(play, by, fields))))),
});

export const sheetCommands = { create, update, roll, secretRoll };
