// Runs before the page, in any browser, so it keeps to the oldest JavaScript and is not bundled.
// Popovers are the newest thing that the page needs in Chrome, Firefox and Safari alike.
if (!window.HTMLElement || !('popover' in HTMLElement.prototype)) {
  document.documentElement.className = 'too-old';
  document.body.innerHTML =
    '<main class="sheet-page"><h1>Limbo</h1><p role="alert">This browser is too old for Limbo. Update it, or open ' +
    'this page in Chrome 114, Edge 114, Firefox 125, Safari 17 or later. An iPhone or iPad needs iOS 17.</p></main>';
}
