// The GM's hand on what the plane is made of.
import { duration, oneOf, readWith } from '../../../core/fields.ts';
import { parseDamage } from '../../../gurps/body/damage.ts';
import { gmCommand } from '../../../gurps/command.ts';
import { announce } from '../../../gurps/record.ts';
import { refuse } from '../../../gurps/refusal.ts';
import type { LimboContext, LimboWorld } from '../state.ts';
import { mediumSchema, SUBSTANCES, type Dose } from '../substances.ts';
import { beginEra } from './rerolls.ts';
import { parseRawTable, type RawTable } from './table.ts';

const rawTable = gmCommand({
  about: 'Replaces the raw table, for rerolls from now on.',

  fields: { rows: readWith<RawTable>(parseRawTable, '1-3, 1-6 soup\n4-6, 1-6 air') },
  run(context: LimboContext, { rows }) {
    beginEra(context.world, { table: rows });
    announce(context, 'L1', 'The GM changes the raw table, for rerolls from now on.');
  },
});

/** Reads `1d-1 burning`, `1 corrosion`, `fatigue`, `cough` or nothing. */
function readDose(text: string): { effect: Dose } | null | string {
  const typed = text.trim().toLowerCase();
  if (typed === '' || typed === 'none') return null;
  if (typed === 'fatigue' || typed === 'cough') return { effect: typed };
  const effect = parseDamage(typed);
  return typeof effect === 'string' ? `${effect} Harm can also be fatigue, cough or none.` : { effect };
}

const medium = gmCommand({
  about: 'Changes what a substance does to those in it.',

  fields: {
    substance: oneOf(SUBSTANCES),
    ...mediumSchema.shape,
    harm: readWith(readDose, '1d-1 burning', 'fatigue', 'cough', 'none'),
    everySeconds: duration(1, 3600),
  },
  check: (_world: LimboWorld, { substance }) =>
    substance === 'air' ? refuse('Air is always safe, since claiming and resting count on it.') : undefined,
  run(context, { substance, harm, everySeconds, ...row }) {
    const { rulings: current } = context.world;
    current.media = { ...current.media, [substance]: { ...row, harm: harm && { everySeconds, ...harm } } };
    announce(context, 'L3', `The GM changes what ${substance} does.`);
  },
});

export const planeCommands = { rawTable, medium };
