import { useSignal } from '@preact/signals';
import { add, headingVector, scale, type Point } from '../../shared/space/vector.ts';
import { useSession } from '../session/context.ts';
import type { FormValues } from '../ui/form.tsx';
import { bind, HEADINGS, Select } from '../ui/inputs.tsx';

/** A place may be too far off to tap, so it can also be given by its bearing from the middle of the map. */
export function useBearing() {
  const { map } = useSession();
  const heading = useSignal(0);
  return {
    spot(this: void, form: FormValues): Point | undefined {
      const awayYd = form.number('away');
      return awayYd ? add(map.camera.centre, scale(headingVector(form.number('toward') ?? 0), awayYd)) : undefined;
    },
    fields: {
      away: (
        <label>
          Yards away
          <input name="away" type="number" min={0} placeholder="Or tap the map" />
        </label>
      ),
      toward: (
        <label>
          Toward
          <Select name="toward" options={HEADINGS} {...bind(heading)} />
        </label>
      ),
    },
  };
}
