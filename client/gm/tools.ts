// What lazy.ts loads.
export { Camp, SkipToMorning } from './camp.tsx';
export { ClockControls } from './clock-controls.tsx';
export { Creatures } from './creatures.tsx';
export { Inject } from './inject.tsx';
export { Inspector } from './inspector.tsx';
export { Timeline } from './timeline.tsx';
export { DealDamage } from './deal-damage.tsx';
export { AddThing } from './add-thing.tsx';
export { EncounterBanner } from './prepare/encounters.tsx';
export { Note } from './prepare/note.tsx';
export { openFile } from './prepare/open-file.tsx';
export { Prepare } from './prepare/prepare.tsx';
export { AskForRoll, RollCallBanner } from './roll-call.tsx';
export { DoorKey } from './prepare/building.tsx';
