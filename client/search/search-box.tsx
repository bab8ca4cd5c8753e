// Only the box is in the first screen, so that nothing typed is lost while all that it searches is loaded.
import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import search from '~icons/lucide/search';
import { capital } from '../../shared/core/words.ts';
import { useSession } from '../session/context.ts';
import type { Dialog } from '../session/session.ts';
import { Icon } from '../ui/controls.ts';
import { NotLoaded } from '../ui/lazy.tsx';
import type { Finder, Result } from './result.ts';

const LONGEST_TEXT = 100;

function Row({ result: { picture, title, detail, refusal, key, kind } }: { result: Result }): JSX.Element {
  return (
    <>
      <span class="picture">{typeof picture === 'string' ? <Icon of={picture} /> : picture}</span>
      <span class="grow">
        <strong>{title}</strong> <small>{refusal ?? detail}</small>
      </span>{' '}
      {key && <kbd>{capital(key)}</kbd>} <small>{kind}</small>
    </>
  );
}

/** Undefined until it has been loaded, and null if it cannot be. */
function useFinder(): Finder | null | undefined {
  const session = useSession();
  const finder = useSignal<Finder | null | undefined>(undefined);
  useEffect(() => {
    import('./finder.ts')
      .then(({ finderFor }) => finderFor(session))
      .then(
        (find) => (finder.value = find),
        () => (finder.value = null),
      );
  }, []);
  return finder.value;
}

function SearchBox(): JSX.Element {
  const session = useSession();
  const find = useFinder();
  const text = useSignal('');
  const active = useSignal(0);
  /** Enter was pressed before there was anything to choose from. */
  const hurried = useRef(false);
  const list = useRef<HTMLUListElement>(null);
  const results = useMemo(() => find?.(text.value) ?? [], [find, text.value]);

  function choose(result: Result | undefined): void {
    if (!result || result.refusal) return;
    session.closeDialog();
    // By then the focus is back where it was, for whatever this opens to return it to.
    setTimeout(() => result.run());
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing || (!step && event.key !== 'Enter')) return;
    event.preventDefault();
    if (step) active.value = (active.value + step + results.length) % results.length || 0;
    else if (find) choose(find(text.value)[active.value]);
    else hurried.current = true;
    list.current?.children[active.value]?.scrollIntoView({ block: 'nearest' });
  }

  function onInput(typed: string): void {
    text.value = typed;
    active.value = 0;
    hurried.current = false;
    list.current?.scrollTo(0, 0);
  }

  useEffect(() => {
    if (hurried.current) choose(results[0]);
  }, [find]);

  const count = `${results.length} ${results.length === 1 ? 'result' : 'results'}`;
  return (
    <div class="search">
      <div class="row">
        <Icon of={search} />
        <input
          class="grow"
          role="combobox"
          aria-label="Search"
          aria-autocomplete="list"
          aria-controls="results"
          aria-expanded={results.length > 0}
          aria-activedescendant={results.length > 0 ? `result-${active.value}` : undefined}
          placeholder="An action, creature, place, skill or rule"
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          enterkeyhint="go"
          maxLength={LONGEST_TEXT}
          onInput={({ currentTarget }) => onInput(currentTarget.value)}
          onKeyDown={onKeyDown}
        />
      </div>
      <ul ref={list} id="results" role="listbox" aria-label="Results" tabIndex={-1} hidden={results.length === 0}>
        {results.map((result, index) => (
          <li
            key={index}
            id={`result-${index}`}
            role="option"
            aria-selected={index === active.value}
            aria-disabled={result.refusal !== undefined}
            onMouseDown={(event) => event.preventDefault()}
            onMouseMove={() => (active.value = index)}
            onClick={() => choose(result)}
          >
            <Row result={result} />
          </li>
        ))}
      </ul>
      <p role="status" class={results.length > 0 ? 'unseen' : 'faint'}>
        {find === undefined && 'Loading…'}
        {find === null && <NotLoaded />}
        {find && (results.length > 0 ? count : `Nothing here is called “${text.value.trim()}”.`)}
      </p>
      <p class="faint tips" aria-hidden="true">
        <span>
          <kbd>↑</kbd> <kbd>↓</kbd> choose
        </span>
        <span>
          <kbd>Enter</kbd> go
        </span>
        {session.view.self && <span>“DX -2” rolls with a modifier</span>}
      </p>
    </div>
  );
}

export const SEARCH_DIALOG: Dialog = { title: 'Search', icon: search, aboutPlayed: true, Content: SearchBox };
