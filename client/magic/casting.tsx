import type { Signal } from '@preact/signals';
import type { JSX } from 'preact';
import { signed } from '../../shared/core/log.ts';
import { formatDuration } from '../../shared/core/time.ts';
import { capital } from '../../shared/core/words.ts';
import { modifierAmount } from '../../shared/gurps/dice/free-modifier.ts';
import type { PageView } from '../../shared/protocol/messages.ts';
import { does } from '../../shared/rules/lorn/effects.ts';
import {
  describeTerms,
  figuresOf,
  sheetSpell,
  termsOf,
  type TypedSpell,
} from '../../shared/rules/lorn/sheet-spells.ts';
import { describeSpell, isHostile, spellFields, takesSpot } from '../../shared/rules/lorn/spells.ts';
import type { Keep } from '../../shared/rules/lorn/state.ts';
import { HINDRANCES, TIME_SHARES, timeModifier, type Hindrance } from '../../shared/rules/lorn/tables.ts';
import { aimOf, targetOptions } from '../fight/targets.ts';
import { whereOf } from '../map/tool.ts';
import { startPlacing } from '../map/tools/place.tsx';
import { useSession } from '../session/context.ts';
import { usePreviews } from '../session/previews.ts';
import { bind, Button, ForecastButton, ForecastNotes, optionsOf, Select } from '../ui/controls.ts';
import { NumberField } from '../ui/number-field.tsx';
import { knownSpells, type KnownSpell } from './has-magic.ts';
import { TypedTerms } from './typed-terms.tsx';

const HINDRANCE_CHOICES: [label: string, none: string, Hindrance[]][] = [
  ['Clothing', 'Normal clothing', ['heavy clothing', 'soft leather armor', 'heavy leather armor']],
  ['Hands', 'Both hands free', ['one hand free', 'no hands free']],
  ['Voice', 'A loud voice', ['soft voice', 'no voice', 'coughing/choking']],
  ['Body', 'Free to move', ['cannot move legs/body']],
];
export const keepLabels = ({ plane }: PageView): Record<Keep, string> => ({
  safely: plane.rulings.lorn ? 'Maintain up to the threshold' : 'Maintain while FP last',
  always: 'Maintain at any risk',
  no: 'Let it run out',
});

/** The shortest time that earns each modifier. */
export const timesOf = (listed: number): number[] => [
  ...new Set(TIME_SHARES.map((share) => Math.ceil(share * listed))),
];
export const describeTime = ({ plane }: PageView, seconds: number, listed: number): string => {
  const modifier = timeModifier(plane.rulings, seconds, listed);
  return `${formatDuration(seconds)}${modifier ? ` (${signed(modifier)})` : ''}`;
};

function Hindrances(): JSX.Element {
  const { hindrances } = useSession().choices;
  return (
    <details>
      <summary>Hindrances: {hindrances.value.join(', ') || 'none'}</summary>
      <div class="fields">
        {HINDRANCE_CHOICES.map(([label, none, names]) => (
          <Select
            key={label}
            label={label}
            none={none}
            options={optionsOf(names, (name) => `${capital(name)} ${HINDRANCES[name]}`)}
            value={names.find((name) => hindrances.value.includes(name)) ?? null}
            onChange={(value) =>
              (hindrances.value = [
                ...hindrances.value.filter((each) => !names.includes(each)),
                ...(value ? [value] : []),
              ])
            }
          />
        ))}
      </div>
    </details>
  );
}

/** Stands in for a spell whose cost or time has yet to be typed. The table says which. */
const UNFINISHED = spellFields.parse({ name: 'Unfinished', cost: 0, time: 1 });

