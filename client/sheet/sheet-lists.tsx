// The lists of a sheet that is being built: advantages, skills, spells and languages.
import { useSignal } from '@preact/signals';
import { Fragment, type ComponentChildren, type JSX } from 'preact';
import { withoutUndefined } from '../../shared/core/collections.ts';
import { LIMITS } from '../../shared/core/limits.ts';
import { capital } from '../../shared/core/words.ts';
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
import {
  SKILL_KINDS,
  type Sheet,
  type SheetFields,
  type SkillKind,
  type SpellTerms,
} from '../../shared/gurps/sheet/sheet.ts';
import { foldName, levelNamed, plainName, usualName, type Levels } from '../../shared/gurps/sheet/traits.ts';
import { describeTerms, termsOf } from '../../shared/rules/lorn/sheet-spells.ts';
import { describeSpell, spellNamed, type Spell } from '../../shared/rules/lorn/spells.ts';
import { INITIATION } from '../../shared/rules/lorn/tables.ts';
import { useSession } from '../session/context.ts';
import { bind, Button, optionsOf, Select, TextInput } from '../ui/controls.ts';

export interface ListProps {
  sheet: Sheet;
  spells: Spell[];
  change: (fields: Partial<SheetFields>) => void;
}

interface LevelListProps extends AdderProps {
  title: string;
  noteOn: (name: string, level: number) => string;
  step?: number;
  /** Whatever else there is to say of an entry. */
  below?: (name: string) => ComponentChildren;
  /** Null removes it. */
  onLevel: (name: string, level: number | null) => void;
}

/** Names with levels, to raise, lower, remove and add to. */
function LevelList({ title, noteOn, step = 1, below, onLevel, ...adder }: LevelListProps): JSX.Element {
  return (
    <fieldset class="stack snug">
      <legend>{title}</legend>
      {Object.entries(adder.levels).map(([name, level]) => (
        <Fragment key={name}>
          <div class="row levelled" data-repeats>
            <span class="grow">
              {name} <small class="faint">{noteOn(name, level)}</small>
            </span>
            <Button aria-label={`Lower ${name}`} disabled={level < step} run={() => onLevel(name, level - step)}>
              −
            </Button>
            <strong>{level}</strong>
            <Button aria-label={`Raise ${name}`} run={() => onLevel(name, level + step)}>
              +
            </Button>
            <Button aria-label={`Remove ${name}`} run={() => onLevel(name, null)}>
              ×
            </Button>
          </div>
          {below?.(name)}
        </Fragment>
      ))}
      <Adder {...adder} />
    </fieldset>
  );
}

interface AdderProps {
  what: string;
  names: string[];
  /** Those that the sheet has already. */
  levels: Levels;
  onAdd: (name: string) => void;
  children?: ComponentChildren;
}

const BY_NAME = '…';

/** Adds one of the listed names, or any that is typed. */
function Adder({ what, names, levels, onAdd, children }: AdderProps): JSX.Element {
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
    const unused = names.filter((each) => levelNamed(levels, each) === undefined);
    return (
      <Select<string | null>
        label={`Add ${what}`}
        none={`Add ${what}…`}
        options={[...optionsOf(unused), [BY_NAME, 'Another, by name']]}
        value={null}
        onChange={(picked) => (picked === BY_NAME ? (typed.value = '') : picked && onAdd(picked))}
      />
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
      <Button run={add}>Add it</Button>
      {known && <small class="danger">{advice}</small>}
    </div>
  );
}

const setting = (levels: Levels, name: string, level: number | null): Levels =>
  level === null
    ? Object.fromEntries(Object.entries(levels).filter(([key]) => key !== name))
    : { ...levels, [name]: level };
const points = (count: number): string => `${count} pt`;

export function Advantages({ sheet: { traits }, change }: ListProps): JSX.Element {
  const { view } = useSession();
  const offered = ADVANTAGES.filter(({ needs }) => !needs || view.plane.rulings[needs] || view.gm);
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
  const listed = (name: string): (typeof ADVANTAGES)[number] | undefined =>
    ADVANTAGES.find((each) => foldName(each.name) === usualName(name, traits[name] ?? 1)[0]);
  function noteOn(name: string): string {
    const advantage = listed(name);
    if (advantage?.needs && !view.plane.rulings[advantage.needs])
      return 'It does nothing until the GM turns its rules on, under Menu → Rules and rulings.';
    return advantage
      ? `${points(advantagePrice(advantage, levelNamed(traits, advantage.name)))}. ${advantage.about}`
      : 'not priced';
  }
  function setLevel(name: string, level: number | null): void {
    const advantage = listed(name);
    const most = advantage && !advantage.further ? advantage.prices.length : LIMITS.points;
    set(name, level ? Math.min(Math.max(most, traits[name] ?? 0), level) : null);
  }
  /** A listed one may be typed with its level. */
  function add(typed: string): void {
    const [, stem = '', level] = /^(.*) (\d+)$/.exec(typed) ?? [];
    const advantage = listed(stem);
    if (advantage && level === '0') set(advantage.name, 0);
    else if (advantage) setLevel(advantage.name, Number(level));
    else set(typed, 1);
  }
  return (
    <LevelList
      title="Advantages"
      what="an advantage"
      names={offered.map(({ name }) => name)}
      levels={traits}
      noteOn={noteOn}
      onLevel={setLevel}
      onAdd={add}
    />
  );
}

