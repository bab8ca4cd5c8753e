import type { JSX } from 'preact';

/** The places of a die's pips, on a grid of three by three. */
const PIPS = ['4', '08', '048', '0268', '02468', '023568'];

/** `index` is its place among the dice that were thrown with it. */
export function Die({ face, sides = 6, index }: { face: number; sides?: number; index: number }): JSX.Element {
  const pips = sides === 6 ? Array.from(PIPS[face - 1] ?? '', Number) : [];
  return (
    <svg class="die-face" viewBox="-2 -2 4 4" style={{ '--index': index }}>
      <rect x={-1.9} y={-1.9} width={3.8} height={3.8} rx={0.8} />
      {pips.map((pip) => (
        <circle key={pip} cx={(pip % 3) - 1} cy={Math.floor(pip / 3) - 1} r={0.38} />
      ))}
      {sides !== 6 && <text y={0.8}>{face}</text>}
    </svg>
  );
}
