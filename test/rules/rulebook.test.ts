import { expect, test } from 'vitest';
import { RULEBOOK } from '../../shared/game/rulebook/index.ts';
import { DEFAULT_RULINGS } from '../../shared/game/rulebook/rule.ts';
import { formatRawTable, RAW_TABLE } from '../../shared/rules/limbo/raw/table.ts';
import { MEDIA, summaryOf } from '../../shared/rules/limbo/substances.ts';

const TABLES = {
  L1: `\`\`\`\n${formatRawTable(RAW_TABLE)}\n\`\`\``,
  L3: Object.entries(MEDIA)
    .map(([name, medium]) => `- **${name}:** ${summaryOf(medium)}`)
    .join('\n'),
};

const setting = ({ key, label }) =>
  `- ${label}: **${{ true: 'yes', false: 'no' }[DEFAULT_RULINGS[key]] ?? DEFAULT_RULINGS[key]}** (\`${key}\`)`;

test('docs/rules.md is the rulebook. Remake it with: npx vitest run rulebook -u', async () => {
  const parts = RULEBOOK.flatMap(({ title, rules, switch: inUse }) => [
    `## ${title}`,
    inUse && setting(inUse),
    ...rules.flatMap(({ id, title: name, source, ruling, settings, rows }) => [
      `### ${id} ${name}`,
      [source, ruling && `**Ruling:** ${ruling}`].filter(Boolean).join(' '),
      TABLES[id],
      rows?.map((row) => `- ${row}`).join('\n'),
      settings?.map(setting).join('\n'),
    ]),
  ]);
  const intro = `# Rules and rulings

Each log entry names the rule that it applies. A **ruling** is a choice that this project made where GURPS 4th edition and
the house rules are silent. The GM changes the listed settings under **Menu → Rules and rulings**, and a scenario sets them
by the names in brackets. This page is made from \`shared/game/rulebook/\`.`;
  await expect(`${[intro, ...parts].filter(Boolean).join('\n\n')}\n`).toMatchFileSnapshot('../../docs/rules.md');
});
