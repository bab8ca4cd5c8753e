// Saving an island or a place for another tabletop.
import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { z } from 'zod';
import { must } from '../../shared/core/collections.ts';
import { messageOf } from '../../shared/core/failure.ts';
import { LIMITS } from '../../shared/core/limits.ts';
import { useSession } from '../session/context.ts';
import { Button } from '../ui/buttons.tsx';
import { optionsOf, Select } from '../ui/controls.ts';
import { download } from '../ui/download.ts';
import { paintGround } from './picture.ts';
import { groundsIn, sidesOf, universalVtt } from './walls.ts';

/** Foundry wants 50 or more. */
const SCALES = [100, 70, 50, 35, 20, 10, 4];
/** The largest that every phone can paint. */
const LONGEST_PX = 4096;

export function BattleMapForm(): JSX.Element {
  const session = useSession();
  const { view, viewAt, pictures, notices } = session;
  const grounds = groundsIn(viewAt).filter(({ box }) => Math.max(...Object.values(sidesOf(box))) <= LIMITS.mapSideYd);
  const chosen = useSignal(view.creatures[view.self?.id ?? '']?.leg.frame);
  const wanted = useSignal(70);
  const ground = grounds.find(({ id }) => id === chosen.value) ?? grounds[0];
  if (!ground) return <p>No island or place of up to {LIMITS.mapSideYd} yd is in sight.</p>;
  const { name, box } = ground;
  const sides = sidesOf(box);
  const scales = SCALES.filter((each) => each * Math.max(sides.x, sides.y) <= LONGEST_PX);
  const pxPerYd = must(scales.find((each) => each <= wanted.value) ?? scales.at(-1), 'a scale');
  const file = `${name}, ${sides.x}x${sides.y} at ${pxPerYd} px`;

  async function save(withWalls: boolean): Promise<void> {
    // Another tabletop opens and shuts the doors itself.
    const picture = await paintGround(viewAt, box, pxPerYd, pictures, !withWalls);
    if (!withWalls) return download(`${file}.jpg`, picture);
    const image = z.util.uint8ArrayToBase64(new Uint8Array(await picture.arrayBuffer()));
    download(`${file}.dd2vtt`, new Blob([JSON.stringify({ ...universalVtt(viewAt, box, pxPerYd), image })]));
  }
  const saving = (withWalls: boolean) => () => save(withWalls).catch((error: unknown) => notices.add(messageOf(error)));
  return (
    <>
      <Select
        label="Island or place"
        options={grounds.map((each) => [each.id, each.name])}
        value={ground.id}
        onChange={(id) => (chosen.value = id)}
      />
      <Select
        label="Scale"
        options={optionsOf(scales, (each) => `${each} px a yard: ${each * sides.x} × ${each * sides.y} px`)}
        value={pxPerYd}
        onChange={(each) => (wanted.value = each)}
      />
      <div class="row wrap buttons">
        <Button class="primary" run={saving(true)}>
          Save with walls and doors
        </Button>
        <Button run={saving(false)}>Save the picture</Button>
      </div>
      <p class="faint">
        The first is a Universal VTT file, for Foundry, Owlbear Rodeo and Fantasy Grounds. A square is a yard. Both show
        what you see, with no tokens or labels.
      </p>
    </>
  );
}
