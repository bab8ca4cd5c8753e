export const SIZES = [
  [1280, 800],
  [375, 553],
  [360, 560],
  [667, 340],
].map(([width, height]) => ({ width, height }));

/**
 * The controls that are covered or off the screen, even once their own panel has been scrolled to them. While a dialog or a
 * menu is open, only its own count.
 */
export const misplacedControls = (page) =>
  page.evaluate(async () => {
    const settling = document.getAnimations().filter(({ animationName }) => animationName === 'settle');
    await Promise.allSettled(settling.map(({ finished }) => finished));
    const scope = document.querySelector('dialog[open], :popover-open, .offers') ?? document.body;
    const isScroller = (each) => /auto|scroll/.test(getComputedStyle(each).overflow);
    const faults = [];
    for (const each of scope.querySelectorAll('button, select, input, textarea, summary, a[href]')) {
      if (!each.checkVisibility()) continue;
      const control = each.closest('label') ?? each;
      let scroller = control.parentElement;
      while (scroller && !isScroller(scroller)) scroller = scroller.parentElement;
      if (scroller) control.scrollIntoView({ block: 'center' });
      const { left, top, right, bottom, width, height } = control.getBoundingClientRect();
      const name = each.getAttribute('aria-label') ?? control.textContent;
      const spots = [0.25, 0.75].flatMap((x) => [0.25, 0.75].map((y) => [left + x * width, top + y * height]));
      const cover = spots.map((spot) => document.elementFromPoint(...spot)).find((over) => !control.contains(over));
      if (left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1)
        faults.push(`${name} is off the screen`);
      else if (cover) faults.push(`${name} is under ${cover.outerHTML.slice(0, 60)}`);
    }
    return faults;
  });
