import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { formatDuration } from '../../shared/core/time.ts';
import { LIMITS } from '../../shared/protocol/limits.ts';
import { SUBSTANCES } from '../../shared/rules/limbo/substances.ts';
import type { PocketTool } from '../session.ts';
import { capital, timeUntil, yards } from '../words.ts';
import { Check, SubstanceChoice, Swatch, type TableProps } from './parts.tsx';

const DURATIONS = [5, 10, 30, 60, 300, 1200, 3600];

function Dropped({ session, screen }: TableProps): JSX.Element | null {
  const pockets = [...Object.entries(screen.pockets), ...Object.entries(screen.overlays)];
  if (pockets.length === 0) return null;
  return (
    <fieldset>
      <legend>Your pockets</legend>
      {pockets.map(([pocket, { substance, disc, untilTick }]) => (
        <div key={pocket} class="row">
          <Swatch of={substance} />
          <span class="grow">
            {capital(substance)}, {yards(disc.radiusYd)}
            {untilTick ? `, ${timeUntil(untilTick, session.connection.tick.value)} left` : ''}
          </span>
          <button type="button" onClick={() => void session.send({ do: 'clearPocket', pocket })}>
            Clear
          </button>
        </div>
      ))}
    </fieldset>
  );
}

export function Inject({ session, screen }: TableProps): JSX.Element {
  const idle = useSignal<PocketTool>({
    kind: 'pocket',
    substance: 'fire',
    radius: 10,
    seconds: undefined,
    over: true,
    place: null,
  });
  const active = session.tool.value.kind === 'pocket' ? session.tool.value : null;
  const tool = active ?? idle.value;
  function change(fields: Partial<PocketTool>): void {
    idle.value = { ...tool, ...fields, place: null };
    if (active || fields.substance) session.tool.value = { ...tool, ...fields };
  }
  return (
    <>
      <SubstanceChoice
        label="Pick a substance, then tap the map"
        options={SUBSTANCES}
        chosen={active?.substance}
        onChoose={(substance) => change({ substance })}
      />
      <div class="row">
        <label>
          Radius, yd
          <input
            type="number"
            min={0.5}
            step="any"
            max={LIMITS.pocketRadiusYd}
            defaultValue={tool.radius}
            onInput={({ currentTarget: { valueAsNumber } }) => valueAsNumber > 0 && change({ radius: valueAsNumber })}
          />
        </label>
        <label class="grow">
          Lasts
          <select
            value={tool.seconds ?? ''}
            onChange={({ currentTarget }) => change({ seconds: Number(currentTarget.value) || undefined })}
          >
            <option value="">Until cleared</option>
            {DURATIONS.map((seconds) => (
              <option key={seconds} value={seconds}>
                {formatDuration(seconds)}
              </option>
            ))}
          </select>
        </label>
      </div>
      <Check checked={tool.over} onChange={(over) => change({ over })}>
        On an island, replace its terrain and ride with it
      </Check>
      <Dropped session={session} screen={screen} />
      <fieldset>
        <legend>The whole table</legend>
        <Check
          checked={screen.plane.rulings.fallenReturn}
          onChange={(fallenReturn) => void session.send({ do: 'rulings', fallenReturn })}
        >
          Fallen players return whole at the haven
          {!screen.plane.haven && (
            <span class="warning"> (there is none yet: pick a holder under Creatures, and tick “The haven”)</span>
          )}
        </Check>
        <button type="button" onClick={() => void session.send({ do: 'night' })}>
          Give everyone a night’s recovery
        </button>
      </fieldset>
    </>
  );
}
