import type { Signal } from '@preact/signals';
import type { JSX } from 'preact';
import { capital } from '../../shared/core/words.ts';
import { SIDES } from '../../shared/gurps/token.ts';
import { useSession } from '../session/context.ts';
import type { Session } from '../session/session.ts';
import { bind, optionsOf, Select } from '../ui/inputs.tsx';

/** The side of the next creature that the GM brings in from a sheet. */
export const chosenSide = ({ choices }: Session): Signal<(typeof SIDES)[number]> => choices.remembered('side', 'foe');

export const SideChoice = (): JSX.Element => (
  <Select label="Side" options={optionsOf(SIDES, capital)} {...bind(chosenSide(useSession()))} />
);
