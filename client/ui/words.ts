import { formatClock, formatDuration, TICKS_PER_SECOND } from '../../shared/core/time.ts';
import { capital } from '../../shared/core/words.ts';
import type { Condition } from '../../shared/gurps/creature.ts';
import { targetOf } from '../../shared/gurps/dice/roll.ts';
import type { Levels } from '../../shared/gurps/sheet/traits.ts';
import type { CreatureView, HoldView, PocketView, View } from '../../shared/protocol/view.ts';
import type { Control } from '../../shared/rules/limbo/holds/control.ts';
import type { Notice, Status } from '../../shared/rules/limbo/status.ts';
import type { Ground } from '../../shared/rules/limbo/substances.ts';
import type { Spell } from '../../shared/rules/lorn/spells.ts';
import { spellsOf } from '../../shared/rules/lorn/state.ts';
import { compass, distance, subtract, type Point } from '../../shared/space/vector.ts';

export const yards = (count: number): string =>
  `${count.toLocaleString('en', { maximumFractionDigits: count < 10 ? 1 : 0 })} yd`;

export const substanceName = (substance: Ground): string => (substance === 'soup' ? 'primal soup' : substance);

/** `6 s`, or `2m10s`. */
export function timeUntil(tick: number, nowTick: number): string {
  const seconds = Math.max(0, Math.ceil((tick - nowTick) / TICKS_PER_SECOND));
  return seconds < 100 ? `${seconds} s` : formatDuration(seconds);
}

export const noticeText = ({ text, tick }: Notice, nowTick: number): string =>
  tick === undefined ? text : `${text} in ${timeUntil(tick, nowTick)}`;

export const nameIfSeen = (view: Pick<View, 'creatures'>, id: string | null | undefined): string =>
  view.creatures[id ?? '']?.name ?? 'someone unseen';

export const holderName = (view: View, hold: HoldView | undefined): string => nameIfSeen(view, hold?.holder);

export const describeControl = ({ label, score, radiusYd }: Control): string =>
  `${label === 'IQ' ? '' : 'Anarch, '}${label} ${score}: holds ${yards(radiusYd)}`;

/** What the free modifiers that wait for the played creature's next roll come to. */
export const nextRollOf = ({ fight }: View): number => targetOf({ base: 0, modifiers: fight?.nextRoll ?? [] });

export const spellList = ({ lore }: View): Spell[] => (lore ? spellsOf(lore) : []);

/** What each condition brings with it. */
const IMPLIED: Partial<Record<Condition, Condition[]>> = {
  'mortally wounded': ['unconscious', 'prone'],
  unconscious: ['prone'],
};

/** A creature's state in a few words, without what goes without saying. */
export function stateOf({ notes, conditions, secrets }: CreatureView): string[] {
  const telling = conditions.filter((each) => !conditions.some((other) => IMPLIED[other]?.includes(each)));
  return [...(secrets?.hidden ? ['hidden'] : []), ...(conditions.includes('dead') ? ['dead'] : [...notes, ...telling])];
}

/** Conditions are badges, so only what has none is written under a token. */
export const tokenLabel = ({ name, notes, conditions }: CreatureView): string =>
  notes.length > 0 && !conditions.includes('dead') ? `${name} (${notes.join(', ')})` : name;

export const percent = (odds: number): string => `${Math.round(odds * 100)}%`;

export const bearing = (from: Point, to: Point): string =>
  `${yards(distance(from, to))} ${compass(subtract(to, from))}`.trim();

export const pocketName = ({ substance, disc }: PocketView): string => `${capital(substance)}, ${yards(disc.radiusYd)}`;

export const stormName = ({ radiusYd }: View['storms'][string]): string => `Chaos storm, ${yards(radiusYd)}`;

export const planName = ({ tick, when, label }: View['plans'][string]): string =>
  `${capital(when ?? `at ${formatClock(tick)}`)}: ${label}`;

/** `Magery 2`, or just the name at the `plain` level. */
export const levelNames = (levels: Levels, plain?: number): string[] =>
  Object.entries(levels).map(([name, level]) => (level === plain ? name : `${name} ${level}`));

/** What a creature is in: `air`, or `raw fire`. */
export const mediumName = ({ source, medium }: Status): string =>
  `${source === 'raw' ? 'raw ' : ''}${substanceName(medium)}`;
