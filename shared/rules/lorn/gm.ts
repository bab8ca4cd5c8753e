// The GM's hand on Lorn's lists, tables and items.
import { removeWhere } from '../../core/collections.ts';
import { flag, name, oneOf, readWith, tagged, wholeNumber } from '../../core/fields.ts';
import { LIMITS } from '../../core/limits.ts';
import { gmCommand, gmCreatureCommand } from '../../gurps/command.ts';
import type { RuleQueries } from '../../gurps/context.ts';
import { announce, line, recordFor } from '../../gurps/record.ts';
import { refuse } from '../../gurps/refusal.ts';
import { foldName } from '../../gurps/sheet/traits.ts';
import { endSpells, refreshStatModifiers } from './active-spells.ts';
import { parseBands, TABLE_NAMES, type Band } from './bands.ts';
import { faultIn, spellFields, spellNamed } from './spells.ts';
import {
  checkLornOn,
  ensureMage,
  itemFields,
  mageOf,
  spellsOf,
  type Item,
  type LornContext,
  type LornWorld,
} from './state.ts';

const listSpell = gmCommand({
  about: 'Adds a spell to the table’s list, or replaces the one of that name.',
  fields: { spell: spellFields, changing: flag.describe('so that replacing a spell is not asked about') },
  costs({ world }: RuleQueries<LornWorld>, { spell, changing }) {
    const old = !changing && spellNamed(spellsOf(world.lorn), spell.name);
    return old
      ? [{ id: `spell/${old.name}`, text: `The list has a spell called ${old.name}, which this would replace.` }]
      : [];
  },
  check(world: LornWorld, { spell }) {
    const spells = spellsOf(world.lorn);
    const fault =
      faultIn(spell) ??
      (spells.length >= LIMITS.spells && !spellNamed(spells, spell.name)
        ? `The list has room for ${LIMITS.spells} spells.`
        : undefined);
    return fault === undefined ? undefined : refuse(fault);
  },
  run(context, { spell }) {
    const spells = spellsOf(context.world.lorn);
    const old = spellNamed(spells, spell.name);
    context.world.lorn.spells = old ? spells.map((each) => (each === old ? spell : each)) : [...spells, spell];
    announce(context, 'M6', `The GM ${old ? 'changes' : 'adds'} the spell ${spell.name}.`);
  },
});

const unlistSpell = gmCommand({
  about: 'Takes a spell off the table’s list.',
  fields: { spell: tagged('spell', name) },
  check: (world: LornWorld, { spell }) =>
    spellNamed(spellsOf(world.lorn), spell) ? undefined : refuse('That spell is not on the list.'),
  run(context, { spell }) {
    const spells = spellsOf(context.world.lorn);
    context.world.lorn.spells = spells.filter((each) => each !== spellNamed(spells, spell));
    announce(context, 'M6', `The GM takes ${spell} off the list of spells.`);
  },
});

const magicTable = gmCommand({
  about: 'Replaces the table of Calamities or of critical failures.',
  fields: {
    table: oneOf(TABLE_NAMES),
    rows: readWith<Band[]>(parseBands, '10 | Sparks fly | tire 1 | 1m'),
  },
  run(context: LornContext, { table, rows }) {
    context.world.lorn.tables[table] = rows;
    announce(
      context,
      'M6',
      `The GM changes the table of ${table === 'calamity' ? 'Calamities' : 'critical failures'}.`,
    );
  },
});

const sameName =
  (wanted: string) =>
  (item: Item): boolean =>
    foldName(item.name) === foldName(wanted);

const give = gmCreatureCommand({
  about: 'Gives a creature an item, in place of any of the same name.',
  plan: ({ who, item }) => `give ${item} to ${who}`,
  fields: { item: itemFields },
  check(world: LornWorld, { item }, owner) {
    const spells = spellsOf(world.lorn);
    const stray =
      item.kind === 'talisman' &&
      item.helps.find(
        (each) => !spellNamed(spells, each) && !spells.some(({ college }) => foldName(college) === foldName(each)),
      );
    if (stray)
      return { reason: `"${stray}" is neither a spell nor a college on this table’s list.`, field: { path: 'helps' } };
    return mageOf(world, owner).items.filter((each) => !sameName(item.name)(each)).length >= LIMITS.items
      ? refuse(`A creature has room for ${LIMITS.items} items.`)
      : checkLornOn(world);
  },
  costs: ({ world }, { item }, owner) =>
    mageOf(world, owner)
      .items.filter(sameName(item.name))
      .map(({ name: old }) => ({
        id: `item/${old}`,
        text: `${owner.sheet.name} has an item called ${old}, which this would replace.`,
      })),
  run(context, { item }, owner) {
    const { items } = ensureMage(context.world, owner);
    const [old] = removeWhere(items, sameName(item.name));
    items.push(item);
    refreshStatModifiers(context.world, owner);
    recordFor(owner)(context, 'M10', line`${owner} is given ${item.name}${old ? ', in place of the old one' : ''}.`);
  },
});

const takeItem = gmCreatureCommand({
  about: 'Takes an item from a creature.',
  plan: ({ who, item }) => `take ${item} from ${who}`,
  fields: { item: tagged('item', name) },
  check: (world: LornWorld, { item }, owner) =>
    mageOf(world, owner).items.some(sameName(item)) ? undefined : refuse(`${owner.sheet.name} has no such item.`),
  run(context, { item }, owner) {
    removeWhere(ensureMage(context.world, owner).items, sameName(item));
    refreshStatModifiers(context.world, owner);
    recordFor(owner)(context, 'M10', line`${owner} no longer has ${item}.`);
  },
});

const setTally = gmCreatureCommand({
  about: 'Sets a mage’s tally.',
  plan: ({ who, tally }) => `set the tally of ${who} to ${tally}`,
  fields: { tally: wholeNumber(0, LIMITS.points) },
  run(context: LornContext, { tally }, mage) {
    ensureMage(context.world, mage).tally = tally;
    recordFor(mage)(context, 'GM', line`The tally of ${mage} is set to ${tally}.`);
  },
});

const dispel = gmCreatureCommand({
  about: 'Ends every spell on a creature.',
  purpose: () => 'magic',
  plan: ({ who }) => `dispel the magic on ${who}`,
  run: (context: LornContext, _, { id }) => endSpells(context, 'GM', ({ subject }) => subject === id),
});

export const lornGmCommands = { listSpell, unlistSpell, magicTable, give, takeItem, setTally, dispel };
