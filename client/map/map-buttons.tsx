import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import type { TableProps } from '../session/session.ts';
import { toggleTool, TOOL_BUTTONS } from './toolbar.ts';

export function MapButtons({ session, screen }: TableProps): JSX.Element {
  const { camera, grid } = session.map;
  const open = useSignal(false);
  function toggleGrid(): void {
    grid.value = !grid.value;
    if (grid.value) camera.glideBy(Math.max(1, 16 / camera.pxPerYd.value));
  }
  return (
    <div class="map-buttons">
      <div class="map-tools" data-open={open.value} onClick={() => (open.value = false)}>
        {TOOL_BUTTONS.map(
          (button) =>
            (button.isFor?.(screen) ?? true) && (
              <button
                key={button.label}
                type="button"
                aria-pressed={session.tool.value instanceof button.Tool}
                onClick={() => toggleTool(session, button)}
              >
                {button.label}
              </button>
            ),
        )}
        <button type="button" aria-pressed={grid.value} onClick={toggleGrid}>
          Hexes
        </button>
      </div>
      <div>
        {!camera.following.value && (
          <button
            type="button"
            class="primary"
            aria-label="Back to the token"
            onClick={() => (camera.following.value = true)}
          >
            Back
          </button>
        )}
        <button type="button" class="more" aria-expanded={open.value} onClick={() => (open.value = !open.value)}>
          Tools
        </button>
        <button type="button" aria-label="Fit the hold" onClick={() => session.map.fit()}>
          Fit
        </button>
        <button type="button" class="sign" data-repeats aria-label="Zoom in" onClick={() => camera.glideBy(1.5)}>
          +
        </button>
        <button type="button" class="sign" data-repeats aria-label="Zoom out" onClick={() => camera.glideBy(1 / 1.5)}>
          −
        </button>
      </div>
    </div>
  );
}
