// The only exit from a world. What a viewer may not know is absent here, not hidden further on.
import { grapplerOf } from './gurps/conditions.ts';
import type { Creature } from './gurps/creature.ts';
import { stanceOf } from './gurps/defence.ts';
import { luckOf } from './gurps/luck.ts';
import { yardsLeft } from './gurps/moving.ts';
import { creatureById, positionOf } from './gurps/play.ts';
import { holdUp, takesTurns, type Turns } from './gurps/turns.ts';
import type {
  AreaView,
  CreatureView,
  FightView,
  HoldView,
  IslandView,
  PocketView,
  ShapeView,
  TurnsView,
  View,
  Viewer,
} from './protocol/view.ts';
import { havenOf } from './rules/limbo/haven.ts';
import { currentOf } from './rules/limbo/raw-field.ts';
import { areasNear, isChurning, rawTableOf, rerollOf, stormDisc } from './rules/limbo/rerolls.ts';
import { uniformRaw } from './rules/limbo/rulings.ts';
import { controlOf } from './rules/limbo/score.ts';
import { holdsShownTo, inSight, isKnownToPlayers, perceives } from './rules/limbo/sight.ts';
import { CURRENT, type Edit } from './rules/limbo/state.ts';
import { statusOf } from './rules/limbo/status.ts';
import { landOf, type WorldLand } from './rules/limbo/terrain.ts';
import { loreView, lornNotes, magicView } from './rules/lorn/view.ts';
import { thrallsOf } from './rules/turning/conduct.ts';
import { groupsOf, isPriest } from './rules/turning/contest.ts';
import { turningNote } from './rules/turning/index.ts';
import { discAt, shiftDisc, touches, type Disc } from './space/disc.ts';
import { frameOffset, glimpse } from './space/leg.ts';
import { roundTo } from './space/vector.ts';
import { askOf, type World } from './world.ts';

const GM_SIGHT_YD = 110;

/** One viewer's look at the world. */
interface Look {
  world: World;
  land: WorldLand;
  gm: boolean;
  self: Creature | undefined;
  /** Whose eyes a player looks through. */
  eye: Creature | undefined;
  /** Where raw areas are shown. */
  sight: Disc | undefined;
  seen: Creature[];
}

function lookAt(world: World, viewer: Viewer): Look {
  const gm = viewer.role === 'gm';
  const land = landOf(world);
  const self = viewer.creature === null ? undefined : world.creatures[viewer.creature];

  const seen = Object.values(world.creatures).filter((other) =>
    gm ? true : self ? perceives(world, self, other, land) : isKnownToPlayers(world, other),
  );
  // Someone still choosing a character looks on from the haven, or over the shoulder of the first.
  const eye = self ?? world.creatures[havenOf(world)?.holder ?? ''] ?? seen.find(({ player }) => player);
  const centre = gm ? viewer.focus : eye && positionOf(world, eye);
  return {
    world,
    land,
    gm,
    self,
    eye,
    seen,
    sight: centre && discAt(centre, gm ? GM_SIGHT_YD : world.rulings.sightYd),
  };
}

const keyed = <T extends { id: string }, V>(items: T[], toView: (item: T, index: number) => V): Record<string, V> =>
  Object.fromEntries(items.map((item, index) => [item.id, toView(item, index)]));

function notesOf({ world, seen }: Look, creature: Creature): string[] {
  const stance = stanceOf(world, creature);
  const notes = [
    turningNote(world, creature),
    stance && (stance === 'all-out attack' ? 'all-out' : 'guarding'),
    seen.some(({ grappling }) => grappling === creature.id) && 'grappled',
    ...lornNotes(world, creature),
  ];
  return notes.filter((note) => typeof note === 'string');
}

function fightView(world: World, self: Creature): FightView {
  return {
    yardsLeft: takesTurns(world, self) ? roundTo(yardsLeft(askOf(world), self), 10) : null,
    grappled: grapplerOf(world, self) !== undefined,
    grappling: self.grappling !== null,
    luck: luckOf(world, self),
    thralls: thrallsOf(world, self).length,
    mayTurn: isPriest(self) && groupsOf(world, self, (undead) => perceives(world, self, undead)).length > 0,
  };
}

