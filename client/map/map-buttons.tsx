import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useSession } from '../session/context.ts';
import { Button } from '../ui/controls.ts';
import { toggleTool, TOOL_BUTTONS } from './toolbar.ts';

export function MapButtons(): JSX.Element {
  const session = useSession();
  const { camera, grid } = session.map;
  const open = useSignal(false);
  function toggleGrid(): void {
    grid.value = !grid.value;
    if (grid.value) camera.glideBy(Math.max(1, 16 / camera.zoom.value));
  }
  return (
    <div class="map-buttons">
      <div class="map-tools" data-open={open.value} onClick={() => (open.value = false)}>
        {TOOL_BUTTONS.map(
          (button) =>
            (button.isFor?.(session.view) ?? true) && (
              <Button
                key={button.label}
                aria-pressed={session.tool.value?.button === button}
                run={() => toggleTool(session, button)}
              >
                {button.label}
              </Button>
            ),
        )}
        <Button aria-pressed={grid.value} run={toggleGrid}>
          Hexes
        </Button>
      </div>
      <div>
        {!camera.following.value && (
          <Button class="primary" aria-label="Back to the token" run={() => (camera.following.value = true)}>
            Back
          </Button>
        )}
        <Button class="more" aria-expanded={open.value} run={() => (open.value = !open.value)}>
          Tools
        </Button>
        <Button aria-label="Fit the hold" run={() => session.map.fit()}>
          Fit
        </Button>
        <Button class="sign" data-repeats aria-label="Zoom in" run={() => camera.glideBy(1.5)}>
          +
        </Button>
        <Button class="sign" data-repeats aria-label="Zoom out" run={() => camera.glideBy(1 / 1.5)}>
          −
        </Button>
      </div>
    </div>
  );
}
