export { RaceActions } from './actions.tsx';
export { RaceBar } from './bar.tsx';
export { RaceEnding } from './ending.tsx';
export { RaceHints } from './hints.tsx';
