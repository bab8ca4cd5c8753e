import { signal } from '@preact/signals';

const phone = matchMedia('(max-width: 760px), (max-height: 520px)');

/** Whether there is no room for a sidebar, so that the panels are a sheet that is raised and lowered. */
export const isCompact = signal(phone.matches);

phone.addEventListener('change', ({ matches }) => (isCompact.value = matches));
