import { z } from 'zod';
import { must } from '../../core/world.ts';
import { creatureCommand, refuse } from '../../gurps/command.ts';
import { clearCondition } from '../../gurps/conditions.ts';
import { helpless, is, type Creature } from '../../gurps/creature.ts';
import { line, record } from '../../gurps/record.ts';
import { checkManeuver, takeManeuver, unable } from '../../gurps/seconds.ts';
import { halt, steer } from '../../gurps/walking.ts';
import { amount, id, point } from '../../protocol/fields.ts';
import { LIMITS } from '../../protocol/limits.ts';
import { inFrame } from '../../space/leg.ts';
import { checkClaim, runClaim } from './claim.ts';
import { isConcentrating } from './concentration.ts';
import { ask, consent } from './consent.ts';
import { create } from './create.ts';
import { goHome } from './haven.ts';
import { endHold } from './holds.ts';
import { topHoldAt } from './land.ts';
import { checkHolding, checkIsland, fillFields, onIsland, planePoint, shape } from './shaping.ts';
import { holdsShownTo } from './sight.ts';
import { holdOf, visitorOf, type LimboPlay, type LimboWorld } from './state.ts';
import { landOf } from './terrain.ts';

const claim = creatureCommand({
  parse: z.strictObject({ radius: amount(0.5, LIMITS.coordinateYd).optional(), against: id.optional(), ...fillFields }),
  check: (world: LimboWorld, terms, claimant) => checkClaim(world, terms, claimant),
  run: (play, terms, claimant) => runClaim(play, terms, claimant),
});

const release = creatureCommand({
  parse: z.strictObject({}),
  check: (world: LimboWorld, _, holder) => checkHolding(world, holder),
  run(play, _, holder) {
    record(play, 'L14', line`${holder} lets go.`);
    endHold(play, must(holdOf(play.world, holder), 'a hold'));
  },
});

const islandsShownTo = (world: LimboWorld, walker: Creature): string[] =>
  holdsShownTo(world, walker, landOf(world)).map(({ hold }) => hold.island);

/** Starts walking, at the best pace that keeps the creature's hold. */
const move = creatureCommand({
  parse: z.strictObject({ to: point, on: onIsland }),
  check: (world: LimboWorld, { on }, walker) =>
    unable(walker, helpless(walker)) ??
    checkIsland(world, on) ??
    (on && walker.player && !islandsShownTo(world, walker).includes(on) ? refuse('That island is gone.') : undefined) ??
    (walker.sheet.move === 0 ? refuse(`${walker.sheet.name} has Move 0.`) : undefined),
  run(play, { to, on }, walker) {
    const { world } = play;
    // Getting up is a maneuver, so a holder crawls instead.
    if (is(walker, 'prone') && !isConcentrating(world, walker) && !checkManeuver(walker)) {
      if (!takeManeuver(play, walker)) return;
      clearCondition(play, walker, 'prone');
    }
    play.tell({ kind: 'setting off', creature: walker });
    const at = planePoint(world, to, on);
    const land = landOf(world);
    const under = topHoldAt({ ...land, holds: holdsShownTo(world, walker, land) }, at);
    const frame = on ?? holdOf(world, walker)?.island ?? under?.hold.island ?? null;
    walker.goal = { frame, at: inFrame(world.frames, { frame: on ?? null, at: to }, frame, world.tick), pace: null };
    steer(play, walker);
  },
});

const stop = creatureCommand({
  parse: z.strictObject({}),
  run: (play: LimboPlay, _, walker) => halt(play.world, walker),
});

const orders = creatureCommand({
  parse: z.strictObject({ claimInDanger: z.boolean() }),
  run(play: LimboPlay, { claimInDanger }, creature) {
    visitorOf(play.world, creature).claimInDanger = claimInDanger;
  },
});

export const limboCommands = { create, claim, shape, release, consent, ask, move, stop, orders, goHome };
