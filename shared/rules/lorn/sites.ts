// M8: regions, holy places and ley lines.
import { removeWhere, withId } from '../../core/collections.ts';
import { amount, flag, heading, idOf, oneOf, onIsland, point, wholeNumber } from '../../core/fields.ts';
import { LIMITS } from '../../core/limits.ts';
import type { Modifier } from '../../core/log.ts';
import { mintId } from '../../core/random.ts';
import { startOfSecond, TICKS_PER_SECOND } from '../../core/time.ts';
import { anywayField, checkStanding, takeManeuver } from '../../gurps/combat/seconds.ts';
import { creatureCommand, gmCommand } from '../../gurps/command.ts';
import { attributeModifiers, type Creature } from '../../gurps/creature.ts';
import { defineSuccessRoll, rollSuccess } from '../../gurps/dice/deferred-rolls.ts';
import { checkTarget, forecastOf, succeeded, type Test } from '../../gurps/dice/roll.ts';
import { line, record, recordFor, recordSecret } from '../../gurps/record.ts';
import { refuse } from '../../gurps/refusal.ts';
import { levelNamed, traitLevel } from '../../gurps/sheet/traits.ts';
import { checkFrame, planePoint, positionOf } from '../../gurps/world.ts';
import { strokeCovers } from '../../space/stroke.ts';
import { add, headingVector, scale } from '../../space/vector.ts';
import {
  checkLornOn,
  ensureMage,
  mageOf,
  SITE_KINDS,
  SITE_NAMES,
  type Locale,
  type LornContext,
  type LornWorld,
  type Mage,
} from './state.ts';
import { REGIONS } from './tables.ts';

export const sensesSpirits = (creature: Creature): boolean => traitLevel(creature.sheet, 'initiation') >= 1;

export function localeOf(world: LornWorld, creature: Creature): Locale {
  const at = positionOf(world, creature);
  const here = world.lorn.sites.filter((site) =>
    strokeCovers(site.kind === 'ley' ? { ...site, halfYd: world.rulings.leyYd } : site, at),
  );
  const regions = here.flatMap(({ kind }) => REGIONS.filter((each) => each === kind));
  // A hidden one favours only those who can sense it.
  const felt = here.filter(({ hidden }) => !hidden || sensesSpirits(creature));
  return {
    mana: felt.reduce((sum, { mana }) => sum + mana, 0),
    region: regions.at(-1) ?? world.rulings.region,
    holy: felt.some(({ kind }) => kind === 'holy'),
    leys: here.filter(({ kind }) => kind === 'ley').length,
  };
}

export function manaModifiers(world: LornWorld, { region, holy, mana }: Locale, ritual: boolean): Modifier[] {
  const amounts = ritual
    ? { north: 1, middle: 0, south: -2 }
    : { north: -world.rulings.northPenalty, middle: 0, south: 1 };
  return [
    { reason: `the ${region}`, amount: amounts[region] },
    { reason: 'the local mana', amount: mana },
    { reason: 'a holy place', amount: ritual && holy ? 1 : 0 },
  ];
}

export const DRAWING = defineSuccessRoll<LornWorld, number>({
  id: 'drawingOnLeyLine',
  label: 'drawing on a ley line',
  resolve(context, energy, roll) {
    const gain = succeeded(roll) ? `draws ${energy} energy from` : 'fails to draw on';
    record(context, 'M8', line`${roll.by} ${gain} the ${energy > 1 ? 'crossing of ley lines' : 'ley line'}.`, [roll]);
    if (succeeded(roll))
      Object.assign(ensureMage(context.world, roll.by), { drawn: energy, drawnTick: context.world.tick });
  },
});

export const drawLapseTick = ({ rulings }: LornWorld, { drawnTick }: Mage): number =>
  startOfSecond(drawnTick) + rulings.leySeconds * TICKS_PER_SECOND;

/** Called as each second ends. A spell that was begun in time keeps what was drawn for it. */
export function lapseDraw(context: LornContext, creature: Creature): void {
  const mage = mageOf(context.world, creature);
  if (mage.drawn === 0 || mage.casting || context.world.tick < drawLapseTick(context.world, mage)) return;
  mage.drawn = 0;
  recordFor(creature)(context, 'M8', line.routine`The energy that ${creature} drew from a ley line ebbs away.`);
}

const loreTest = (by: Creature): Test => ({
  by,
  label: 'Acarian Lore',
  base: levelNamed(by.sheet.skills, 'Acarian Lore') ?? 0,
  modifiers: attributeModifiers(by, 'IQ'),
});

const drawLey = creatureCommand({
  about: 'Draws energy from a ley line, for the next spell.',
  fields: anywayField,
  check: (world: LornWorld, { anyway }, by, queries) =>
    checkLornOn(world) ??
    (localeOf(world, by).leys === 0 ? refuse(`No ley line is within ${world.rulings.leyYd} yd.`) : undefined) ??
    (loreTest(by).base === 0 ? refuse(`${by.sheet.name} lacks the skill Acarian Lore.`) : checkTarget(loreTest(by))) ??
    checkStanding(queries, by, anyway),
  forecast: (_queries, _, by) => forecastOf(loreTest(by)),
  run(context, _, by) {
    if (takeManeuver(context, by))
      rollSuccess(context, DRAWING, Math.min(2, localeOf(context.world, by).leys), [loreTest(by)]);
  },
});

const site = gmCommand({
  about: 'Paints a region or a holy place of that radius, or a ley line that runs that far each way.',
  plan: ({ kind }) => `paint ${{ ley: 'a ley line', holy: 'a holy place' }[kind] ?? 'a region'}`,
  fields: {
    kind: oneOf(SITE_KINDS),
    at: point,
    on: onIsland,
    yards: amount(1, LIMITS.coordinateYd),
    heading: heading.default(0),
    hidden: flag,
    mana: wholeNumber(-50, 10).default(0),
  },
  check(world: LornWorld, { on, kind, hidden }) {
    if (hidden && kind !== 'holy') return refuse('Only a holy place can be hidden.');
    return world.lorn.sites.length >= LIMITS.sites
      ? refuse(`A table has room for ${LIMITS.sites} regions, holy places and ley lines.`)
      : (checkFrame(world, on) ?? checkLornOn(world));
  },
  run(context, { kind, on, yards, heading, hidden, mana, ...fields }) {
    const { world } = context;
    const at = planePoint(world, fields.at, on);
    const shape =
      kind === 'ley'
        ? { path: [-yards, yards].map((along) => add(at, scale(headingVector(heading), along))), halfYd: 0 }
        : { path: [at], halfYd: yards };
    world.lorn.sites.push({ id: mintId(world, hidden ? 'hidden sites' : 'sites'), kind, hidden, mana, ...shape });
    recordSecret(context, 'M8', line`The GM paints ${SITE_NAMES[kind].toLowerCase()}.`);
  },
});

const clearSite = gmCommand({
  about: 'Clears a region, a holy place or a ley line.',
  plan: () => 'clear a painted place',
  fields: { site: idOf('site') },
  check: (world: LornWorld, fields) =>
    withId(world.lorn.sites, fields.site) ? undefined : refuse('That is already gone.'),
  run: (context, fields) => void removeWhere(context.world.lorn.sites, (each) => each.id === fields.site),
});

export const siteCommands = { drawLey, site, clearSite };
