import { setFlagsFromString } from 'node:v8';
import { Command, Option } from 'commander';
import type { RunReport } from '../domain/history/report.ts';
import { specWarnings } from '../domain/spec/warnings.ts';
import { guestsOf } from '../simulation/guests/guests.ts';
import { RENDERERS, REPORT_FORMATS, type ReportFormat } from '../simulation/report/render.ts';
import { usualRuleStress } from '../simulation/usual-rule.ts';
import { runVirtually } from '../simulation/virtual-run.ts';
import { loadWedding } from './load-wedding.ts';
import { print, tell } from './print.ts';
import { type WeddingOptions, withWeddingOptions, workersPerTeamOption } from './wedding-options.ts';

async function simulate(options: WeddingOptions & { output: ReportFormat }): Promise<void> {
  // Left alone, V8 lets garbage grow to four times the live heap, which is most of a large run's peak memory.
  setFlagsFromString('--heap-growing-percent=30');
  const { manifest, rules, rehearsals } = await loadWedding(options);
  const wedding = manifest.metadata.name;
  for (const warning of specWarnings(rules)) tell('warning', warning);
  const runs = rehearsals.map(({ simulation, file }, index): RunReport => {
    const guests = guestsOf(simulation, rules, file);
    return runVirtually({ wedding, number: index + 1, simulation, rules, guests });
  });
  for (const run of runs) run.usualRuleStress = rules.policy === 'priority' ? run.stress : usualRuleStress(run);
  for (const { name, totals } of runs.filter((run) => run.totals.rejected > 0)) {
    tell(
      'warning',
      `${name}: ${totals.rejected} of ${totals.accepted + totals.rejected} events were rejected; the report says why`,
    );
  }
  await print(RENDERERS[options.output]({ wedding, runs }));
}

export const simulateCommand = (): Command =>
  withWeddingOptions(new Command('simulate'))
    .description('play a Wedding in virtual time and report its stress')
    .addOption(workersPerTeamOption())
    .addOption(new Option('-o, --output <format>', "the report's format").choices(REPORT_FORMATS).default('table'))
    .action(simulate);
