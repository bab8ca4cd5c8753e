import { secondOf, TICKS_PER_SECOND } from '../../core/time.ts';
import { currentDr, hampered, is, isExhausted, isReeling, type Creature } from '../../gurps/creature.ts';
import { breathLeft } from '../../gurps/fatigue.ts';
import { positionOf } from '../../gurps/play.ts';
import { targetOf } from '../../gurps/roll.ts';
import type { Notice, Status } from '../../protocol/view.ts';
import { checkClaim, claimTest, standingOf } from './claim.ts';
import { isConcentrating } from './concentration.ts';
import { hasAsked } from './consent.ts';
import { hazardOf, isAtHome, paceIn, secondsToDose } from './exposure.ts';
import { comingChanges } from './foresight.ts';
import { awaitsReturn, RETURN_SECONDS } from './haven.ts';
import { shapedYd } from './land.ts';
import { isChurning } from './raw-field.ts';
import { controlOf } from './score.ts';
import { CHURN_TICKS, holdOf, visitorOf, type LimboWorld } from './state.ts';
import { describeDose, MEDIA, SUBSTANCES } from './substances.ts';
import { terrainAt, type Terrain, type WorldLand } from './terrain.ts';

/** The tick at which that many more seconds will have ended. */
const after = (world: LimboWorld, seconds: number): number => (secondOf(world.tick) + seconds) * TICKS_PER_SECOND;

function hazardNotices(world: LimboWorld, creature: Creature, here: Terrain): Notice[] {
  const hazard = hazardOf(creature, here);
  if (!hazard) {
    const spared = here.medium !== 'air' && isAtHome(creature, here);
    return [{ text: spared ? 'No harm to an Anarch' : 'No harm', tone: 'good' }];
  }
  const notices: Notice[] = [];
  if (hazard.harm) {
    const { effect, everySeconds } = hazard.harm;
    const dose = describeDose(effect);
    const tick = after(world, secondsToDose(world, creature, here.medium, everySeconds));
    notices.push(
      everySeconds === 1 ? { text: `${dose} every second`, tone: 'danger' } : { text: dose, tone: 'danger', tick },
    );
  }
  if (hazard.airless) {
    const left = breathLeft(creature);
    notices.push(
      left > 0
        ? { text: 'Cannot breathe. Breath runs out', tone: 'warning', tick: after(world, left) }
        : { text: creature.fp === null ? 'Suffocating' : 'Suffocating: 1 FP every second', tone: 'danger' },
    );
  }
  return notices;
}

function effects(world: LimboWorld, creature: Creature, here: Terrain): Notice[] {
  if (is(creature, 'dead')) return [{ text: 'Nothing more', tone: 'plain' }];
  const { hazeYd, move } = MEDIA[here.medium];
  const hindrances = [
    hazeYd === 'blocked' && 'Cannot see',
    typeof hazeYd === 'number' && `Vision -1 per ${hazeYd === 1 ? '' : `${hazeYd} `}yd`,
    move !== 'full' && `Moves ${paceIn(world, creature, hampered(creature, creature.sheet.move))} yd/s`,
    isConcentrating(world, creature) && 'Concentrating: 1 yd/s at most',
    isReeling(creature) && 'Reeling: half Move and Dodge',
    isExhausted(creature) && 'Exhausted: half Move and Dodge',
  ];
  return [
    ...hazardNotices(world, creature, here),
    ...hindrances.filter((text) => text !== false).map((text): Notice => ({ text, tone: 'plain' })),
  ];
}

function coming(world: LimboWorld, creature: Creature, here: Terrain, land: WorldLand): Notice[] {
  if (awaitsReturn(world, creature)) {
    const tick = after(world, RETURN_SECONDS - visitorOf(world, creature).fallenSeconds);
    return [{ text: 'Returns whole at the haven', tone: 'good', tick }];
  }
  if (is(creature, 'dead')) {
    return [{ text: 'Dead. The GM can undo that, or you can leave this character from the menu', tone: 'warning' }];
  }
  const notices: Notice[] = [];
  const churning = here.reroll && isChurning(here.reroll, world.tick) ? here.reroll : undefined;
  if (churning) notices.push({ text: 'This area is churning, and rerolls', tone: 'danger', tick: churning.nextTick });
  for (const { tick, terrain } of comingChanges(world, creature, here, land).slice(0, 2)) {
    const raw = terrain.source === 'shaped' ? '' : 'raw ';
    if (hazardOf(creature, terrain)) notices.push({ text: `In ${raw}${terrain.medium}`, tone: 'danger', tick });
    else if (terrain.source !== 'shaped') notices.push({ text: `In raw ${terrain.medium}`, tone: 'warning', tick });
    else
      notices.push({
        text: hazardOf(creature, here) ? 'Safe' : `In shaped ${terrain.medium}`,
        tone: 'good',
        tick,
      });
  }
  const hold = holdOf(world, creature);
  if (hold && hold.spreads.medium.sinceTick !== null && shapedYd(hold, world.tick) < hold.radiusYd) {
    const tick = Math.round(world.tick + (hold.radiusYd - shapedYd(hold, world.tick)) * TICKS_PER_SECOND);
    notices.push({ text: `The fill reaches ${hold.radiusYd} yd`, tone: 'plain', tick });
  }
  if (here.reroll && !churning) {
    notices.push({
      text: `This area may reroll at any time, with ${secondOf(CHURN_TICKS)} s of warning`,
      tone: 'plain',
    });
  }
  if (notices.length > 0) return notices;
  return [
    { text: here.source === 'shaped' ? 'Nothing, while the hold lasts' : 'Nothing that can be seen', tone: 'plain' },
  ];
}

export function statusOf(world: LimboWorld, creature: Creature, land: WorldLand): Status {
  const { id, sheet, hp, fp, goal } = creature;
  const here = terrainAt(world, positionOf(world, creature), land);
  const hold = holdOf(world, creature);
  const standing = standingOf(world, creature);
  const refusal = checkClaim(world, {}, creature, standing);
  const unsafeFrom = (shaper: string | null) => SUBSTANCES.filter((medium) => hazardOf(creature, { medium, shaper }));
  return {
    id,
    sheet,
    control: controlOf(sheet),
    hp,
    fp,
    dr: currentDr(creature),
    move: hampered(creature, sheet.move),
    dodge: hampered(creature, sheet.dodge),
    conditions: creature.conditions,
    goal: goal && { frame: goal.frame, at: goal.at },
    medium: here.medium,
    ground: here.ground,
    source: here.source,
    heldBy: here.hold?.id ?? null,
    effects: effects(world, creature, here),
    next: coming(world, creature, here, land),
    unsafe: { raw: unsafeFrom(null), shaped: unsafeFrom('another') },
    claim: {
      kind: standing.kind,
      target: targetOf(claimTest(world, creature, standing)),
      // The page holds back a command that is only too soon, so that is no reason to grey the button.
      refusal: refusal && !refusal.tooSoon ? refusal.reason : null,
      asked: hasAsked(world, creature),
    },
    hold: hold ? { id: hold.id, radiusYd: hold.radiusYd, fill: hold.fill, consents: hold.consents } : null,
    claimInDanger: visitorOf(world, creature).claimInDanger,
  };
}
