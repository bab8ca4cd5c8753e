// What the played creature can roll, cast and build, for the search box.
import type { JSX } from 'preact';
import { LIMITS } from '../../shared/core/limits.ts';
import { signed } from '../../shared/core/log.ts';
import { capital } from '../../shared/core/words.ts';
import { rollablesOf } from '../../shared/game/builder/skills.ts';
import { FEATURE_NAMES, FEATURES, TIER_SCORES, type FeatureName } from '../../shared/rules/limbo/terrain/features.ts';
import { describeTerms, termsOf } from '../../shared/rules/lorn/sheet-spells.ts';
import { describeSpell } from '../../shared/rules/lorn/spells.ts';
import { knownSpells } from '../magic/has-magic.ts';
import { iconOf } from '../map/art/features.ts';
import { startShaping } from '../map/tools/shape.tsx';
import type { Session } from '../session/session.ts';
import type { Result } from './result.ts';
import dices from '~icons/lucide/dices';
import sparkles from '~icons/lucide/sparkles';

const FULL_NAMES: Record<string, string> = {
  ST: 'strength',
  DX: 'dexterity',
  IQ: 'intelligence',
  HT: 'health',
  Per: 'perception',
};

/** For each attribute and skill, its roll with any modifier. */
export function rolls({ view: { self }, send }: Session): ((modifier: number) => Result)[] {
  if (!self) return [];
  return rollablesOf(self.sheet).map(({ label, level, skill }) => (modifier) => ({
    kind: skill ? 'Skill' : 'Attribute',
    picture: dices,
    title: label,
    detail: `Roll against ${level}${modifier ? ` ${signed(modifier)} = ${level + modifier}` : ''}`,
    aliases: `roll ${FULL_NAMES[label] ?? ''}`,
    refusal:
      Math.abs(modifier) > LIMITS.modifier
        ? `A modifier is from -${LIMITS.modifier} to +${LIMITS.modifier}`
        : undefined,
    run: () => send({ do: 'roll', as: self.id, against: label, modifier }),
  }));
}

export function spells({ view, choices, openTab }: Session): Result[] {
  const { self } = view;
  if (!self) return [];
  return knownSpells(view).map((spell) => ({
    kind: 'Spell',
    picture: sparkles,
    title: spell.name,
    detail: capital(
      spell.listed
        ? describeSpell(spell.listed, view.plane.rulings.lorn)
        : describeTerms(termsOf(self.sheet, spell.name)),
    ),
    aliases: 'cast magic',
    run() {
      choices.spell.value = spell.name;
      openTab('magic');
    },
  }));
}

function FeaturePicture({ of }: { of: FeatureName }): JSX.Element {
  return <img alt="" src={iconOf(of)} />;
}

export function features(session: Session): Result[] {
  const { self, plane } = session.view;
  if (!self || !plane.rulings.limbo) return [];
  return FEATURE_NAMES.map((feature) => {
    const { tier, line } = FEATURES[feature];
    const needs = tier > self.control.tier ? `Needs a control score of ${TIER_SCORES[tier]}` : undefined;
    return {
      kind: 'Build',
      // It is drawn only if it is found.
      picture: <FeaturePicture of={feature} />,
      title: capital(feature),
      aliases: 'shape feature',
      refusal: needs ?? (self.hold ? undefined : 'Claim ground first'),
      run() {
        session.switchTab('shape');
        startShaping(session, { mode: line ? 'line' : 'stamp', feature });
      },
    };
  });
}
