// "Turning Undead", as a rule set.
import { removeWhere } from '../../core/collections.ts';
import { TICKS_PER_SECOND } from '../../core/time.ts';
import { clearCondition } from '../../gurps/body/conditions.ts';
import { withBonus } from '../../gurps/combat/defence.ts';
import { gmCreatureCommand } from '../../gurps/command.ts';
import { is, isOutOfFp, type Creature } from '../../gurps/creature.ts';
import { halt } from '../../gurps/movement/walking.ts';
import { line, record } from '../../gurps/record.ts';
import type { RuleSet } from '../../gurps/rule-set.ts';
import { levelNamed } from '../../gurps/sheet/traits.ts';
import { creatureById } from '../../gurps/world.ts';
import { bid, compulsion, forbids } from './conduct.ts';
import { turn, TURNING } from './contest.ts';
import { mishapPrompts, phobiaName } from './mishap.ts';
import { smitingPrompts } from './smiting.ts';
import { mark, marksOf, penaltyOf, type TurningContext, type TurningWorld } from './state.ts';

function endTurning(context: TurningContext, creature: Creature): void {
  const { turned, fits } = context.world.turning;
  const fit = fits[creature.id]?.fit;
  if (turned[creature.id]) record(context, 'T1', line.routine`${creature} is no longer turned.`);
  delete turned[creature.id];
  delete fits[creature.id];
  halt(context.world, creature);
  if (fit === 'terror') record(context, 'T5', line`${creature} masters the terror.`);
  // Wounds that were taken meanwhile keep a priest down.
  if (fit !== 'faint' || creature.hp <= 0 || isOutOfFp(creature)) return;
  record(context, 'T5', line`${creature} comes round.`);
  clearCondition(context, creature, 'unconscious');
}

const unturn = gmCreatureCommand({
  about: 'Ends a turning or a priest’s fit, and lifts any bonus from a mishap.',
  plan: ({ who }) => `free ${who} from the priest`,
  run(context: TurningContext, _, creature) {
    endTurning(context, creature);
    if (marksOf(context.world, creature).attackBonus > 0) mark(context.world, creature, { attackBonus: 0 });
  },
});

function phobiaOf(world: TurningWorld, { sheet }: Creature, { sheet: { undead } }: Creature): number {
  const has = (strength: 'Mild' | 'Severe'): boolean =>
    undead !== null && levelNamed(sheet.traits, phobiaName(strength, undead)) !== undefined;
  return world.rulings.phobiaPenalty * (has('Severe') ? -2 : has('Mild') ? -1 : 0);
}

export const turningCommands = { turn, bid, unturn };

export const turning: RuleSet<TurningWorld> = {
  prompts: [TURNING, ...mishapPrompts, ...smitingPrompts],

  onEvent({ world: { turning: state } }, { kind, creature }) {
    const { id } = creature;
    if (kind === 'made whole' && state.marks[id]) state.marks[id].dust = false;
    if (kind === 'condition changed' && state.fits[id]?.fit === 'faint' && !is(creature, 'unconscious'))
      delete state.fits[id];
    if (kind === 'vanishing' || is(creature, 'dead'))
      for (const [undead, { priest }] of Object.entries(state.turned)) if (priest === id) delete state.turned[undead];
    if (kind === 'vanishing' || kind === 'made whole' || is(creature, 'dead')) {
      delete state.turned[id];
      delete state.fits[id];
    }
  },
  afterTick(context) {
    const { world } = context;
    const { turned, fits, tries } = world.turning;
    if (world.tick % TICKS_PER_SECOND !== 0) return;
    for (const [id, { untilTick }] of [...Object.entries(turned), ...Object.entries(fits)])
      if (world.tick >= untilTick || !world.rulings.turning) endTurning(context, creatureById(world, id));
    removeWhere(tries, ({ untilTick }) => world.tick >= untilTick);
  },
  compulsion,
  forbids,
  masterOf(world, { id }) {
    const turned = world.turning.turned[id];
    return turned?.obeys ? world.creatures[turned.priest] : undefined;
  },
  skillModifiers: (world, creature) => [{ reason: 'turned', amount: penaltyOf(world, creature) }],
  attackModifiers: (world, { by, target }) =>
    world.rulings.turning
      ? [
          { reason: 'emboldened', amount: marksOf(world, by).attackBonus },
          { reason: 'phobia', amount: phobiaOf(world, by, target) },
        ]
      : [],
  // Parry and Block are half a skill.
  amendDefences: (world, defender, _threat, defences) =>
    defences.map((each) =>
      each.kind === 'Parry' || each.kind === 'Block' ? withBonus(each, 'turned', penaltyOf(world, defender) / 2) : each,
    ),
};
