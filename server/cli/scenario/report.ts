import { Failure } from '../../../shared/core/failure.ts';
import { LIMITS } from '../../../shared/core/limits.ts';
import { describeLine } from '../../../shared/core/log.ts';
import { readTextFile } from '../read-file.ts';
import { readScenario } from './read.ts';
import { runScenario, type Outcome } from './run.ts';

type Report = { file: string } & (
  | ({ status: 'passed' | 'failed'; title: string } & Outcome)
  | { status: 'invalid'; cause: string }
);

const EXIT_CODES = { passed: 0, failed: 1, invalid: 2 } as const;

async function runFile(file: string): Promise<Report> {
  try {
    const scenario = readScenario(await readTextFile(file, LIMITS.scenarioBytes));
    const outcome = await runScenario(scenario);
    return { file, status: outcome.failed ? 'failed' : 'passed', title: scenario.title, ...outcome };
  } catch (error) {
    if (error instanceof Failure) return { file, status: 'invalid', cause: error.message };
    throw error;
  }
}

function faultsOf(report: Report): string[] {
  if (report.status === 'invalid') return [`${report.file}: ${report.cause}`];
  const { file, failed } = report;
  return (failed?.mismatches ?? []).map(
    ({ fact, expected, actual }) =>
      `${file}: step ${failed?.step} (line ${failed?.line}): ${fact}: expected ${JSON.stringify(expected)}, actual ${JSON.stringify(actual)}`,
  );
}

/** `limbo run`. Returns the exit code. */
export async function runFiles(files: string[], json: boolean): Promise<number> {
  const reports: Report[] = [];
  for (const file of files) {
    const report = await runFile(file);
    reports.push(report);
    if (!json && report.status !== 'invalid') {
      console.log([report.title, ...report.log.map(describeLine), `${report.status}: ${file}\n`].join('\n'));
    }
    for (const fault of faultsOf(report)) console.error(fault);
  }
  if (json) console.log(JSON.stringify(reports, null, 2));
  return Math.max(...reports.map(({ status }) => EXIT_CODES[status]));
}
