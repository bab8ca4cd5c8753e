// What is wrong with something typed, said beside its field. The message is put into the page by hand, so that any input
// in any component has one, whether the browser, the page or the table finds the fault.
import type { Refusal } from '../../shared/gurps/refusal.ts';

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

const MESSAGE_ID = 'mistake';
const MOST_QUOTED = 30;
const CONTROLS = ':is(input, select, textarea)';
const TYPED = 'input:not([type=checkbox], [type=file]), textarea';

/** Its label, without any unit or hint that follows a comma. */
function labelOf(control: Control): string {
  const words = [...(control.labels?.[0]?.childNodes ?? [])].filter((node) => !node.contains(control));
  const label = control.getAttribute('aria-label') ?? words.map(({ textContent }) => textContent).join('');
  return label.replace(/, .*/s, '').trim() || 'This';
}

/** A `problem` is a sentence, or the rest of one that starts with the field, such as `must be a number`. */
function worded(control: Control, problem: string): string {
  const label = labelOf(control);
  if (problem.endsWith('.')) return control instanceof HTMLTextAreaElement ? problem : `${label}: ${problem}`;
  if (control instanceof HTMLSelectElement) return `${label} ${control.value ? problem : 'must be chosen'}.`;
  const typed = control.value.trim();
  if (!typed) return `${label} ${/^must be an? /.test(problem) ? problem : 'must be filled in'}.`;
  const quoted = `“${typed.length > MOST_QUOTED ? `${typed.slice(0, MOST_QUOTED)}…` : typed}”`;
  return problem.startsWith('must ') ? `${label} ${problem}, not ${quoted}.` : `${label} ${quoted} ${problem}.`;
}

/** Which numbers a number input takes. */
function numbersFor({ min, max, step }: HTMLInputElement): string {
  const range = min && max ? ` from ${min} to ${max}` : min ? ` of at least ${min}` : max && ` of at most ${max}`;
  if (step === '' || step === '1') return `a whole number${range}`;
  return `a number${range}${step === 'any' ? '' : ` in steps of ${step}`}`;
}

function problemOf(control: Control): string {
  if (control.validity.customError) return control.validationMessage;
  if (control instanceof HTMLInputElement && control.type === 'number') return `must be ${numbersFor(control)}`;
  return control.validity.tooLong ? 'is too long' : 'will not do';
}

/** The last of the things on a field's line. A message goes after that, so as to move none of them. */
function endOfLine(control: Element): Element {
  let last = control.closest('label') ?? control;
  const { bottom } = last.getBoundingClientRect();
  for (let next = last.nextElementSibling; next && next.getBoundingClientRect().top < bottom;) {
    last = next;
    next = next.nextElementSibling;
  }
  return last;
}

/** There is one message at a time, and this takes it away. */
let clear: (() => void) | undefined;

/** It stays until its form is next used. With `isAtFault`, the control is marked, and is the one to type in next. */
function show(control: Control | HTMLButtonElement, text: string, isAtFault: boolean): void {
  clear?.();
  control.closest('details')?.setAttribute('open', '');
  const message = Object.assign(document.createElement('p'), { id: MESSAGE_ID, role: 'alert', textContent: text });
  endOfLine(control).after(message);

  const { form, ariaInvalid } = control;
  const listening = new AbortController();
  const watcher = new MutationObserver(() => control.isConnected || clear?.());
  clear = () => {
    clear = undefined;
    listening.abort();
    watcher.disconnect();
    message.remove();
    control.ariaInvalid = ariaInvalid;
    control.removeAttribute('aria-describedby');
  };
  const early = { capture: true, signal: listening.signal };
  watcher.observe(message.parentNode ?? message, { childList: true, subtree: true });
  for (const type of ['input', 'submit', 'reset']) (form ?? control).addEventListener(type, clear, early);
  form?.addEventListener('click', ({ target }) => target instanceof HTMLButtonElement && clear?.(), early);

  if (isAtFault) {
    control.ariaInvalid = 'true';
    control.setAttribute('aria-describedby', MESSAGE_ID);
  }
  // A field with no form is checked as it is left, and must not hold on to the focus.
  if (!form) return;
  if (isAtFault) control.focus({ preventScroll: true });
  for (const each of [control, message]) each.scrollIntoView({ block: 'nearest' });
}

/** Takes the place of the browser's own bubbles, which name no field and soon vanish. */
export function explainInvalidFields(): void {
  addEventListener(
    'invalid',
    (event) => {
      event.preventDefault();
      const control = event.target as Control;
      const first = control.form?.querySelector(`${CONTROLS}:invalid`) ?? control;
      if (control === first) show(control, worded(control, problemOf(control)), true);
    },
    { capture: true },
  );
}

/**
 * Shows a refusal by the control that is named after its field, or by the form's only one, or else by its button. False
 * if the form is no longer on the screen.
 */
export function showRefusal(form: HTMLFormElement, { reason, field }: Pick<Refusal, 'reason' | 'field'>): boolean {
  if (form.getClientRects().length === 0) return false;
  const controls = [...form.querySelectorAll<Control>(CONTROLS)];
  const typed = controls.filter((each) => each.matches(TYPED));
  const only = typed.length === 1 ? typed[0] : undefined;
  const atFault =
    field &&
    (controls.find(({ name }) => name === field.path) ??
      controls.find(({ name }) => name.endsWith(`.${field.path}`)) ??
      only);
  const beside = atFault ?? form.querySelector<HTMLButtonElement>('[type=submit]');
  if (beside) show(beside, atFault ? worded(atFault, field.problem ?? reason) : reason, atFault !== undefined);
  return beside !== null;
}
