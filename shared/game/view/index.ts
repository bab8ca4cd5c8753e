// The only exit from a world. What a viewer may not know is absent here, not hidden further on.
import {
  encounterTableViews,
  journalView,
  noteViews,
  sailingView,
  storyView,
  thingViews,
} from '../../adventure/view.ts';
import { keyed } from '../../core/collections.ts';
import type { Steps } from '../../core/steps.ts';
import { NEVER } from '../../core/world.ts';
import { fightView, turnsView } from '../../gurps/combat/view.ts';
import type { View } from '../../protocol/view.ts';
import { areasWithin, areaViews, areaViewSteps } from '../../rules/limbo/area-views.ts';
import { interiorViews, landmarkViews } from '../../rules/limbo/places/view.ts';
import {
  islandViews,
  shapeSources,
  shapeViews,
  tileSources,
  tileViews,
  tileViewSteps,
} from '../../rules/limbo/terrain/view.ts';
import { Survey, Visibility, type Viewer } from '../../rules/limbo/visibility.ts';
import { hasMagicView, loreView, magicView } from '../../rules/lorn/view.ts';
import { turningView } from '../../rules/turning/view.ts';
import { signViews } from '../crossing/wilds.ts';
import { queriesOf, type World } from '../world.ts';
import { creatureViews } from './creatures.ts';
import * as limbo from '../../rules/limbo/view.ts';

/** One field of a view. */
export interface Section<From, Value = unknown> {
  /** What those who are shown the same have in common. `sight` is the creatures, holds and shaping that they make out. */
  scope: 'role' | 'sight' | 'areas' | 'viewer' | 'seat';
  /** Walking, talk and the ticks within a second leave it as it is for a scope. Without this, anything may change it. */
  steady?: true;
  /** For a scope, only a new second or a change to the raw plane itself can change it. */
  raw?: true;
  /** None of its entries is ever changed, so they need not be copied to be kept. */
  immutable?: true;
  /** All that it is made from, for a scope. It is kept for as long as these stay the same objects. */
  sources?(from: From): unknown[];
  make(from: From): Value;
  /** The same, for one that can take long. It yields now and then, and `before` is an earlier value of it. */
  steps?(from: From, before?: Value): Steps<Value>;
}

export type Sections<From, Fields> = { [Name in keyof Fields]: Section<From, Fields[Name]> };

/** All that a viewer is told of a world. Whole views and a live table's patches are both made from this. */
export const SECTIONS: Sections<Visibility<World>, View> = {
  plane: {
    scope: 'role',
    make(from) {
      const { rulings, struck } = from.world;
      return { rulings, struck: from.gm ? struck : { open: struck.open, secret: [] }, ...limbo.planeView(from) };
    },
  },
  overlays: { scope: 'role', make: limbo.overlayViews },
  bench: { scope: 'role', steady: true, make: limbo.benchView },
  plans: {
    scope: 'role',
    steady: true,
    make: ({ world, gm }) =>
      keyed(gm ? world.plans : [], ({ tick, when, label, trouble }) => ({
        tick,
        label,
        trouble,
        when: tick === NEVER ? when?.words : undefined,
      })),
  },
  story: { scope: 'role', steady: true, make: storyView },
  notes: { scope: 'role', steady: true, immutable: true, make: noteViews },
  journal: { scope: 'role', steady: true, immutable: true, make: journalView },
  encounterTables: { scope: 'role', steady: true, make: encounterTableViews },
  turns: { scope: 'sight', make: turnsView },
  roster: { scope: 'sight', steady: true, make: limbo.rosterView },
  creatures: { scope: 'sight', immutable: true, make: creatureViews },
  frames: { scope: 'sight', make: limbo.frameViews },
  holds: { scope: 'sight', make: limbo.holdViews },
  islands: { scope: 'sight', sources: shapeSources, make: islandViews },
  shapes: { scope: 'sight', immutable: true, sources: shapeSources, make: shapeViews },
  tiles: { scope: 'sight', immutable: true, sources: tileSources, make: tileViews, steps: tileViewSteps },
  self: { scope: 'viewer', make: limbo.statusView },
  fight: {
    scope: 'viewer',
    make: ({ world, self }) =>
      self ? Object.assign(fightView(queriesOf(world), self), turningView(queriesOf(world), self)) : null,
  },
  magic: {
    scope: 'viewer',
    make: ({ world, self, seen }) =>
      self && hasMagicView(world, self)
        ? magicView(queriesOf(world), self, (id) => seen.some((each) => each.id === id))
        : null,
  },
  lore: { scope: 'viewer', make: ({ world, gm, self }) => (world.rulings.lorn ? loreView(world, gm, self) : null) },
  things: { scope: 'viewer', make: (from) => thingViews(queriesOf(from.world), from) },
  sailing: { scope: 'viewer', make: sailingView },
  signs: { scope: 'viewer', make: signViews },
  prompts: {
    scope: 'viewer',
    make: ({ world, gm, self }) =>
      keyed(
        world.prompts.filter(({ who }) => gm || who === self?.id),
        ({ resume: _resume, ...prompt }) => prompt,
      ),
  },
  pockets: { scope: 'areas', make: limbo.pocketViews },
  landmarks: { scope: 'areas', make: landmarkViews },
  interiors: { scope: 'areas', immutable: true, make: interiorViews },
  storms: { scope: 'areas', make: limbo.stormViews },
  areas: { scope: 'areas', raw: true, immutable: true, make: areaViews, steps: areaViewSteps },
  areasWithin: { scope: 'areas', raw: true, make: areasWithin },
};

const NAMES = Object.keys(SECTIONS) as (keyof View)[];

/** A view shares objects with the world, so send it or copy it before the world next changes. */
export function view<Name extends keyof View>(
  world: World,
  viewer: Viewer,
  names: readonly Name[] = NAMES as Name[],
): Pick<View, Name> {
  const from = new Visibility(new Survey(world), viewer);
  return Object.fromEntries(names.map((name) => [name, SECTIONS[name].make(from)])) as Pick<View, Name>;
}
