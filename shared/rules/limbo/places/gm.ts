// Landmarks, portals and stabilised ground.
import { z } from 'zod';
import { must, removeWhere, withId, withoutUndefined } from '../../../core/collections.ts';
import { amount, flag, idOf, name, oneOf, onIsland, point } from '../../../core/fields.ts';
import { LIMITS } from '../../../core/limits.ts';
import { mintId } from '../../../core/random.ts';
import { gmCommand } from '../../../gurps/command.ts';
import { line, recordSecret } from '../../../gurps/record.ts';
import { refuse, type Refusal } from '../../../gurps/refusal.ts';
import { checkFrame, planePoint } from '../../../gurps/world.ts';
import { discAt } from '../../../space/disc.ts';
import { LANDMARK_KINDS, type LimboWorld } from '../state.ts';
import { FEATURE_NAMES } from '../terrain/features.ts';
import { fillFields } from '../terrain/shaping.ts';

const checkLandmark = (world: LimboWorld, wanted: string | null | undefined): Refusal | undefined =>
  !wanted || withId(world.limbo.landmarks, wanted) ? undefined : refuse('There is no such landmark.');

const landmark = gmCommand({
  about: 'Places a landmark, a portal or stabilised ground.',

  plan: ({ name }) => `place ${name}`,
  fields: {
    name,
    kind: oneOf(LANDMARK_KINDS).default('landmark'),
    at: point,
    on: onIsland,
    radius: amount(1, LIMITS.pocketRadiusYd).default(10),
    hidden: flag,
    feature: oneOf(FEATURE_NAMES).optional(),
    ...fillFields,
  },
  check: (world: LimboWorld, { on }) =>
    world.limbo.landmarks.length >= LIMITS.landmarks
      ? refuse(`A table has room for ${LIMITS.landmarks} landmarks.`)
      : checkFrame(world, on),
  run(context, { at, on, radius, feature, ground = 'earth', medium = 'air', ...rest }) {
    const { world } = context;
    world.limbo.landmarks.push({
      id: mintId(world, `landmark/${rest.name}`),
      ...rest,
      disc: discAt(planePoint(world, at, on), radius),
      fill: rest.kind === 'ground' ? { ground, medium } : null,
      feature: feature ?? null,
      leadsTo: null,
    });
    recordSecret(context, 'G5', line`The GM places ${rest.name}.`);
  },
});

const editLandmark = gmCommand({
  about: 'Renames, moves, resizes, hides or links a landmark.',

  plan: ({ hidden, at, landmark }) =>
    `${{ true: 'hide', false: 'reveal' }[hidden] ?? (at ? 'move' : 'change')} ${landmark}`,
  fields: {
    landmark: idOf('landmark'),
    name: name.optional(),
    at: point.optional(),
    on: onIsland,
    radius: amount(1, LIMITS.pocketRadiusYd).optional(),
    hidden: z.boolean().optional(),
    leadsTo: idOf('landmark').nullable().optional(),
  },
  check: (world: LimboWorld, fields) =>
    checkLandmark(world, fields.landmark) ?? checkLandmark(world, fields.leadsTo) ?? checkFrame(world, fields.on),
  run(context, { landmark: wanted, at, on, radius, ...changes }) {
    const { world } = context;
    const place = must(withId(world.limbo.landmarks, wanted), 'a landmark');
    Object.assign(place, withoutUndefined(changes));
    place.disc = discAt(at ? planePoint(world, at, on) : place.disc, radius ?? place.disc.radiusYd);
    recordSecret(context, 'G5', line`The GM changes ${place.name}.`);
  },
});

const removeLandmark = gmCommand({
  about: 'Removes a landmark.',

  plan: ({ landmark }) => `remove ${landmark}`,
  fields: { landmark: idOf('landmark') },
  check(world: LimboWorld, fields) {
    const portal = world.limbo.landmarks.find(
      (each) => each.leadsTo === fields.landmark && each.id !== fields.landmark,
    );
    return portal
      ? refuse(`${portal.name} leads there. Make it lead elsewhere first.`)
      : checkLandmark(world, fields.landmark);
  },
  run(context, { landmark: wanted }) {
    for (const gone of removeWhere(context.world.limbo.landmarks, (each) => each.id === wanted)) {
      recordSecret(context, 'G5', line`The GM removes ${gone.name}.`);
    }
  },
});

export const placeCommands = { landmark, editLandmark, removeLandmark };
