// A GCS sheet's body: its locations, and the DR on each.
import { isSame, must } from '../../core/collections.ts';
import { LIMITS } from '../../core/limits.ts';
import { listOf } from '../../core/words.ts';
import { HUMANOID, mainLocation, partOf, RANDOM, type HitLocation } from '../../gurps/body/locations.ts';
import { armourTypeNamed, usualDrAt, type Armour } from '../../gurps/sheet/armour.ts';
import { plainName } from '../../gurps/sheet/traits.ts';
import type { BodyLocation, SheetFile } from './file.ts';

const nameOf = (text: string | null | undefined): string =>
  plainName(text ?? '')
    .toLowerCase()
    .slice(0, LIMITS.nameLength - 3)
    .trim();

function rollsOf({ calc }: BodyLocation): HitLocation['rolls'] {
  const [, least, most = least] = /^(\d+)(?:-(\d+))?$/.exec(calc?.roll_range ?? '') ?? [];
  const rolls: [number, number] = [Math.max(3, Number(least)), Math.min(18, Number(most))];
  return rolls[0] <= rolls[1] ? rolls : null;
}

/** With names that differ. */
function locationsOf(rows: BodyLocation[], isRolledOn3d: boolean): HitLocation[] {
  const taken = new Set([RANDOM, '__proto__']);
  return rows.map((row) => {
    const id = nameOf(row.id).replace('__proto__', '') || 'part';
    const stem = nameOf(row.table_name).replace(/^eyes$/, 'eye') || id;
    let name = stem;
    for (let count = 2; taken.has(name); count++) name = `${stem} ${count}`;
    taken.add(name);
    const penalty = Math.max(-LIMITS.modifier, Math.min(LIMITS.modifier, Math.round(row.hit_penalty ?? 0)));
    return { name, id, penalty, rolls: isRolledOn3d ? rollsOf(row) : null };
  });
}

/** What the game can make of one location's DR. */
function armourOf({ calc }: BodyLocation) {
  const { all, ...others } = calc?.dr ?? {};
  const differences = Object.entries(others).flatMap(([word, difference]) =>
    difference ? { word: plainName(word), type: armourTypeNamed(word), difference } : [],
  );
  const against: Armour['drAgainst'] = {};
  for (const { type, difference } of differences) if (type) against[type] = (against[type] ?? 0) + difference;
  return { dr: Math.max(0, all ?? 0), against, unknown: differences.flatMap(({ word, type }) => (type ? [] : word)) };
}

/** A file that has only the DR of a human's locations, and not their penalties and rolls, has a human's body. */
const isHuman = (rows: BodyLocation[]): boolean =>
  rows.some(({ id }) => id === 'torso') &&
  rows.every(
    ({ id, hit_penalty, calc }) => HUMANOID.some((each) => each.id === id) && !hit_penalty && !calc?.roll_range,
  );

export function readBody({ settings }: SheetFile) {
  const { roll, locations: all } = settings?.body_type ?? settings?.hit_locations ?? {};
  const rows = (all ?? []).slice(0, LIMITS.locations);
  const isRolledOn3d = /^3d6?$/.test(roll?.trim() ?? '3d');
  const locations = locationsOf(rows, isRolledOn3d);
  const parts = rows.map((row, index) => ({ ...armourOf(row), location: must(locations[index], 'a location') }));
  const torso = parts.find(({ location }) => location.id === 'torso');
  const { dr = 0, against: drAgainst = {} } = torso ?? {};
  const body = rows.length === 0 || isHuman(rows) || isSame(locations, HUMANOID) ? null : locations;

  const odd = locations.filter((each) => !partOf(each)).map(({ name }) => name);
  const leftOut = [
    ...new Set(parts.flatMap(({ unknown }) => unknown.map((word) => `the different DR against ${word}`))),
    ...rows.flatMap(({ sub_table }, index) => (sub_table ? `the locations within the ${locations[index]?.name}` : [])),
    ...((all?.length ?? 0) > rows.length ? [`the locations after the first ${LIMITS.locations}`] : []),
  ];
  const main = mainLocation({ body }).name;
  const notes = [
    rows.length === 0 && 'It has no body, so it is given a human’s, with DR 0.',
    rows.length > 0 && !torso && `It has no torso, so plain attacks and substances meet its ${main}.`,
    !isRolledOn3d && `Its locations are not rolled on 3d, so a random blow hits its ${main}.`,
    odd.length > 0 && `The game has no rules for its ${listOf(odd)}, and wounds there as on a torso.`,
  ];
  return {
    /** Null with no torso. */
    dr: torso ? dr : null,
    /** Of every location, by its kind. Where two of a kind differ, the second is under its name. */
    drOfEach: Object.fromEntries(
      parts.flatMap(({ location: { id, name }, dr: own }) => {
        const first = parts.find(({ location }) => location.id === id);
        return first?.location.name === name ? [[id, own]] : first?.dr === own ? [] : [[name, own]];
      }),
    ),
    /** As a sheet has them, with only what is not the usual. */
    fields: {
      body,
      drAgainst,
      drAt: Object.fromEntries(
        parts.filter((each) => each.dr !== usualDrAt(dr, each.location)).map((each) => [each.location.name, each.dr]),
      ),
      drAgainstAt: Object.fromEntries(
        parts.filter(({ against }) => !isSame(against, drAgainst)).map((each) => [each.location.name, each.against]),
      ),
    },
    leftOut,
    notes: notes.filter((note) => note !== false),
  };
}
