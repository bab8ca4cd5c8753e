import type { JSX } from 'preact';
import { AsyncButton } from '../ui/buttons.tsx';

interface ChoiceProps<T> {
  question: string;
  answers: [label: string, T][];
  onAnswer: (answer: T) => void;
}

/** A question that comes before any table. */
export function ChoicePage<T>({ question, answers, onAnswer }: ChoiceProps<T>): JSX.Element {
  return (
    <main class="sheet-page">
      <h1>Limbo</h1>
      <p role="alert">{question}</p>
      <div class="row wrap">
        {answers.map(([label, answer], index) => (
          <AsyncButton key={label} class={index === 0 ? 'primary' : undefined} run={() => onAnswer(answer)}>
            {label}
          </AsyncButton>
        ))}
      </div>
    </main>
  );
}