function Cast({ known: { name, listed } }: { known: KnownSpell }): JSX.Element {
  const session = useSession();
  const { view, viewAt, self, magic, choices } = session;
  const { lorn } = view.plane.rulings;
  const choice = <T,>(what: string, first: T): Signal<T> => choices.remembered(`${self.id}/${name}/${what}`, first);
  const typed = choice<TypedSpell>('typed', {});
  const read = listed ?? sheetSpell(self.sheet, name, typed.value, lorn);
  const spell = 'reason' in read ? UNFINISHED : read;
  const ritual = spell.class === 'ritual';
  /** Lorn lets a mage hurry or linger, pay by a stone, and be hindered. */
  const acarian = lorn && !ritual;
  const hasTimes = acarian && (listed ?? figuresOf(termsOf(self.sheet, name)).time) !== undefined;
  const modifier = choice<number | undefined>('modifier', undefined);
  const seconds = choice(`time of ${spell.time}`, spell.time);
  const keep = choice<Keep>('keep', 'no');
  const picked = choice<string | null>('stone', null);
  const subject = choices.remembered<string | null>(`${self.id}/subject`, null);
  const blinks = does(spell, 'blink');
  const hostile = isHostile(spell);
  const { targets, target: foe } = aimOf(choices, viewAt);
  const target = hostile ? foe?.id : (subject.value ?? self.id);
  const subjects = targetOptions(targets, 'On ');
  if (!hostile) subjects.unshift([self.id, 'On myself']);
  if (target && !subjects.some(([id]) => id === target)) subjects.push([target, 'Out of sight']);
  const stones = acarian ? magic.items.filter((item) => item.kind === 'emmilstone') : [];
  const stone = stones.find((each) =>
    picked.value === null ? each.spent < each.capacity : each.name === picked.value,
  )?.name;
  const command = {
    do: 'cast',
    as: self.id,
    spell: name,
    ...(!listed && typed.value),
    ...(hasTimes && { seconds: seconds.value }),
    hindrances: acarian ? choices.hindrances.value : [],
    modifier: modifier.value,
    keep: keep.value,
    stone,
  } as const;
  const leg = view.creatures[self.id]?.leg;
  // A spell that needs a spot is reckoned as if cast at the caster's feet.
  const aimed = blinks && leg ? { ...command, ...whereOf({ frame: leg.frame, at: leg.from }) } : { ...command, target };
  const [preview] = usePreviews(aimed);
  const pickSpot = (): void => startPlacing(session, { what: name, command: (where) => ({ ...command, ...where }) });
  return (
    <>
      <div class="row buttons stretch cast">
        {takesSpot(spell) && (
          <Button class="primary" run={pickSpot}>
            At a spot…
          </Button>
        )}
        {!blinks && (
          <ForecastButton
            command={aimed}
            preview={preview}
            label={ritual ? 'Perform' : 'Cast'}
            primary={!takesSpot(spell)}
          />
        )}
        {!blinks && (
          <Select
            label="Subject"
            none={!target && 'No target'}
            options={subjects}
            {...bind(hostile ? choices.target : subject)}
            value={target ?? null}
          />
        )}
        {hasTimes && (
          <Select
            label="Time"
            options={optionsOf(timesOf(spell.time), (each) => describeTime(view, each, spell.time))}
            {...bind(seconds)}
          />
        )}
      </div>
      <ForecastNotes preview={preview} />
      <p class="faint notes">
        {listed
          ? `${lorn ? `${capital(listed.class)}, ` : ''}${describeSpell(listed, lorn)}`
          : `On the sheet: ${describeTerms(termsOf(self.sheet, name))}`}
        .{ritual && !listed && ' In Lorn, healing is a ritual.'}
      </p>
      {!listed && <TypedTerms spell={name} {...bind(typed)} />}
      {(spell.maintain !== null || stones.length > 0) && (
        <div class="row buttons">
          {spell.maintain !== null && <Select label="Maintaining" options={keepLabels(view)} {...bind(keep)} />}
          {stones.length > 0 && (
            <Select
              label="Paid by"
              options={[['', 'From the tally'], ...stones.map(({ name }) => [name, `From ${name}`] as const)]}
              {...bind(picked)}
              value={stone ?? ''}
            />
          )}
        </div>
      )}
      <div class="numbers">
        <NumberField label="Modifier" schema={modifierAmount.optional()} keys="text" usual="±0" {...bind(modifier)} />
      </div>
      {acarian && <Hindrances />}
    </>
  );
}

export function CastForm(): JSX.Element | null {
  const { view, magic, choices } = useSession();
  const known = knownSpells(view);
  const picked = choices.spell;
  const spell = known.find(({ name }) => name === picked.value) ?? known[0];
  if (!spell) return null;
  // It keeps its choices while a casting is under way.
  return (
    <div class="stack snug" hidden={magic.casting !== null}>
      <Select label="Spell" options={optionsOf(known.map(({ name }) => name))} {...bind(picked)} value={spell.name} />
      <Cast key={spell.name} known={spell} />
    </div>
  );
}