function turnsView({ world, seen, gm }: Look, { order, done, current, round }: Turns): TurnsView {
  const isSeen = (id: string | null | undefined): id is string => seen.some((each) => each.id === id);
  const waiting = holdUp(world)?.who;
  return {
    order: order.filter(isSeen),
    done: done.filter(isSeen),
    current: isSeen(current) ? current : null,
    waiting: isSeen(waiting) && (gm || creatureById(world, waiting).player) ? waiting : null,
    round,
  };
}

function creatureView(look: Look, creature: Creature): CreatureView {
  const { world, gm } = look;
  const { sheet, player, conditions, hidden, policy, hp } = creature;
  const secrets = gm && { secrets: { hidden, policy, hp, maxHp: sheet.hp } };
  return {
    name: sheet.name,
    player,
    native: creature.herd !== null,
    undead: sheet.undead !== null,
    leg: glimpse(creature.leg, world.tick),
    conditions,
    notes: notesOf(look, creature),
    ...secrets,
  };
}

const shapeView = (
  seen: Creature[],
  { shaper, hold: _hold, untilTick: _untilTick, herd: _herd, ...shape }: Edit,
): ShapeView => ({
  ...shape,
  by: shaper === null ? 'gm' : seen.some(({ id }) => id === shaper) ? shaper : null,
});

/** G3: a player is shown the holds and the shaping in sight, and all that players or the holders shown have made. */
function islandViews({ world, land, gm, eye, seen }: Look): Pick<View, 'holds' | 'islands' | 'shapes'> {
  const shown = gm ? land.holds : eye ? holdsShownTo(world, eye, land) : [];
  const holds = shown.map(({ hold }) => hold);
  const unshown = new Set(world.limbo.holds.filter((hold) => !holds.includes(hold)).map(({ holder }) => holder));
  const ids = new Set([...seen.map(({ leg }) => leg.frame), ...holds.map(({ island }) => island)]);
  const islands = Object.values(world.limbo.islands)
    .filter(({ id }) => ids.has(id))
    .map((island) => {
      const offset = frameOffset(world.frames, island.id, world.tick);
      const isShown = ({ shaper, disc }: Edit): boolean =>
        gm ||
        (shaper !== null && !unshown.has(shaper)) ||
        (eye !== undefined && inSight(world, positionOf(world, eye), shiftDisc(disc, offset), land));
      return { ...island, edits: island.edits.filter(isShown) };
    });
  return {
    holds: keyed(holds, ({ holder, island, radiusYd, fill, spreads, frozen }, rank): HoldView => {
      const creature = creatureById(world, holder);
      const [centre, haven] = [glimpse(creature.leg, world.tick), holder === world.limbo.keeper];
      return {
        rank,
        island,
        holder: seen.includes(creature) ? holder : null,
        centre,
        radiusYd,
        fill,
        spreads,
        haven,
        frozen,
      };
    }),
    islands: keyed(islands, ({ edits, turnTick, mooredTo }): IslandView => {
      return { shapes: edits.map(({ id }) => id), ...(gm && { steered: turnTick === null && mooredTo === null }) };
    }),
    shapes: keyed(
      islands.flatMap(({ edits }) => edits),
      (edit) => shapeView(seen, edit),
    ),
  };
}

function pocketViews({ world, gm, sight }: Look): View['pockets'] {
  const pockets = world.limbo.pockets.filter(({ disc }) => gm || (sight && touches(sight, disc)));
  return keyed(pockets, ({ disc, substance, untilTick }, order): PocketView => {
    return { order, disc, substance, ...(gm && { untilTick }) };
  });
}

function overlayViews({ world, gm }: Look): View['overlays'] {
  const overlays = Object.values(gm ? world.limbo.islands : {})
    .flatMap(({ edits }) => edits)
    .flatMap(({ medium, shaper, ...edit }) => (medium && shaper === null ? [{ ...edit, substance: medium }] : []));
  return keyed(overlays, ({ disc, substance, untilTick }, order) => ({ order, disc, substance, untilTick }));
}

