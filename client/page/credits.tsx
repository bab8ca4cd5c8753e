import type { JSX } from 'preact';

export function Credits(): JSX.Element {
  return (
    <div class="faint">
      <p>
        Limbo is a free, unofficial fan aid, and you need the GURPS books to use it. GURPS belongs to Steve Jackson
        Games, and Limbo and its creatures to Wizards of the Coast; neither endorses this. Before hosting it in public,
        read the Steve Jackson Games Online Policy, which may treat automated play differently from a game aid.
      </p>
      <p>
        House rules: “Chaos Shaping in Limbo”, “Turning Undead”, and Kevin Sullivan’s rules for Lorn, which build on S.
        John Ross’s “Unlimited Mana”. The MIT licence covers this program’s code only. Emblems and badges are by Lorc,
        Delapouite and the other artists of game-icons.net, under CC BY 3.0 (creativecommons.org/licenses/by/3.0), and
        are recoloured. Icons are Lucide’s, under the ISC licence. The typefaces are Inter, by Rasmus Andersson, and
        Alegreya, by Huerta Tipográfica, under the SIL Open Font License. Videos are written by Mediabunny
        (mediabunny.dev), under the MPL 2.0.
      </p>
    </div>
  );
}