export function Skills({ sheet, change }: ListProps): JSX.Element {
  const { view } = useSession();
  const { skills, kinds } = sheet;
  const kind = useSignal<SkillKind>('IQ/A');
  const scripts = [...LANGUAGES.values()].filter((script) => script.startsWith('Writing'));
  const offered = view.plane.rulings.lorn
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
    <LevelList
      title="Skills"
      what="a skill"
      names={offered}
      levels={skills}
      noteOn={(name, level) =>
        `${kindOf(sheet, name)}, ${points(pointsFor(level, skillFloor(sheet, kindOf(sheet, name))))}. ${listedSkill(name)?.about ?? ''}`
      }
      onLevel={(name, level) => change({ skills: setting(skills, name, level) })}
      onAdd={add}
    >
      <Select label="Attribute and difficulty" options={optionsOf(SKILL_KINDS)} {...bind(kind)} />
    </LevelList>
  );
}

const TERM_LABELS = { cost: 'Cost', maintain: 'To maintain', time: 'Time', duration: 'Duration' };
const TERM_EXAMPLES = { cost: '2', maintain: 'none', time: '1 sec', duration: '1 min' };

/** What a sheet says of a spell that is not on the table's list. */
function Terms({ spell, sheet, change }: Omit<ListProps, 'spells'> & { spell: string }): JSX.Element {
  const terms = termsOf(sheet, spell);
  const isOpen = useSignal(false);
  const set = (term: keyof SpellTerms, text: string): void =>
    change({ spellTerms: { ...sheet.spellTerms, [spell]: withoutUndefined({ ...terms, [term]: text || undefined }) } });
  if (!isOpen.value) {
    return (
      <Button class="quiet" aria-label={`Cost and time of ${spell}`} run={() => (isOpen.value = true)}>
        Cost and time…
      </Button>
    );
  }
  return (
    <div class="numbers">
      {(Object.keys(TERM_LABELS) as (keyof SpellTerms)[]).map((term) => (
        <label key={term}>
          {TERM_LABELS[term]}
          <TextInput
            maxLength={LIMITS.traitNameLength}
            placeholder={TERM_EXAMPLES[term]}
            value={terms[term] ?? ''}
            onChange={(text) => set(term, text)}
          />
        </label>
      ))}
    </div>
  );
}

export function Spells({ sheet, spells, change }: ListProps): JSX.Element {
  const { view } = useSession();
  const offered = spells.filter((spell) => view.gm ?? (spell.class === 'common' || spell.class === 'ritual'));
  const set = (name: string, level: number | null): void => change({ spells: setting(sheet.spells, name, level) });
  function noteOn(name: string, level: number): string {
    const spell = spellNamed(spells, name);
    return `${points(pointsFor(level, spellFloor(sheet, spell)))}. ${spell ? describeSpell(spell) : `${capital(describeTerms(termsOf(sheet, name)))}.`}`;
  }
  return (
    <LevelList
      title={
        view.plane.rulings.lorn
          ? `Spells and rituals${view.gm ? '' : ': Rare and Arcane ones come from the GM'}`
          : 'Spells'
      }
      below={(name) => !spellNamed(spells, name) && <Terms spell={name} sheet={sheet} change={change} />}
      what="a spell"
      names={offered.map(({ name }) => name)}
      levels={sheet.spells}
      noteOn={noteOn}
      onLevel={set}
      onAdd={(name) => set(name, spellFloor(sheet, spellNamed(spells, name)))}
    />
  );
}

export function Languages({ sheet, change }: ListProps): JSX.Element {
  const { languages } = sheet;
  function noteOn(name: string, level: number): string {
    const reading = readingLevel(sheet, name);
    const means = FLUENCY.findLast((row) => row.level <= level)?.means ?? 'a few words';
    return `${name === nativeOf(sheet) ? 'native' : `${points(languagePrice(sheet, level))}, ${means}`}; ${reading === undefined ? 'cannot read it' : `reads at ${reading}`}`;
  }
  const set = (name: string, level: number | null): void =>
    change({ languages: setting(languages, name, level && Math.max(6, Math.min(14, level))) });
  return (
    <LevelList
      title="Languages"
      what="a language"
      names={[...LANGUAGES.keys()]}
      levels={languages}
      step={2}
      noteOn={noteOn}
      onLevel={set}
      onAdd={(name) => set(name, nativeOf(sheet) ? 6 : 14)}
    />
  );
}
