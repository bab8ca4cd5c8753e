import type { JSX } from 'preact';
import on from '~icons/lucide/volume-2';
import off from '~icons/lucide/volume-x';
import { Button } from '../ui/controls.ts';
import { soundIsOn, toggleSound } from './speaker.ts';

export function SoundSwitch(): JSX.Element {
  const isOn = soundIsOn.value;
  return (
    <Button role="switch" aria-checked={isOn} icon={isOn ? on : off} run={toggleSound}>
      Sound
      <span class="faint" aria-hidden="true">
        {isOn ? 'on' : 'off'}
      </span>
    </Button>
  );
}
