// A command's schema as a flat list of fields that a form can show, and the reading of what was typed in them.
import type { z } from 'zod';
import type { Tag } from '../../shared/core/fields.ts';
import { formatDuration, parseDuration } from '../../shared/core/time.ts';
import type { View } from '../../shared/protocol/view.ts';
import { SITE_NAMES } from '../../shared/rules/lorn/state.ts';
import { byName, optionsIn, optionsOf, type FormValues, type Options } from '../ui/controls.ts';
import { holderName, planName, pocketName, spellList, stormName } from '../ui/words.ts';

type Schema = z.core.JSONSchema.JSONSchema & { tag?: Tag };

export type Values = Record<string, unknown>;

export interface Field extends Schema {
  name: string;
  /** The names of the objects that it is inside. */
  parents: string[];
  isRequired: boolean;
  nullable: boolean;
  /** What may be typed in place of a number. */
  words?: unknown[];
}

/** `choices` picks among the variants of an object, such as the kinds of item. */
export function fieldsOf(schema: Schema, choices: Values, parents: string[] = [], isRequired = true): Field[] {
  const variants = (schema.oneOf ?? [schema]).map(({ properties = {}, required }) => ({
    properties: properties as Record<string, Schema>,
    required,
  }));
  const variant =
    variants.find(({ properties }) =>
      Object.entries(properties).some(([name, each]) => each.const && each.const === choices[name]),
    ) ?? variants[0];
  return Object.entries(variant?.properties ?? {}).flatMap(([name, property]) => {
    const needed = isRequired && Boolean(variant?.required?.includes(name));
    if (property.properties ?? property.oneOf) return fieldsOf(property, choices, [...parents, name], needed);
    const [first, ...others] = property.anyOf ?? [];
    return {
      ...property,
      ...first,
      ...(property.const && { enum: variants.map(({ properties }) => properties[name]?.const ?? null) }),
      name,
      parents,
      isRequired: needed,
      nullable: others.some(({ type }) => type === 'null'),
      words: others[0]?.enum,
    };
  });
}

/** Whether a form has a control for it. A point is picked on the map instead, along with its island. */
export const isTyped = ({ type, tag, name }: Field): boolean =>
  type !== 'object' && !(tag === 'island' && name === 'on');

/** Whether the GM can give a command from a form alone. */
export function hasForm(schema: Schema): boolean {
  const untyped = fieldsOf(schema, {}).filter((field) => field.isRequired && !isTyped(field));
  return untyped.length < 2 && untyped.every(({ tag }) => tag === 'point');
}

/** The things in view that a tagged field can stand for. */
const NAMED: Partial<Record<Tag, (view: View) => Options<string> | undefined>> = {
  creature: ({ creatures }) => byName(creatures),
  benched: ({ bench }) => byName(bench),
  landmark: ({ landmarks }) => byName(landmarks),
  note: ({ notes }) => optionsIn(notes, ({ title }) => title),
  encounterTable: ({ encounterTables }) => byName(encounterTables),
  pile: ({ things }) => optionsIn(things.piles, (pile) => pile.things?.[0]?.name ?? ''),
  door: ({ interiors, landmarks }) =>
    Object.entries(interiors).flatMap(([place, { doors }]) =>
      doors.map(({ id }, index) => [id, `${landmarks[place]?.name}, door ${index + 1}`] as const),
    ),
  hold: (view) => optionsIn(view.holds, (hold) => holderName(view, hold)),
  island: (view) => Object.values(view.holds).map((hold) => [hold.island, holderName(view, hold)]),
  pocket: ({ pockets, overlays }) => optionsIn({ ...pockets, ...overlays }, pocketName),
  storm: ({ storms }) => optionsIn(storms, stormName),
  plan: ({ plans }) => optionsIn(plans, planName),
  prompt: ({ prompts }) => optionsIn(prompts, ({ text }) => text),
  site: ({ lore }) => lore?.sites.map(({ id, kind }) => [id, SITE_NAMES[kind]]) ?? [],
  spell: (view) => optionsOf(spellList(view).map(({ name }) => name)),
};

/** What there is to choose from, unless it has to be typed. */
export function choicesOf(field: Field, view: View): Options<unknown> | undefined {
  const { tag, type, enum: names } = (field.items ?? field) as Schema;
  // A switch with no default may be left as it is, which a checkbox cannot say.
  if (type === 'boolean' && field.default === undefined)
    return [
      [true, 'Yes'],
      [false, 'No'],
    ];
  const options = names ? optionsOf(names) : tag && NAMED[tag]?.(view);
  return options && field.nullable ? [[null, 'None'], ...options] : options;
}

/** Seconds, or a duration such as `1h30m`. */
const secondsIn = (text: string): number => parseDuration(text) ?? Number(text);

/** What is wrong with a duration, if anything is, in words that follow its label. */
export const durationProblem = (seconds: number, least: number, most: number): string | undefined =>
  Number.isInteger(seconds) && seconds >= least && seconds <= most
    ? undefined
    : `must be a time such as 10m or 1h30m, from ${formatDuration(least)} to ${formatDuration(most)}`;

/** The same for what `readField` gave, where the table would answer in seconds, or leave out the words that it takes. */
export function problemWith(
  { tag, type, words, minimum = 0, maximum = Infinity }: Field,
  value: unknown,
): string | undefined {
  if (value === undefined || value === null || words?.includes(value)) return undefined;
  const number = Number(value);
  if (tag === 'duration') return durationProblem(number, minimum, Math.min(maximum, Number.MAX_SAFE_INTEGER));
  const isWhole = type === 'integer';
  return !words || (number >= minimum && number <= maximum && (!isWhole || Number.isInteger(number)))
    ? undefined
    : `must be ${[`a ${isWhole ? 'whole ' : ''}number from ${minimum} to ${maximum}`, ...words].join(' or ')}`;
}

export const inputName = ({ parents, name }: Field): string => [...parents, name].join('.');

/** What a form holds for a field, or undefined if that is empty. The table says what is wrong with any other text. */
export function readField(field: Field, options: Options<unknown> | undefined, form: FormValues): unknown {
  const text = form.text(inputName(field));
  if (options) {
    const chosen = options
      .map(([value]) => value)
      .filter((value) => form.list(inputName(field)).includes(String(value)));
    return field.items ? chosen : chosen[0];
  }
  if (field.type === 'boolean') return text !== '';
  if (text === '') return undefined;
  if (field.items) return text.split(/\s*[,;]\s*/).filter(Boolean);
  if (field.tag === 'duration') return secondsIn(text);
  if (field.type === 'string') return text;
  return Number.isNaN(Number(text)) ? text.toLowerCase() : Number(text);
}
