// What lazy.ts loads.
export { Camp, SkipToMorning } from './camp.tsx';
export { ClockControls } from './clock-controls.tsx';
export { Creatures } from './creatures.tsx';
export { Inject } from './inject.tsx';
export { Inspector } from './inspector.tsx';
export { Timeline } from './timeline.tsx';
export { DealDamage } from './deal-damage.tsx';
