/** Real touches, in pixels from the middle of the map. Each frame lists the fingers that are down, or is a function to wait for. */
export async function touchesOn(page) {
  const [devtools, box] = [await page.context().newCDPSession(page), await page.locator('.map').boundingBox()];
  let timestamp = Date.now() / 1000;
  const send = (type, touchPoints) =>
    devtools.send('Input.dispatchTouchEvent', { type, touchPoints, timestamp: (timestamp += 0.02) });
  return async (...frames) => {
    timestamp = Math.max(timestamp + 1, Date.now() / 1000);
    let down = 0;
    for (const fingers of [...frames, []]) {
      if (typeof fingers === 'function') {
        await fingers();
        continue;
      }
      const points = fingers.map(([x, y], id) => ({ id, x: box.x + box.width / 2 + x, y: box.y + box.height / 2 + y }));
      await send(points.length === 0 ? 'touchEnd' : points.length > down ? 'touchStart' : 'touchMove', points);
      down = points.length;
    }
  };
}
