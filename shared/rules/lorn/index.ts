// The rules of Lorn, as a rule set.
import { removeWhere } from '../../core/collections.ts';
import { takeKey } from '../../core/saved.ts';
import { TICKS_PER_SECOND } from '../../core/time.ts';
import { NIGHT_SECONDS } from '../../gurps/body/recovery.ts';
import { nearestEnemy, serve } from '../../gurps/combat/pursuit.ts';
import { helpless, is, senseless, type Creature } from '../../gurps/creature.ts';
import { refuse } from '../../gurps/refusal.ts';
import type { RuleSet } from '../../gurps/rule-set.ts';
import { allCreatures, creatureById, creaturesOf } from '../../gurps/world.ts';
import { endSpells, masterOf, refreshStatModifiers, setPain } from './active-spells.ts';
import { castingCommands } from './casting-commands.ts';
import { abandon, advanceCasting, castingPrompts } from './casting.ts';
import { magicCosts } from './costs.ts';
import { amendDefences, forbidsLunge, increasedDefense, loseBalance, retreatBonus } from './defences.ts';
import { does } from './effects.ts';
import { lornGmCommands } from './gm.ts';
import { distract } from './ordinary-casting.ts';
import { lookForShimmers } from './shimmer.ts';
import { DRAWING, lapseDraw, siteCommands } from './sites.ts';
import { DAY_TICKS, ensureMage, mageOf, maintainedBy, type LornContext, type LornWorld } from './state.ts';
import { recoverOvernight, renewSpells, TABLE_ROLL } from './tally.ts';
import { disrupt, easePain, pullIron, wearRobes, woundsPrompts } from './wounds.ts';

function onCondition(context: LornContext, creature: Creature): void {
  if (is(creature, 'dead')) endSpells(context, 'M9', (each) => each.caster === creature.id && does(each, 'command'));
  if (helpless(creature)) abandon(context, creature, 'M4', 'comes to nothing');
  if (senseless(creature)) for (const active of maintainedBy(context.world, creature)) active.upkeep = null;
}

function onVanishing(context: LornContext, creature: Creature): void {
  const { lorn: state } = context.world;
  const mage = state.mages[creature.id];
  if (mage) mage.casting = null;
  for (const active of state.activeSpells) if (active.caster === creature.id) active.upkeep = null;
  removeWhere(state.activeSpells, ({ subject }) => subject === creature.id);
  refreshStatModifiers(context.world, creature);
  delete state.offBalance[creature.id];
}

/** All magic ends when the GM switches the rule set on or off, since it was begun by other rules. */
function onRulingsChanged(context: LornContext, before: LornWorld['rulings']): void {
  const { world } = context;
  if (world.rulings.lorn === before.lorn) return;
  endSpells(context, 'GM', () => true);
  for (const creature of creaturesOf(world)) {
    abandon(context, creature, 'GM', 'comes to nothing');
    refreshStatModifiers(world, creature);
  }
}

export const lornCommands = { increasedDefense, pullIron, ...castingCommands, ...siteCommands, ...lornGmCommands };

export const lorn: RuleSet<LornWorld> = {
  prompts: [...castingPrompts, DRAWING, TABLE_ROLL, ...woundsPrompts],
  migrations: {
    2(world) {
      for (const mage of Object.values(world.lorn.mages)) mage.drawnTick = world.tick;
    },
    3(world) {
      world.lorn.activeSpells = takeKey(world.lorn, 'workings') ?? [];
      for (const mage of Object.values(world.lorn.mages)) mage.pain = 0;
      for (const creature of allCreatures(world)) {
        const pain = takeKey<number>(creature, 'pain');
        if (pain) setPain(world, creature, pain);
      }
    },
  },

  onRulingsChanged,
  costs: magicCosts,
  gauges: (world, creature) => ({ tally: mageOf(world, creature).tally }),

  onEvent(context, event) {
    const { world } = context;
    const { kind, creature } = event;
    if (kind === 'retreated') loseBalance(world, creature);
    if (kind === 'turn ended' || kind === 'maneuver') delete world.lorn.offBalance[creature.id];
    if (kind === 'vanishing') onVanishing(context, creature);
    if (kind === 'arrived' || kind === 'edited') refreshStatModifiers(world, creature);
    if (!world.lorn.mages[creature.id]) return;
    if (kind === 'condition changed') onCondition(context, creature);
    // A sleep during which the day's recovery has come is the same night.
    if (
      kind === 'rested' &&
      (event.decreed || world.tick - mageOf(world, creature).restedTick >= NIGHT_SECONDS * TICKS_PER_SECOND)
    )
      recoverOvernight(context, creature);
    if (kind === 'made whole') {
      ensureMage(world, creature).ironInside = false;
      setPain(world, creature, 0);
    }
    if (kind === 'maneuver' && event.purpose !== 'concentrate') abandon(context, creature, 'M4', 'is given up');
    if ((kind === 'injured' || kind === 'defended') && !world.rulings.lorn) distract(context, creature);
    if (kind === 'injured' && world.rulings.lorn) {
      disrupt(context, creature, event.amount, event.blow?.iron ?? null);
      if (event.blow) wearRobes(context, creature, event.amount);
    }
  },
  beforeSurroundings(context) {
    const { world } = context;
    for (const [id, { casting, restedTick }] of Object.entries(world.lorn.mages)) {
      const creature = world.creatures[id];
      if (!creature) continue;
      if (casting && casting === mageOf(world, creature).casting) advanceCasting(context, creature, casting);
      easePain(context, creature);
      lapseDraw(context, creature);
      // A night comes once a day, even to someone who has not slept.
      if (world.tick - restedTick >= DAY_TICKS) recoverOvernight(context, creature);
    }
    for (const id of new Set(world.lorn.activeSpells.map(({ subject }) => subject))) {
      if (creatureById(world, id).statModifiers.invisible) lookForShimmers(context, creatureById(world, id));
    }
  },
  afterSurroundings: renewSpells,
  concentrationOf: (world, { id }) => (world.lorn.mages[id]?.casting ? { on: 'casting', fragile: false } : undefined),
  compulsion(world, spirit) {
    const master = masterOf(world, spirit);
    return master && ((context) => serve(context, spirit, master, nearestEnemy(context, spirit)));
  },
  masterOf,
  forbids: (world, creature, intent) =>
    intent.kind === 'act' && masterOf(world, creature)
      ? refuse(`${creature.sheet.name} is commanded, and acts by itself until that ends.`)
      : forbidsLunge(world, creature, intent),
  attackModifiers: ({ rulings }, { by, target }) => [
    {
      reason: 'a shimmer',
      amount: target.statModifiers.invisible && !by.statModifiers.truesight ? -rulings.shimmerPenalty : 0,
    },
  ],
  retreatBonus,
  amendDefences,
};
