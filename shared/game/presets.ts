// The ready scenes, which are adventures' files like any other.
import { adventureFields } from '../adventure/file.ts';
import { allAtOnce } from '../core/steps.ts';
import type { PresetName } from '../protocol/messages.ts';
import { starting } from './adventure/start.ts';
import { newWorld, type World } from './world.ts';

import ambush from '../../examples/adventures/ambush.adventure.json' with { type: 'json' };
import fight from '../../examples/adventures/fight.adventure.json' with { type: 'json' };
import haven from '../../examples/adventures/haven.adventure.json' with { type: 'json' };
import journey from '../../examples/adventures/journey.adventure.json' with { type: 'json' };
import bell from '../../examples/adventures/silent-bell.adventure.json' with { type: 'json' };

/** G12: a table that is made from a scene has things in its plane. */
const alive = (world: World): World => ({ ...world, rulings: { ...world.rulings, wilds: 3 } });

const worldOf =
  (file: unknown) =>
  (secret: string): World =>
    alive(allAtOnce(starting(secret, adventureFields.parse(file))));

/** The table that a first start makes: a haven to arrive on, four characters to pick from, and a slaad. */
export const sampleWorld = worldOf(haven);

export const PRESETS: Record<PresetName, (secret: string) => World> = {
  raw: (secret) => newWorld(secret),
  haven: sampleWorld,
  journey: worldOf(journey),
  ambush: worldOf(ambush),
  fight: worldOf(fight),
  bell: worldOf(bell),
};
