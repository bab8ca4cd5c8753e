// The GM's plain forms, made from what a command says of its fields.
import { useSignal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { formatDuration } from '../../shared/core/time.ts';
import type { GameCommand } from '../../shared/game/game.ts';
import type { Point } from '../../shared/space/vector.ts';
import type { AnyCommand } from '../../shared/table/commands.ts';
import { startPlacing, type Placing } from '../map/tools/place.tsx';
import { commandName } from '../session/commands.ts';
import { useSession } from '../session/context.ts';
import { keyWords } from '../session/refusals.ts';
import { Form, FormCheck, type FormValues, type Options } from '../ui/controls.ts';
import {
  choicesOf,
  fieldsOf,
  inputName,
  isTyped,
  problemWith,
  readField,
  type Field,
  type Values,
} from './command-fields.ts';
import { DESCRIPTIONS } from './effects.ts';

/** Longer than any line, so it may be a table of several. */
const LONG_TEXT = 1000;

interface InputProps {
  field: Field;
  label: string;
  options: Options<unknown> | undefined;
  initial: unknown;
  /** What it stands for if it is left empty. */
  usual: unknown;
}

function FieldInput({ field, label, options, initial, usual }: InputProps): JSX.Element {
  const { type, items, maxLength = 0, words } = field;
  const name = inputName(field);
  const isDuration = field.tag === 'duration';
  const textOf = (value: unknown): string =>
    isDuration && typeof value === 'number' ? formatDuration(value) : [value].flat().join(', ');
  const common = { name, required: field.isRequired && usual === undefined };
  const typed = { ...common, defaultValue: textOf(initial), placeholder: textOf(usual) };

  function control(): JSX.Element {
    const chosen = initial ?? usual;
    if (options) {
      return (
        <select {...common}>
          {!options.some(([value]) => value === chosen) && <option />}
          {options.map(([value, text]) => (
            <option key={value} value={String(value)} selected={value === chosen}>
              {text}
            </option>
          ))}
        </select>
      );
    }
    if (maxLength > LONG_TEXT && !initial) return <textarea {...typed} />;
    if (type === 'string' || isDuration || items || words) return <input {...typed} maxLength={field.maxLength} />;
    return (
      <input {...typed} type="number" min={field.minimum} max={field.maximum} step={type === 'integer' ? 1 : 'any'} />
    );
  }

  if (items && options) {
    return (
      <fieldset class="row wrap wide">
        <legend>{label}</legend>
        {options.map(([value, text]) => (
          <FormCheck key={value} name={name} value={String(value)}>
            {text}
          </FormCheck>
        ))}
      </fieldset>
    );
  }
  if (type === 'boolean' && !options)
    return (
      <FormCheck name={name} defaultChecked={Boolean(initial ?? usual)}>
        {label}
      </FormCheck>
    );
  return (
    <label>
      <span>{label}</span>
      {control()}
    </label>
  );
}

function labelOf({ name, description, words = [] }: Field): string {
  return [[keyWords(name), description].filter(Boolean).join(', '), ...words].join(', or ');
}

interface Props {
  verb: GameCommand['do'];
  /** The fields to ask for, in order, each with its label or with something to show instead. Without this, all. */
  fields?: Record<string, string | JSX.Element | false>;
  /** The values of fields that are not asked for, or are left empty. */
  given?: Values;
  /** What the form holds at first. */
  initial?: Values;
  /** A few to choose from, in place of whatever a field allows. */
  options?: Record<string, Options<unknown>>;
  /** What the map shows while the command's point is being picked. */
  placing?: (form: FormValues) => Partial<Placing>;
  /** The point, if the form itself can tell it. Once the command is done, the form is then emptied. */
  spot?: (form: FormValues) => Point | undefined;
  /** In a `row`, the labels are for screen readers only. */
  layout?: 'fields' | 'row';
  /** The words on its button. */
  submit: string;
  /** Any other buttons. */
  children?: ComponentChildren;
}

/** A form for one of the GM's commands. If that takes a point, submitting it puts the place tool in hand. */
export function CommandForm({
  verb,
  fields: labels,
  given,
  initial,
  options,
  placing,
  spot,
  layout = 'fields',
  submit,
  children,
}: Props): JSX.Element | null {
  const session = useSession();
  const choices = useSignal<Values>({});
  const startedTool = useRef<unknown>(null);

  const description = DESCRIPTIONS[verb];
  if (!description) return null;
  const fields = fieldsOf(description.schema, { ...given, ...choices.value });
  const point = fields.find(({ tag }) => tag === 'point');
  const optionsFor = (field: Field): Options<unknown> | undefined =>
    options?.[field.name] ?? choicesOf(field, session.view);
  const isAsked = (field: Field): boolean => (labels ? typeof labels[field.name] === 'string' : isTyped(field));

  function commandFrom(form: FormValues): AnyCommand {
    const command: Values = { do: verb };
    for (const field of fields) {
      const typed = isAsked(field) ? readField(field, optionsFor(field), form) : undefined;
      const value = typed === undefined ? given?.[field.name] : typed;
      if (value !== undefined)
        field.parents.reduce((outer, name) => (outer[name] ??= {}) as Values, command)[field.name] = value;
    }
    return command as AnyCommand;
  }

  async function send(form: FormValues, element: HTMLFormElement): Promise<void> {
    for (const field of fields.filter(isAsked)) {
      const problem = problemWith(field, readField(field, optionsFor(field), form));
      if (problem) return form.reject(inputName(field), problem);
    }
    const command = commandFrom(form);
    const at = spot?.(form);
    if (!point || !(point.isRequired || form.text(point.name))) {
      await session.send(command);
    } else if (at) {
      if ((await session.send({ ...command, [point.name]: at })).ok && form.areUnchanged()) element.reset();
    } else {
      const ridesIslands = fields.some(({ name }) => name === 'on');
      startPlacing(session, {
        what: commandName(command),
        radius: form.number('radius'),
        command: ({ at: inFrame, on }, onPlane) => ({
          ...command,
          ...(ridesIslands ? { [point.name]: inFrame, on } : { [point.name]: onPlane }),
        }),
        ...placing?.(form),
      });
      startedTool.current = session.tool.value;
    }
  }

  const input = (field: Field, label = labelOf(field)): JSX.Element => (
    <FieldInput
      key={[inputName(field), label, initial?.[field.name]].join()}
      field={field}
      label={label}
      options={optionsFor(field)}
      initial={initial?.[field.name] ?? field.const}
      usual={given?.[field.name] ?? field.default}
    />
  );

  return (
    <Form
      class={`${layout} command`}
      onSubmit={send}
      // The tool holds what the form said when it was submitted.
      onInput={() => session.tool.value === startedTool.current && session.putToolAway()}
      onChange={({ target }) => {
        if (target instanceof HTMLSelectElement)
          choices.value = { ...choices.value, [target.name.split('.').at(-1) ?? '']: target.value };
      }}
    >
      {labels
        ? Object.entries(labels).map(([name, label]) =>
            typeof label === 'string'
              ? fields.filter((field) => field.name === name).map((field) => input(field, label))
              : label,
          )
        : fields.filter(isTyped).map((field) => input(field))}
      {!labels && point && !point.isRequired && <FormCheck name={point.name}>At a spot on the map</FormCheck>}
      <button type="submit" class={labels && !point?.isRequired ? '' : 'primary'}>
        {submit}
      </button>
      {children}
    </Form>
  );
}