function areaViews({ world, gm, sight }: Look): View['areas'] {
  if (!sight || uniformRaw(world.rulings)) return {};
  const areas = areasNear(world, sight).map(({ area }) => area);
  return keyed(areas, (area): AreaView => {
    const reroll = rerollOf(world, area);
    const { tick, dice, cause, substance, nextTick } = reroll;
    return {
      leg: area.legAt(world.tick),
      height: area.height,
      substance,
      churning: isChurning(world, reroll),
      rolled: { tick, dice, cause },
      ...(gm && { coming: { tick: nextTick, substance: rerollOf(world, area, nextTick).substance } }),
    };
  });
}

function placeViews({ world, gm, sight }: Look): Pick<View, 'landmarks' | 'storms'> {
  const near = (disc: Disc): boolean => sight !== undefined && touches(sight, disc);
  const landmarks = world.limbo.landmarks.filter(({ hidden, fill, disc }) => gm || !hidden || (fill && near(disc)));
  const storms = world.limbo.storms.filter((storm) => gm || near(stormDisc(storm, world.tick)));
  return {
    landmarks: keyed(landmarks, ({ id: _id, name, leadsTo, ...rest }, order) => ({
      ...rest,
      order,
      name: gm || !rest.hidden ? name : null,
      leadsTo: gm ? leadsTo : null,
    })),
    storms: keyed(storms, ({ course, radiusYd, untilTick }) => ({ course, radiusYd, ...(gm && { untilTick }) })),
  };
}

const rosterEntry = ({ sheet, conditions, hp, fp }: Creature, order: number): View['roster'][string] => ({
  order,
  name: sheet.name,
  control: controlOf(sheet),
  dead: conditions.includes('dead'),
  hp,
  maxHp: sheet.hp,
  fp,
  maxFp: sheet.fp,
});

const isShared = ({ player, hidden }: Creature): boolean => player && !hidden;

/** All of a view but the raw areas, which cost the most and which bots have no use for. */
function surroundingsView(look: Look): Omit<View, 'areas'> {
  const { world, gm, self, seen } = look;
  const islands = islandViews(look);
  const [haven, { camp }] = [havenOf(world), world.limbo];
  const frames = Object.entries(world.frames).filter(([id]) => id in islands.islands || id === haven?.island);
  return {
    plane: {
      rulings: world.rulings,
      rawTable: rawTableOf(world),
      struck: gm ? world.struck : { open: world.struck.open, secret: [] },
      camp: gm && camp ? { watch: camp.watch, sinceTick: camp.sinceTick, untilTick: camp.untilTick } : null,
      sightYd: gm ? GM_SIGHT_YD : world.rulings.sightYd,
      haven: haven ? glimpse(creatureById(world, haven.holder).leg, world.tick) : null,
    },
    self: self ? statusOf(world, self, look.land, gm) : null,
    fight: self ? fightView(world, self) : null,
    magic:
      self && world.rulings.lorn ? magicView(askOf(world), self, (id) => seen.some((each) => each.id === id)) : null,
    lore: world.rulings.lorn ? loreView(world, gm, self) : null,
    turns: world.turns && turnsView(look, world.turns),
    roster: keyed(
      seen.filter(({ player }) => player),
      rosterEntry,
    ),
    prompts: keyed(
      world.prompts.filter(({ who }) => gm || who === self?.id),
      ({ resume: _resume, ...prompt }) => prompt,
    ),
    frames: { ...Object.fromEntries(frames), [CURRENT]: currentOf(world.secret) },
    creatures: keyed(seen, (creature) => creatureView(look, creature)),
    ...islands,
    pockets: pocketViews(look),
    overlays: overlayViews(look),
    ...placeViews(look),
    plans: keyed(gm ? world.plans : [], ({ tick, label }) => ({ tick, label })),
    bench: keyed(
      Object.values(world.bench).filter((each) => gm || isShared(each)),
      (each, order) => ({ ...rosterEntry(each, order), shared: isShared(each) }),
    ),
  };
}

/** A view shares objects with the world, so send it or copy it before the world next changes. */
export function view(world: World, viewer: Viewer): View {
  const look = lookAt(world, viewer);
  return { ...surroundingsView(look), areas: areaViews(look) };
}

export const botView = (world: World, creature: Creature): Omit<View, 'areas'> =>
  surroundingsView(lookAt(world, { role: 'player', creature: creature.id }));
