// The rules of Lorn, as a rule set.
import { TICKS_PER_SECOND } from '../../core/time.ts';
import { removeWhere } from '../../core/world.ts';
import { refuse } from '../../gurps/command.ts';
import { helpless, is, senseless, type Creature } from '../../gurps/creature.ts';
import { creatureById, creaturesOf, type RuleSet } from '../../gurps/context.ts';
import { nearestEnemy, serve } from '../../gurps/combat/pursuit.ts';
import { NIGHT_SECONDS } from '../../gurps/body/recovery.ts';
import { abandon, advanceCasting, castingCommands } from './casting.ts';
import { amendDefences, forbidsLunge, increasedDefense, loseBalance } from './defences.ts';
import { does } from './effects.ts';
import { lornGmCommands } from './gm.ts';
import { lookForShimmers } from './shimmer.ts';
import { lapseDraw, siteCommands } from './sites.ts';
import { DAY_TICKS, enrol, mageOf, maintainedBy, type LornPlay, type LornWorld } from './state.ts';
import { recoverOvernight, renewWorkings } from './tally.ts';
import { endWorkings, masterOf, refreshBoons } from './active-spells.ts';
import { disrupt, easePain, pullIron, wearRobes } from './wounds.ts';

export const lornCommands = { increasedDefense, pullIron, ...castingCommands, ...siteCommands, ...lornGmCommands };

function onCondition(play: LornPlay, creature: Creature): void {
  if (is(creature, 'dead')) endWorkings(play, 'M9', (each) => each.caster === creature.id && does(each, 'command'));
  if (helpless(creature)) abandon(play, creature, 'M4', 'comes to nothing');
  if (senseless(creature)) for (const working of maintainedBy(play.world, creature)) working.upkeep = null;
}

function onVanishing(play: LornPlay, creature: Creature): void {
  const { lorn: state } = play.world;
  const mage = state.mages[creature.id];
  if (mage) mage.casting = null;
  for (const working of state.workings) if (working.caster === creature.id) working.upkeep = null;
  removeWhere(state.workings, ({ subject }) => subject === creature.id);
  refreshBoons(play.world, creature);
  delete state.offBalance[creature.id];
}

/** Everything that is under way ends when the GM switches the rule set off. */
export function reviewSwitch(play: LornPlay): void {
  const { world } = play;
  if (!world.rulings.lorn) endWorkings(play, 'GM', () => true);
  for (const creature of creaturesOf(world)) {
    if (!world.rulings.lorn) abandon(play, creature, 'GM', 'comes to nothing');
    refreshBoons(world, creature);
  }
}

export const lorn = {
  onFact(play, fact) {
    const { world } = play;
    const { kind, creature } = fact;
    if (kind === 'retreated') loseBalance(world, creature);
    if (kind === 'turn ended' || kind === 'maneuver') delete world.lorn.offBalance[creature.id];
    if (kind === 'vanishing') onVanishing(play, creature);
    if (kind === 'arrived' || kind === 'edited') refreshBoons(world, creature);
    if (!world.lorn.mages[creature.id]) return;
    if (kind === 'condition changed') onCondition(play, creature);
    // A sleep during which the day's recovery has come is the same night.
    if (
      kind === 'rested' &&
      (fact.decreed || world.tick - mageOf(world, creature).restedTick >= NIGHT_SECONDS * TICKS_PER_SECOND)
    )
      recoverOvernight(play, creature);
    if (kind === 'made whole') enrol(world, creature).ironInside = false;
    if (kind === 'maneuver' && fact.purpose !== 'concentrate') abandon(play, creature, 'M4', 'is given up');
    if (kind === 'injured' && world.rulings.lorn) {
      disrupt(play, creature, fact.amount, fact.blow?.iron ?? null);
      if (fact.blow) wearRobes(play, creature, fact.amount);
    }
  },
  beforeSurroundings(play) {
    const { world } = play;
    for (const [id, { casting, restedTick }] of Object.entries(world.lorn.mages)) {
      const creature = world.creatures[id];
      if (!creature) continue;
      if (casting && casting === mageOf(world, creature).casting) advanceCasting(play, creature, casting);
      easePain(play, creature);
      lapseDraw(play, creature);
      // A night comes once a day, even to someone who has not slept.
      if (world.tick - restedTick >= DAY_TICKS) recoverOvernight(play, creature);
    }
    for (const id of new Set(world.lorn.workings.map(({ subject }) => subject))) {
      if (creatureById(world, id).boons.invisible) lookForShimmers(play, creatureById(world, id));
    }
  },
  afterSurroundings: renewWorkings,
  concentrationOf: (world, { id }) =>
    world.lorn.mages[id]?.casting ? { on: 'the casting', fragile: false } : undefined,
  compulsion(world, spirit) {
    const master = masterOf(world, spirit);
    return master && ((play) => serve(play, spirit, master, nearestEnemy(play, spirit)));
  },
  masterOf,
  forbids: (world, creature, deed) =>
    deed.kind === 'act' && masterOf(world, creature)
      ? refuse(`${creature.sheet.name} is commanded, and acts by itself until that ends.`)
      : forbidsLunge(world, creature, deed),
  attackModifiers: ({ rulings }, { by, target }) => [
    { reason: 'a shimmer', amount: target.boons.invisible && !by.boons.truesight ? -rulings.shimmerPenalty : 0 },
  ],
  amendDefences,
} satisfies RuleSet<LornWorld>;
