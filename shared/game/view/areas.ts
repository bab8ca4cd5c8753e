// The raw areas in a viewer's sight. There are over a hundred, and few of them change in a second.
import type { AreaView } from '../../protocol/view.ts';
import type { Area } from '../../rules/limbo/raw/field.ts';
import { areasNear, isChurning, rerollOf } from '../../rules/limbo/raw/rerolls.ts';
import { uniformRaw } from '../../rules/limbo/rulings.ts';
import type { World } from '../world.ts';
import type { Visibility } from '../../rules/limbo/visibility.ts';

const lastViews = new WeakMap<Area, AreaView>();

/** The same object as last time, if nothing has changed. */
function openView(world: World, area: Area): AreaView {
  const reroll = rerollOf(world, area);
  const { tick, dice, cause, substance } = reroll;
  const leg = area.legAt(world.tick);
  const churning = isChurning(world, reroll);
  const last = lastViews.get(area);
  const rolledSo = last?.rolled.tick === tick && last.rolled.dice === dice && last.rolled.cause === cause;
  if (rolledSo && last.leg === leg && last.substance === substance && last.churning === churning) return last;
  const view = { leg, height: area.height, substance, churning, rolled: { tick, dice, cause } };
  lastViews.set(area, view);
  return view;
}

function gmView(world: World, area: Area): AreaView {
  const { nextTick } = rerollOf(world, area);
  return { ...openView(world, area), coming: { tick: nextTick, substance: rerollOf(world, area, nextTick).substance } };
}

/** Nothing in them is ever changed. */
export function areaViews({ world, gm, sights }: Visibility): Map<string, AreaView> {
  const views = new Map<string, AreaView>();
  if (uniformRaw(world.rulings)) return views;
  for (const { area } of sights.flatMap((sight) => areasNear(world, sight)))
    views.set(area.id, gm ? gmView(world, area) : openView(world, area));
  return views;
}
