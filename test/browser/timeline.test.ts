import { describe, expect, test } from 'vitest';
import { button, shot } from '../support/browser.ts';
import { agreeTo, gmLine, inChromium, menu } from '../support/evening.ts';
import { scene } from '../support/scene.ts';

describe.skipIf(!inChromium.available)('the Timeline', () => {
  const evening = inChromium();

  test('a checkpoint is deleted once the GM has agreed, also on a phone', async () => {
    const { gm, server, faults } = await evening(scene({ Mira: {} }).world);
    const line = await gmLine(server);
    await line.send({ do: 'checkpoint', name: 'At the gate' });
    await line.send({ do: 'injure', who: Object.keys(line.view.creatures)[0], amount: 1 });
    await menu(gm, 'Timeline and checkpoints');
    await button(gm, 'Delete At the gate').waitFor();
    await shot(gm, 'timeline');
    await gm.setViewportSize({ width: 360, height: 560 });
    await shot(gm, 'timeline-phone');
    await button(gm, 'Delete At the gate').click();
    await gm.locator('.costs').waitFor();
    await shot(gm, 'timeline-phone-cost');
    await agreeTo(gm, 'The checkpoint “At the gate” would be gone for good.');
    await button(gm, 'Rewind to At the gate').waitFor({ state: 'detached' });
    expect([await gm.getByRole('button', { name: /^Rewind to/ }).count(), faults]).toEqual([1, []]);
  });
});
