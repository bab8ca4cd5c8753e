import type { ComponentType, JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { useSession } from '../../session/context.ts';
import { ButtonChoice } from '../../ui/inputs.tsx';
import { Bestiary } from './bestiary.tsx';
import { Encounters } from './encounters.tsx';
import { Notes } from './notes.tsx';
import { Places } from './places.tsx';
import { SECTION_NAMES, sectionOf, startPreparing, type SectionName } from './sections.ts';
import { Story } from './story.tsx';

const PARTS: Record<SectionName, ComponentType> = { Places, Notes, Encounters, Story, Bestiary };

export function Prepare(): JSX.Element {
  const session = useSession();
  const section = sectionOf(session);
  const Part = PARTS[section.value];
  useEffect(() => void startPreparing(session), []);

  function choose(chosen: SectionName): void {
    section.value = chosen;
    session.putToolAway();
  }

  return (
    <>
      <div class="row buttons sections">
        <ButtonChoice options={SECTION_NAMES} value={section.value} onChange={choose} />
      </div>
      <Part />
    </>
  );
}
