// What viewers are told of creatures and fights, to which every rule set adds.
import { keyed } from '../../core/world.ts';
import { grapplerOf } from '../../gurps/body/conditions.ts';
import { blockingPrompt, takesTurns } from '../../gurps/combat/turns.ts';
import type { Creature } from '../../gurps/creature.ts';
import { luckOf } from '../../gurps/dice/luck.ts';
import { yardsLeft } from '../../gurps/movement/moving.ts';
import { creatureById } from '../../gurps/world.ts';
import type { CreatureView, FightView, TurnsView, View } from '../../protocol/view.ts';
import { controlOf } from '../../rules/limbo/holds/control.ts';
import { isNative } from '../../rules/limbo/state.ts';
import { isShared, type Visibility } from '../../rules/limbo/visibility.ts';
import { lornNotes } from '../../rules/lorn/view.ts';
import { turningNote, turningView } from '../../rules/turning/view.ts';
import { glimpse } from '../../space/leg.ts';
import { roundTo } from '../../space/vector.ts';
import { isWithParty, queriesOf, type World } from '../world.ts';

type From = Visibility<World>;

function notesOf(world: World, creature: Creature, grappled: boolean): string[] {
  const { stance } = creature;
  const notes = [
    turningNote(world, creature),
    stance && (stance === 'all-out attack' ? 'all-out' : 'guarding'),
    grappled && 'grappled',
    ...lornNotes(world, creature),
  ];
  return notes.filter((note) => typeof note === 'string');
}

export function turnsView({ world, seen, gm }: From): TurnsView | null {
  if (!world.turns) return null;
  const { order, done, current, round } = world.turns;
  const isSeen = (id: string | null | undefined): id is string => seen.some((each) => each.id === id);
  const waiting = blockingPrompt(world)?.who;
  return {
    order: order.filter(isSeen),
    done: done.filter(isSeen),
    current: isSeen(current) ? current : null,
    waiting: isSeen(waiting) && (gm || creatureById(world, waiting).player) ? waiting : null,
    round,
  };
}

function creatureView({ world, gm }: From, creature: Creature, grappled: boolean): CreatureView {
  const { sheet, player, conditions, hidden, policy, hp } = creature;
  const secrets = gm && { secrets: { hidden, policy, hp, maxHp: sheet.hp } };
  return {
    name: sheet.name,
    player,
    withParty: isWithParty(world, creature),
    native: isNative(world, creature),
    undead: sheet.undead !== null,
    leg: glimpse(creature.leg, world.tick, player),
    conditions,
    notes: notesOf(world, creature, grappled),
    ...secrets,
  };
}

const rosterEntry = ({ sheet, conditions, hp, fp, colour }: Creature, arrival: number): View['roster'][string] => ({
  arrival,
  colour,
  name: sheet.name,
  control: controlOf(sheet),
  dead: conditions.includes('dead'),
  hp,
  maxHp: sheet.hp,
  fp,
  maxFp: sheet.fp,
});

export function creatureViews(from: From): View['creatures'] {
  const grappled = new Set(from.seen.map(({ grappling }) => grappling));
  return keyed(from.seen, (creature) => creatureView(from, creature, grappled.has(creature.id)));
}

export const rosterView = ({ seen }: From): View['roster'] =>
  keyed(
    seen.filter(({ player }) => player),
    rosterEntry,
  );

export const benchView = ({ world, gm }: From): View['bench'] =>
  keyed(
    Object.values(world.bench).filter((each) => gm || isShared(each)),
    (each, arrival) => ({ ...rosterEntry(each, arrival), shared: isShared(each) }),
  );

export function fightView({ world, self }: From): FightView | null {
  if (!self) return null;
  const queries = queriesOf(world);
  return {
    yardsLeft: takesTurns(world, self) ? roundTo(yardsLeft(queries, self), 10) : null,
    grappled: grapplerOf(world, self) !== undefined,
    grappling: self.grappling !== null,
    luck: luckOf(world, self),
    ...turningView(queries, self),
  };
}
