import { secondOf, TICKS_PER_SECOND } from '../../shared/core/time.ts';
import { areaAt, type Reroll } from '../../shared/rules/limbo/raw/field.ts';
import type { Point } from '../../shared/space/vector.ts';

type ForecastRow = { second: number } & Pick<Reroll, 'dice' | 'substance'>;

/** The rerolls of the area on top at a point, after `fromSecond` and up to the end of the span. */
export function forecast(seed: string, at: Point, fromSecond: number, seconds: number): ForecastRow[] {
  const fromTick = fromSecond * TICKS_PER_SECOND;
  const endTick = (fromSecond + seconds) * TICKS_PER_SECOND;
  const area = areaAt(seed, at, fromTick);
  const rows: ForecastRow[] = [];
  for (let reroll = area.rerollAt(fromTick); reroll.nextTick <= endTick;) {
    reroll = area.rerollAt(reroll.nextTick);
    rows.push({ second: secondOf(reroll.tick), dice: reroll.dice, substance: reroll.substance });
  }
  return rows;
}
