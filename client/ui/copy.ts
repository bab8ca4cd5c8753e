/** Copies all of a field's text. Returns whether the browser allowed it. */
export function copyFrom(field: HTMLInputElement | HTMLTextAreaElement | null): boolean {
  field?.select();
  // oxlint-disable-next-line typescript/no-deprecated -- the Clipboard API is missing on a plain-HTTP LAN address
  return document.execCommand('copy');
}
