import type { Steps } from '../core/steps.ts';
import type { Postcard } from '../protocol/postcard.ts';
import { viewAtTick } from '../protocol/view-at-tick.ts';
import type { View } from '../protocol/view.ts';
import { Survey, Visibility } from '../rules/limbo/visibility.ts';
import { covers, discAt, type Disc } from '../space/disc.ts';
import { onPlane } from '../space/leg.ts';
import { ORIGIN } from '../space/vector.ts';
import { SECTIONS, type Section } from './view/index.ts';
import type { World } from './world.ts';

/** Wider ground is not shown whole, since nothing on it could be made out. */
const SUBJECT_YD = { least: 15, usual: 25, most: 60 };

type From = Visibility<World>;

function* sectionsOf(from: From, raw: boolean): Steps<Partial<View>> {
  const made: Record<string, unknown> = {};
  for (const [name, section] of Object.entries<Section<From>>(SECTIONS)) {
    if (Boolean(section.raw) !== raw) continue;
    made[name] = section.steps ? yield* section.steps(from) : section.make(from);
    yield;
  }
  return made;
}

/** The ground that the party stands on, or else its surroundings. */
function subjectIn(view: View, tick: number): Disc {
  const [first = ''] = Object.keys(view.roster);
  const leg = view.creatures[first]?.leg ?? view.plane.haven;
  const at = leg ? onPlane(view.frames, leg, tick) : ORIGIN;
  const ground = viewAtTick(view, tick).land.holds.findLast(
    ({ disc }) => disc.radiusYd <= SUBJECT_YD.most && covers(disc, at),
  )?.disc;
  return ground ? discAt(ground, Math.max(SUBJECT_YD.least, ground.radiusYd)) : discAt(at, SUBJECT_YD.usual);
}

/** It shows what a watcher sees, even to a GM, whose list of tables may be on a screen that players look at. */
export function* postcardSteps(world: World, allRaw: boolean): Steps<Postcard> {
  const { tick } = world;
  const survey = new Survey(world);
  const watcher = new Visibility(survey, { role: 'player', creature: null });
  yield* watcher.lookAround();
  const seen = { ...(yield* sectionsOf(watcher, false)), areas: {}, areasWithin: null } as View;
  const subject = subjectIn(seen, tick);
  const focus = discAt(subject, 2.5 * subject.radiusYd);
  const looker = new Visibility(survey, { role: allRaw ? 'gm' : 'player', creature: null, focus });
  const plane = { ...seen.plane, sightYd: SECTIONS.plane.make(looker).sightYd };
  return { view: { ...seen, ...(yield* sectionsOf(looker, true)), plane }, tick, subject, allRaw };
}
