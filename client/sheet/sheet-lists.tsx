// The lists of a sheet that is being built: advantages, skills, spells and languages.
import { useSignal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { LIMITS } from '../../shared/core/limits.ts';
import { ADVANTAGES, FLUENCY, LANGUAGES, SKILLS } from '../../shared/game/builder/catalogue.ts';
import { advantagePrice, languagePrice, nativeOf } from '../../shared/game/builder/points.ts';
import {
  kindOf,
  listedSkill,
  pointsFor,
  readingLevel,
  skillFloor,
  spellFloor,
} from '../../shared/game/builder/skills.ts';
import { SKILL_KINDS, type Sheet, type SheetFields, type SkillKind } from '../../shared/gurps/sheet/sheet.ts';
import { foldName, levelNamed, plainName, usualName, type Levels } from '../../shared/gurps/sheet/traits.ts';
import type { PageView } from '../../shared/protocol/messages.ts';
import { describeSpell, spellNamed, type Spell } from '../../shared/rules/lorn/spells.ts';
import { INITIATION } from '../../shared/rules/lorn/tables.ts';
import { bind, optionsOf, Select, TextInput } from '../ui/inputs.tsx';

export interface ListProps {
  screen: PageView;
  sheet: Sheet;
  spells: Spell[];
  change: (fields: Partial<SheetFields>) => void;
}

const without = (levels: Levels, name: string): Levels =>
  Object.fromEntries(Object.entries(levels).filter(([key]) => key !== name));

interface LevelRowProps {
  name: string;
  level: number;
  note: string;
  step?: number;
  onChange: (level: number | null) => void;
}

function LevelRow({ name, level, note, step = 1, onChange }: LevelRowProps): JSX.Element {
  return (
    <div class="row levelled" data-repeats>
      <span class="grow">
        {name} <small class="faint">{note}</small>
      </span>
      <button type="button" aria-label={`Lower ${name}`} disabled={level < step} onClick={() => onChange(level - step)}>
        −
      </button>
      <strong>{level}</strong>
      <button type="button" aria-label={`Raise ${name}`} onClick={() => onChange(level + step)}>
        +
      </button>
      <button type="button" aria-label={`Remove ${name}`} onClick={() => onChange(null)}>
        ×
      </button>
    </div>
  );
}

/** Adds one of the listed names, or any that is typed. */
function Adder({
  what,
  names,
  levels,
  onAdd,
  children,
}: {
  what: string;
  names: string[];
  /** Those that the sheet has already. */
  levels: Levels;
  onAdd: (name: string) => void;
  children?: ComponentChildren;
}): JSX.Element {
  const typed = useSignal<string | null>(null);
  const name = plainName(typed.value ?? '');
  const known = levelNamed(levels, usualName(name, 0)[0]) !== undefined;
  const advice = known ? `${name} is on the sheet already.` : name && `Press “Add it” to add ${name}, or clear it.`;
  function add(): void {
    if (known) return;
    if (name) onAdd(name);
    typed.value = null;
  }
  if (typed.value === null) {
    return (
      <select
        aria-label={`Add ${what}`}
        value=""
        onChange={({ currentTarget }) => {
          const { value } = currentTarget;
          currentTarget.value = '';
          if (value === '…') typed.value = '';
          else onAdd(value);
        }}
      >
        <option value="">Add {what}…</option>
        {names
          .filter((each) => levelNamed(levels, each) === undefined)
          .map((each) => (
            <option key={each}>{each}</option>
          ))}
        <option value="…">Another, by name</option>
      </select>
    );
  }
  return (
    <div class="row wrap">
      <TextInput
        class="grow"
        mistake={advice}
        aria-label={`Name of ${what}`}
        maxLength={LIMITS.traitNameLength}
        value={typed.value}
        onChange={(text) => (typed.value = text)}
        onKeyDown={(event) => {
          if (event.key !== 'Enter') return;
          event.preventDefault();
          add();
        }}
      />
      {children}
      <button type="button" onClick={add}>
        Add it
      </button>
      {known && <small class="danger">{advice}</small>}
    </div>
  );
}

const setting = (levels: Levels, name: string, level: number | null): Levels =>
  level === null ? without(levels, name) : { ...levels, [name]: level };
const points = (count: number): string => `${count} pt`;

export function Advantages({ screen, sheet: { traits }, change }: ListProps): JSX.Element {
  const offered = ADVANTAGES.filter(({ needs }) => !needs || screen.plane.rulings[needs]);
  function set(name: string, level: number | null): void {
    const giftsAt = (initiation = 0): Levels =>
      Object.assign(
        {},
        ...INITIATION.slice(0, foldName(name) === 'initiation' ? initiation + 1 : 0).map((row) => row.traits),
      ) as Levels;
    const earlier = giftsAt(traits[name]);
    const own = Object.entries(setting(traits, name, level)).filter(([key, value]) => earlier[key] !== value);
    change({ traits: { ...giftsAt(level ?? 0), ...Object.fromEntries(own) } });
  }
  return (
    <fieldset class="stack snug">
      <legend>Advantages</legend>
      {Object.entries(traits).map(([name, level]) => {
        const listed = ADVANTAGES.find((each) => foldName(each.name) === usualName(name, level)[0]);
        const most = listed && !listed.further ? listed.prices.length : LIMITS.points;
        const note = listed
          ? `${points(advantagePrice(listed, levelNamed(traits, listed.name)))}. ${listed.about}`
          : 'not priced';
        return (
          <LevelRow
            key={name}
            name={name}
            level={level}
            note={note}
            onChange={(next) => set(name, next ? Math.min(Math.max(most, level), next) : null)}
          />
        );
      })}
      <Adder
        what="an advantage"
        names={offered.map(({ name }) => name)}
        levels={traits}
        onAdd={(name) => set(name, 1)}
      />
    </fieldset>
  );
}

export function Skills({ screen, sheet, change }: ListProps): JSX.Element {
  const { skills, kinds } = sheet;
  const kind = useSignal<SkillKind>('IQ/A');
  const scripts = [...LANGUAGES.values()].filter((script) => script.startsWith('Writing'));
  const offered = screen.plane.rulings.lorn
    ? [
        ...SKILLS.map(({ name }) => name)
          .filter((name) => name !== 'Writing')
          .map((name) => (name === 'History' ? 'History (Acarian)' : name)),
        ...scripts,
      ]
    : ['Chaos Shaping', 'Shield'];
  function add(name: string): void {
    const own = listedSkill(name) ? {} : { [name]: kind.value };
    change({
      kinds: { ...kinds, ...own },
      skills: setting(skills, name, skillFloor(sheet, listedSkill(name)?.kind ?? kind.value)),
    });
  }
  return (
    <fieldset class="stack snug">
      <legend>Skills</legend>
      {Object.entries(skills).map(([name, level]) => (
        <LevelRow
          key={name}
          name={name}
          level={level}
          note={`${kindOf(sheet, name)}, ${points(pointsFor(level, skillFloor(sheet, kindOf(sheet, name))))}. ${listedSkill(name)?.about ?? ''}`}
          onChange={(next) => change({ skills: setting(skills, name, next) })}
        />
      ))}
      <Adder what="a skill" names={offered} levels={skills} onAdd={add}>
        <Select label="Attribute and difficulty" options={optionsOf(SKILL_KINDS)} {...bind(kind)} />
      </Adder>
    </fieldset>
  );
}

export function Spells({ screen, sheet, spells, change }: ListProps): JSX.Element {
  const offered = spells.filter((spell) => screen.gm ?? (spell.class === 'common' || spell.class === 'ritual'));
  return (
    <fieldset class="stack snug">
      <legend>Spells and rituals{!screen.gm && ': Rare and Arcane ones come from the GM'}</legend>
      {Object.entries(sheet.spells).map(([name, level]) => {
        const spell = spellNamed(spells, name);
        const note = `${points(pointsFor(level, spellFloor(sheet, spell)))}. ${spell ? describeSpell(spell) : 'Not on this table’s list.'}`;
        return (
          <LevelRow
            key={name}
            name={name}
            level={level}
            note={note}
            onChange={(next) => change({ spells: setting(sheet.spells, name, next) })}
          />
        );
      })}
      <Adder
        what="a spell"
        names={offered.map(({ name }) => name)}
        levels={sheet.spells}
        onAdd={(name) => change({ spells: setting(sheet.spells, name, spellFloor(sheet, spellNamed(spells, name))) })}
      />
    </fieldset>
  );
}

export function Languages({ sheet, change }: ListProps): JSX.Element {
  const { languages } = sheet;
  function noteOn(name: string, level: number): string {
    const reading = readingLevel(sheet, name);
    const means = FLUENCY.findLast((row) => row.level <= level)?.means ?? 'a few words';
    return `${name === nativeOf(sheet) ? 'native' : `${points(languagePrice(sheet, level))}, ${means}`}; ${reading === undefined ? 'cannot read it' : `reads at ${reading}`}`;
  }
  return (
    <fieldset class="stack snug">
      <legend>Languages</legend>
      {Object.entries(languages).map(([name, level]) => (
        <LevelRow
          key={name}
          name={name}
          level={level}
          step={2}
          note={noteOn(name, level)}
          onChange={(next) => change({ languages: setting(languages, name, next && Math.max(6, Math.min(14, next))) })}
        />
      ))}
      <Adder
        what="a language"
        names={[...LANGUAGES.keys()]}
        levels={languages}
        onAdd={(name) => change({ languages: setting(languages, name, nativeOf(sheet) ? 6 : 14) })}
      />
    </fieldset>
  );
}
