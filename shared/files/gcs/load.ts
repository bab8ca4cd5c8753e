// What a GCS character carries, and its Move and Dodge under that load.
import { Failure } from '../../core/failure.ts';
import { attributeIn, topRows, type Row, type SheetFile } from './file.ts';

/** GCS goes by the rounded metric conversions of GURPS. */
const POUNDS = new Map(Object.entries({ '': 1, lb: 1, '#': 1, oz: 1 / 16, tn: 2000, t: 2000, kg: 2, g: 1 / 500 }));
/** The multiples of Basic Lift that each level of encumbrance goes up to. The last has no end. */
const LIFTS = [1, 2, 3, 6, Infinity];

function poundsIn(weight: string): number {
  const [, amount, unit = ''] = /^(-?\d+(?:,\d{3})*(?:\.\d+)?)\s*([a-z#]*)$/.exec(weight.trim().toLowerCase()) ?? [];
  const pounds = POUNDS.get(unit);
  if (!amount || !pounds) throw new Failure(`The sheet is damaged. "${weight.slice(0, 40)}" is not a weight.`);
  return Number(amount.replaceAll(',', '')) * pounds;
}

/** Some versions leave out a quantity of 0, which then shows in a thing with a weight that adds up to nothing. */
export const isUsedUp = ({ quantity, weight, calc }: Row): boolean =>
  typeof quantity === 'number'
    ? quantity <= 0
    : Number.parseFloat(weight ?? '') > 0 && Number.parseFloat(calc?.extended_weight ?? '') === 0;

/** From 0 to 4, or null if the file lacks a computed weight that it depends on. */
function encumbranceOf({ equipment, calc }: SheetFile): number | null {
  const weights = topRows(equipment).map((row) => row.calc?.extended_weight ?? (row.weight ? null : '0'));
  if (weights.includes(null)) return null;
  const carried = weights.reduce((sum, weight) => sum + poundsIn(weight ?? '0'), 0);
  if (carried <= 0) return 0;
  if (!calc?.basic_lift) return null;
  const lift = poundsIn(calc.basic_lift);
  // GCS counts in ten-thousandths, so less than half of one is only our own rounding.
  return LIFTS.findIndex((times) => times === Infinity || carried <= times * lift + 0.00005);
}

/** `move` and `wholeDodge` are before any halving for low HP or FP, which the game does for itself. */
export function readLoad(sheet: SheetFile) {
  const { attributes, calc } = sheet;
  const value = (id: string): number | null => attributeIn(sheet, id)?.value ?? null;
  const encumbrance = encumbranceOf(sheet);
  const level = encumbrance ?? 0;
  const speed = value('basic_speed');
  const plainDodge = value('dodge') ?? (speed === null ? null : speed + 3);
  const unladenDodge = plainDodge === null ? null : Math.floor(plainDodge + (calc?.dodge_bonus ?? 0));
  const worn = attributes.some(
    ({ calc: pool }) => typeof pool?.current === 'number' && pool.current < Math.max(1, pool.value ?? 0),
  );
  const halved = worn && (calc?.dodge?.[0] ?? 0) < (unladenDodge ?? 0);
  const basicMove = value('basic_move');
  const move = basicMove && Math.max(basicMove > 0 ? 1 : 0, Math.floor((basicMove * (5 - level)) / 5));
  const dodge = calc?.dodge?.[level] ?? null;
  return {
    encumbrance,
    move: (halved ? null : calc?.move?.[level]) ?? move,
    dodge,
    wholeDodge: (halved ? null : dodge) ?? (unladenDodge === null ? null : Math.max(1, unladenDodge - level)),
  };
}
