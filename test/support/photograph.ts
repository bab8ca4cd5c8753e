/** Waits until the map has stopped changing, and has been drawn at full detail. */
export async function photograph(page, path) {
  let [last, same] = [Buffer.alloc(0), 0];
  while (same < 2) {
    await page.waitForTimeout(500);
    const picture = await page.screenshot({ path });
    [last, same] = [picture, picture.equals(last) ? same + 1 : 0];
  }
}
