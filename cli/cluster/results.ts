// Stored runs and their reports, which outlive their Weddings.
import { Command, Option } from 'commander';
import type { Report, RunReport, RunSummary } from '../../domain/history/report.ts';
import type { EventPages } from '../../simulation/report/pages.ts';
import { RENDERERS, REPORT_FORMATS, type ReportFormat } from '../../simulation/report/render.ts';
import { layOut } from '../../simulation/report/table.ts';
import { count } from '../../simulation/report/words.ts';
import { usualRuleStress } from '../../simulation/usual-rule.ts';
import { print, tell } from '../print.ts';
import { allItems, callApi, pagesOf, pathOf } from './api.ts';
import { type Connection, connect } from './connect.ts';
import { type ClusterOptions, withClusterOptions } from './kubectl.ts';
import { type ListFormat, listFormatOption, printList } from './list.ts';

/** The comparison with the usual rule plays the whole run again. */
const MAX_COMPARED_EVENTS = 100_000;

const storedRuns = (connection: Connection, wedding?: string): Promise<RunSummary[]> =>
  allItems(connection, pathOf('runs', wedding));

const runsTable = (runs: RunSummary[]): string =>
  layOut({
    columns: ['wedding', 'run', 'name', 'state', 'started', 'events', 'stress', 'rejected', 'workers'],
    words: [0, 2, 3, 4, 8],
    rows: runs.map(({ wedding, number, name, state, clock, totals, stress, rules }) => [
      wedding.name,
      String(number),
      name,
      state,
      `${new Date(clock.startsAt).toISOString().slice(0, 16)}Z`,
      ...[totals.accepted, stress, totals.rejected].map(count),
      rules.teams.map((team) => `${team.name} ${team.workers}`).join(', '),
    ]),
  });

async function listRuns(wedding: string | undefined, options: ClusterOptions & { output: ListFormat }): Promise<void> {
  const runs = await storedRuns(await connect(options), wedding);
  await printList(
    runs,
    options.output,
    runsTable,
    `no run ${wedding === undefined ? '' : `of "${wedding}" `}is stored`,
  );
}

async function printReport(stored: Report, eventsOf: EventPages, format: ReportFormat): Promise<void> {
  if (format === 'json' || format === 'csv') return print(RENDERERS[format](stored, eventsOf));
  // Tables and charts need all of a run's events at once.
  for (const run of stored.runs) {
    for await (const events of eventsOf(run)) run.events.push(...events);
    if (run.state !== 'running' && run.events.length <= MAX_COMPARED_EVENTS) run.usualRuleStress = usualRuleStress(run);
  }
  return print(RENDERERS[format](stored));
}

async function report(
  wedding: string,
  chosen: string[],
  options: ClusterOptions & { output: ReportFormat; all?: boolean },
): Promise<void> {
  const connection = await connect(options);
  const wanted = options.all ? (await storedRuns(connection, wedding)).map(({ id }) => id) : chosen;
  const runs: RunReport[] = [];
  for (const run of wanted.length > 0 ? wanted : ['latest']) {
    const path = `${pathOf('runs', wedding)}/${encodeURIComponent(run)}/report?events=none`;
    runs.push(...(await callApi<Report>(connection, path)).runs);
  }
  for (const { number, state } of runs.filter((run) => run.state !== 'completed')) {
    tell(
      'warning',
      `run ${number} ${state === 'running' ? 'has not ended' : 'was stopped early'}, so its stress is partial`,
    );
  }
  // Reruns share their name, and only JSON shows the number by itself.
  const numbered = options.output !== 'json' && new Set(runs.map(({ name }) => name)).size < runs.length;
  const titled = numbered ? runs.map((run) => ({ ...run, name: `${run.name} #${run.number}` })) : runs;
  const events = pathOf('events', wedding);
  await printReport({ wedding, runs: titled }, ({ id }) => pagesOf(connection, events, { run: id }), options.output);
}

export const runsCommand = (): Command =>
  withClusterOptions(new Command('runs'))
    .description('list the runs that the cluster has stored, with their stress and staffing')
    .argument('[wedding]', 'its name, also if it was deleted (default: all)')
    .addOption(listFormatOption())
    .action(listRuns);

export const reportCommand = (): Command =>
  withClusterOptions(new Command('report'))
    .description('report the stress of a run on the cluster, or of several side by side')
    .argument('<wedding>', 'its name, also if it was deleted')
    .argument('[runs...]', "numbers, ids or simulations' names (default: the latest run)")
    .option('--all', 'every stored run')
    .addOption(new Option('-o, --output <format>', "the report's format").choices(REPORT_FORMATS).default('table'))
    .action(report);
