// What viewers are told of Lorn.
import { isEmpty } from '../../core/collections.ts';
import type { RuleQueries } from '../../gurps/context.ts';
import { is, senseless, type Creature } from '../../gurps/creature.ts';
import { creaturesOf, positionOf, yardsBetween } from '../../gurps/world.ts';
import { strokeCovers } from '../../space/stroke.ts';
import { compass, subtract } from '../../space/vector.ts';
import { masterOf } from './active-spells.ts';
import { dueTickOf, forecastCasting, isRitual } from './casting-cost.ts';
import { isOffBalance } from './defences.ts';
import { drawLapseTick, localeOf, sensesSpirits } from './sites.ts';
import { mageOf, type LornWorld, type Site } from './state.ts';
import { recoveryOf, thresholdOf } from './tally.ts';

/** Without Lorn, only a creature that knows a spell or is under one has any. */
export const hasMagicView = ({ rulings, lorn }: LornWorld, { id, sheet }: Creature): boolean =>
  rulings.lorn || !isEmpty(sheet.spells) || lorn.activeSpells.some(({ subject }) => subject === id);

export type MagicView = ReturnType<typeof magicView>;

/** A creature's own magic. `activeSpells` are the spells that it has cast, and those that are on it. */
export function magicView(queries: RuleQueries<LornWorld>, self: Creature, isSeen: (id: string) => boolean) {
  const { world } = queries;
  const mage = mageOf(world, self);
  const { tally, pain, ironInside, drawn, items, casting } = mage;
  const at = positionOf(world, self);
  const spirits = (world.rulings.lorn && sensesSpirits(self) && !senseless(self) ? creaturesOf(world) : [])
    .filter(
      (each) =>
        each.sheet.undead &&
        each !== self &&
        !each.hidden &&
        !is(each, 'dead') &&
        yardsBetween(world, self, each) <= world.rulings.senseYd,
    )
    .map((each) =>
      `${Math.round(yardsBetween(world, self, each))} yd ${compass(subtract(positionOf(world, each), at))}`.trim(),
    );
  return {
    /** The GM's own list, at a table that has no lore to carry it. */
    spells: world.rulings.lorn ? null : world.lorn.spells,
    tally,
    ironInside,
    drawn,
    items,
    /** M9: where the undead that it senses are, from where it stands. */
    spirits,
    /** When what is drawn lapses, unless a spell is begun. */
    drawLapseTick: drawLapseTick(world, mage),
    threshold: thresholdOf(world, self),
    recovery: recoveryOf(world, self),
    pain,
    locale: localeOf(world, self),
    casting: casting && {
      spell: casting.spell.name,
      seconds: casting.seconds,
      listed: casting.spell.time,
      ritual: isRitual(casting),
      dueTick: dueTickOf(casting),
      forecast: forecastCasting(queries, self, casting),
    },
    activeSpells: world.lorn.activeSpells
      .filter(({ caster, subject }) => caster === self.id || subject === self.id)
      .map(({ id, name, effect, untilTick, upkeep, caster, subject }) => ({
        id,
        name,
        effect,
        untilTick,
        upkeep: caster === self.id ? upkeep : null,
        subject: isSeen(subject) ? subject : null,
      })),
  };
}

export function loreView(world: LornWorld, gm: boolean, self: Creature | undefined) {
  const { spells, tables, sites } = world.lorn;
  const sensed = (site: Site): boolean =>
    self !== undefined &&
    sensesSpirits(self) &&
    strokeCovers({ ...site, halfYd: site.halfYd + world.rulings.senseYd }, positionOf(world, self));
  return {
    spells: spells && (Object.freeze(spells) as typeof spells),
    tables,
    sites: sites.filter((site) => gm || !site.hidden || sensed(site)),
  };
}

/** What anyone can see of magic on a creature. */
export const lornStatuses = (world: LornWorld, creature: Creature): (string | false)[] => [
  masterOf(world, creature) !== undefined && 'controlled',
  isOffBalance(world, creature) && 'offBalance',
  Boolean(world.lorn.mages[creature.id]?.casting) && 'casting',
  Boolean(creature.statModifiers.invisible) && 'shimmering',
  Boolean(creature.statModifiers.light) && 'glowing',
  world.lorn.mages[creature.id]?.ironInside === true && 'iron',
];
