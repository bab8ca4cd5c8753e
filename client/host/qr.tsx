import type { JSX } from 'preact';
import { encode } from 'uqr';

/** A link for a phone's camera. */
export function QrCode({ link }: { link: string }): JSX.Element {
  const { data, size } = encode(link, { border: 4 });
  const path = data.flatMap((row, y) => row.flatMap((dark, x) => (dark ? [`M${x} ${y}h1v1h-1z`] : [])));
  return (
    <svg
      class="qr"
      role="img"
      aria-label="The link as a QR code"
      viewBox={`0 0 ${size} ${size}`}
      shape-rendering="crispEdges"
    >
      <path d={path.join('')} />
    </svg>
  );
}
