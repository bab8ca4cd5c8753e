// The part of a view that is the same for all who make out the same things.
import { blockingPrompt } from '../../gurps/combat/turns.ts';
import type { Creature } from '../../gurps/creature.ts';
import { creatureById, type Turns } from '../../gurps/world.ts';
import type { CreatureView, HoldView, IslandView, ShapeView, TurnsView, View } from '../../protocol/view.ts';
import { controlOf } from '../../rules/limbo/holds/control.ts';
import { havenOf } from '../../rules/limbo/places/haven.ts';
import { currentOf } from '../../rules/limbo/raw/field.ts';
import { rawTableOf } from '../../rules/limbo/raw/rerolls.ts';
import { CURRENT, isNative } from '../../rules/limbo/state.ts';
import { lornNotes } from '../../rules/lorn/view.ts';
import { turningNote } from '../../rules/turning/index.ts';
import { glimpse } from '../../space/leg.ts';
import { isWithParty, type World } from '../world.ts';
import { comesUnseen, GM_SIGHT_YD, islandsIn, isShared, keyed, type Visibility } from '../../rules/limbo/visibility.ts';

export type CommonView = Pick<
  View,
  | 'plane'
  | 'turns'
  | 'roster'
  | 'frames'
  | 'creatures'
  | 'holds'
  | 'islands'
  | 'shapes'
  | 'overlays'
  | 'plans'
  | 'bench'
>;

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

function turnsView({ world, seen, gm }: Visibility, { order, done, current, round }: Turns): TurnsView {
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

function creatureView(visibility: Visibility, creature: Creature, grappled: boolean): CreatureView {
  const { world, gm } = visibility;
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

/** G3: a player is shown the holds and the shaping in sight, and all that players or the holders shown have made. */
function islandViews(visibility: Visibility, seenIds: Set<string>): Pick<View, 'holds' | 'islands' | 'shapes'> {
  const { world, gm, holds, glimpsed } = visibility;
  const isGiven = comesUnseen(visibility);
  const islands = islandsIn(visibility).map((island) => ({
    ...island,
    edits: island.edits.filter((edit) => gm || isGiven(edit) || glimpsed.has(edit.id)),
  }));
  return {
    holds: keyed(holds, ({ holder, island, radiusYd, fill, spreads, frozen }, rank): HoldView => {
      return {
        rank,
        island,
        holder: seenIds.has(holder) ? holder : null,
        centre: seenIds.has(holder) ? null : glimpse(creatureById(world, holder).leg, world.tick),
        radiusYd,
        fill,
        spreads,
        haven: holder === world.limbo.keeper,
        frozen,
      };
    }),
    islands: keyed(islands, ({ edits, turnTick, mooredTo }): IslandView => ({
      shapes: edits.map(({ id }) => id),
      ...(gm && { steered: turnTick === null && mooredTo === null }),
    })),
    shapes: keyed(
      islands.flatMap(({ edits }) => edits),
      ({ id, ground, medium, disc, stroke, origin, spread, bars, clips, feature, shaper }): ShapeView => {
        const by = shaper === null ? 'gm' : seenIds.has(shaper) ? shaper : null;
        return { id, ground, medium, disc, stroke, origin, spread, bars, clips, feature, by };
      },
    ),
  };
}

function overlayViews({ world, gm }: Visibility): View['overlays'] {
  const overlays = Object.values(gm ? world.limbo.islands : {})
    .flatMap(({ edits }) => edits)
    .flatMap(({ medium, shaper, ...edit }) => (medium && shaper === null ? [{ ...edit, substance: medium }] : []));
  return keyed(overlays, ({ disc, substance, untilTick }, zIndex) => ({ zIndex, disc, substance, untilTick }));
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

export function commonView(visibility: Visibility): CommonView {
  const { world, gm, seen } = visibility;
  const islands = islandViews(visibility, new Set(seen.map(({ id }) => id)));
  const haven = havenOf(world);
  const { camp } = world.limbo;
  const frames = Object.entries(world.frames).filter(([id]) => id in islands.islands || id === haven?.island);
  const grappled = new Set(seen.map(({ grappling }) => grappling));
  return {
    plane: {
      rulings: world.rulings,
      rawTable: rawTableOf(world),
      struck: gm ? world.struck : { open: world.struck.open, secret: [] },
      camp: gm && camp ? { watch: camp.watch, sinceTick: camp.sinceTick, untilTick: camp.untilTick } : null,
      sightYd: gm ? GM_SIGHT_YD : world.rulings.sightYd,
      haven: haven ? glimpse(creatureById(world, haven.holder).leg, world.tick) : null,
    },
    turns: world.turns && turnsView(visibility, world.turns),
    roster: keyed(
      seen.filter(({ player }) => player),
      rosterEntry,
    ),
    frames: { ...Object.fromEntries(frames), [CURRENT]: currentOf(world.secret) },
    creatures: keyed(seen, (creature) => creatureView(visibility, creature, grappled.has(creature.id))),
    ...islands,
    overlays: overlayViews(visibility),
    plans: keyed(gm ? world.plans : [], ({ tick, label, trouble }) => ({ tick, label, trouble })),
    bench: keyed(
      Object.values(world.bench).filter((each) => gm || isShared(each)),
      (each, arrival) => ({ ...rosterEntry(each, arrival), shared: isShared(each) }),
    ),
  };
}
