// What is true of every sound world, at the end of every command and every second.
import { idsOf } from '../../../shared/core/collections.ts';
import { TICKS_PER_SECOND } from '../../../shared/core/time.ts';
import type { World } from '../../../shared/game/world.ts';
import { helpless, is, type Creature } from '../../../shared/gurps/creature.ts';
import { allCreatures, positionOf } from '../../../shared/gurps/world.ts';
import { isAnarch } from '../../../shared/rules/limbo/holds/control.ts';
import type { Hold } from '../../../shared/rules/limbo/state.ts';
import { mageOf } from '../../../shared/rules/lorn/state.ts';

type Invariant = [words: string, holds: boolean];

const sameSet = (a: string[], b: string[]): boolean => a.length === b.length && new Set([...a, ...b]).size === a.length;

function bodyInvariants(world: World, creature: Creature): Invariant[] {
  const { sheet, hp, fp, conditions, leg, goal, grappling } = creature;
  const { x, y } = positionOf(world, creature);
  return [
    ['is somewhere', Number.isFinite(x + y) && [leg, goal].every((each) => !each?.frame || each.frame in world.frames)],
    [
      'has whole HP and FP, within its sheet’s',
      Number.isInteger(hp + (fp ?? 0)) && hp <= sheet.hp && (fp ?? 0) <= (sheet.fp ?? 0),
    ],
    [
      'has each condition once, and one posture',
      new Set(conditions).size === conditions.length && !(is(creature, 'prone') && is(creature, 'kneeling')),
    ],
    [
      'does nothing while helpless',
      !helpless(creature) || (!goal && !grappling && !world.lorn.mages[creature.id]?.casting),
    ],
    ['grapples only someone who is there', grappling === null || grappling in world.creatures],
    ['takes one maneuver a second', creature.spent.indexOf('maneuver') === creature.spent.lastIndexOf('maneuver')],
    [
      'has no stat modifier without a source',
      Object.keys(creature.statModifiers).length === 0 ||
        world.lorn.activeSpells.some(({ subject }) => subject === creature.id) ||
        mageOf(world, creature).items.length + mageOf(world, creature).pain > 0,
    ],
  ];
}

function holdInvariants(world: World, hold: Hold): Invariant[] {
  const holder = world.creatures[hold.holder];
  return [
    [
      'has a living holder, who rides its island',
      holder !== undefined && !is(holder, 'dead') && holder.leg.frame === hold.island,
    ],
    [
      'is not kept by a helpless ordinary holder',
      !holder || !helpless(holder) || isAnarch(holder.sheet) || hold.frozen,
    ],
  ];
}

function tableInvariants(world: World): Invariant[] {
  const { limbo, turning, lorn, turns, prompts } = world;
  const present = (id: string): boolean => id in world.creatures;
  const islands = [...new Set(limbo.holds.map(({ island }) => island))];
  return [
    [
      'Each creature has at most one hold',
      new Set(limbo.holds.map(({ holder }) => holder)).size === limbo.holds.length,
    ],
    [
      'Islands, frames and holds go together',
      sameSet(islands, Object.keys(limbo.islands)) &&
        sameSet([...islands, ...idsOf(limbo.landmarks)], Object.keys(world.frames)),
    ],
    [
      'Limbo knows each creature',
      sameSet(
        allCreatures(world).map(({ id }) => id),
        Object.keys(limbo.visitors),
      ),
    ],
    [
      'Prompts concern creatures that are there',
      prompts.every(({ who, resume }) => [who, ...resume.about].every(present)),
    ],
    [
      'No prompt stalls the clock',
      turns !== null || world.tick % TICKS_PER_SECOND !== 0 || prompts.every(({ dueTick }) => dueTick > world.tick),
    ],
    [
      'The turn order lists present creatures once, and no hidden one',
      !turns ||
        (new Set(turns.order).size === turns.order.length &&
          turns.order.every((id) => world.creatures[id]?.hidden === false)),
    ],
    [
      'The turned and their priests are there',
      Object.entries(turning.turned).every(([id, { priest }]) => present(id) && present(priest)),
    ],
    ['Spells lie on creatures that are there', lorn.activeSpells.every(({ subject }) => present(subject))],
    ['No tally is below 0', Object.values(lorn.mages).every(({ tally }) => tally >= 0)],
  ];
}

const broken = (invariants: Invariant[], subject: string): string[] =>
  invariants.flatMap(([words, holds]) => (holds ? [] : [`${subject}${words}`]));

/** The invariants that do not hold, in words. */
export const brokenInvariants = (world: World): string[] => [
  ...broken(tableInvariants(world), ''),
  ...world.limbo.holds.flatMap((hold) => broken(holdInvariants(world, hold), 'A hold ')),
  ...Object.values(world.creatures).flatMap((creature) =>
    broken(bodyInvariants(world, creature), `${creature.sheet.name} `),
  ),
];
