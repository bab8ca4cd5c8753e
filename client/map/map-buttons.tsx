import gridIcon from '~icons/lucide/hexagon';
import legendIcon from '~icons/lucide/layers';
import followIcon from '~icons/lucide/locate-fixed';
import outIcon from '~icons/lucide/minus';
import inIcon from '~icons/lucide/plus';
import fitIcon from '~icons/lucide/scan';
import toolsIcon from '~icons/lucide/wrench';
import type { JSX, TargetedMouseEvent } from 'preact';
import { useSession } from '../session/context.ts';
import { isCompact } from '../session/screen.ts';
import { Button, Icon } from '../ui/controls.ts';
import { toggleTool, TOOL_BUTTONS } from './toolbar.ts';

function Tools(): JSX.Element {
  const session = useSession();
  const { camera, grid } = session.map;
  function toggleGrid(): void {
    grid.value = !grid.value;
    if (grid.value) camera.glideBy(Math.max(1, 16 / camera.zoom.value));
  }
  return (
    <>
      {TOOL_BUTTONS.map(
        (button) =>
          (button.isFor?.(session.view) ?? true) && (
            <Button
              key={button.label}
              class="tile"
              icon={button.icon}
              aria-pressed={session.tool.value?.button === button}
              run={() => toggleTool(session, button)}
            >
              {button.label}
            </Button>
          ),
      )}
      <Button class="tile" icon={gridIcon} aria-pressed={grid.value} run={toggleGrid}>
        Hexes
      </Button>
      <button type="button" class="tile" popovertarget="legend">
        <Icon of={legendIcon} />
        Legend
      </button>
    </>
  );
}

function Zoom(): JSX.Element {
  const { camera } = useSession().map;
  return (
    <>
      <Button icon={inIcon} data-repeats aria-label="Zoom in" run={() => camera.glideBy(1.5)} />
      <Button icon={outIcon} data-repeats aria-label="Zoom out" run={() => camera.glideBy(1 / 1.5)} />
    </>
  );
}

/** A tool is used on the map, so picking one closes its menu. Zooming is done again and again. */
function closeUnlessZooming({ currentTarget, target }: TargetedMouseEvent<HTMLElement>): void {
  if (target instanceof Element && !target.closest('[data-repeats]')) currentTarget.hidePopover();
}

export function MapButtons(): JSX.Element {
  const { map } = useSession();
  const { following } = map.camera;
  const compact = isCompact.value;
  return (
    <div class="map-buttons">
      {!compact && (
        <div>
          <Tools />
        </div>
      )}
      <div>
        {!following.value && (
          <Button class="tile" icon={followIcon} aria-label="Back to the token" run={() => (following.value = true)}>
            Back
          </Button>
        )}
        <Button class="tile" icon={fitIcon} aria-label="Fit the hold" run={() => map.fit()}>
          Fit
        </Button>
        {compact ? (
          <button type="button" class="tile" popovertarget="map-tools">
            <Icon of={toolsIcon} />
            Tools
          </button>
        ) : (
          <Zoom />
        )}
      </div>
      {compact && (
        <nav id="map-tools" popover="auto" aria-label="Tools" onClick={closeUnlessZooming}>
          <Tools />
          <Zoom />
        </nav>
      )}
    </div>
  );
}
