// The report's tables as plain text, which the terminal and the page each lay out in their own way.
import type { EventRecord } from '../../domain/history/event-record.ts';
import type { RunReport } from '../../domain/history/report.ts';
import { openEvents } from '../../domain/history/run-record.ts';
import { PRIORITIES } from '../../domain/spec/fields.ts';
import { type Rules, headcount } from '../../domain/spec/rules.ts';
import { formatDuration } from '../../domain/time.ts';
import { describeRejection } from '../guests/bad-rows.ts';
import { groupBy, largestFirst } from '../statistics.ts';
import { tally, teamOf } from './tally.ts';
import { CAUSES, NONE, count, counted, share, waitingTime } from './words.ts';

export interface Sheet {
  columns: string[];
  rows: string[][];
  /** The columns that hold words, and so are not aligned to the right. */
  words: number[];
}

const LISTED_REJECTIONS = 10;

export const runTitle = ({ name, state }: RunReport): string => (state === 'completed' ? name : `${name} (${state})`);

export const overview = (runs: readonly RunReport[]): Sheet => ({
  columns: ['Run', 'Stress', 'With the usual rule', 'Rejected', 'Happy guests', 'Stressed guests'],
  rows: runs.map((run) => [
    runTitle(run),
    share(run.stress, run.totals.accepted),
    run.usualRuleStress === undefined ? NONE : share(run.usualRuleStress, run.totals.accepted),
    count(run.totals.rejected),
    count(run.guests.happy),
    share(run.guests.stressed, run.rules.guests),
  ]),
  words: [0],
});

/** What stands behind a run's figures. */
export function setting({ rules, input, version, failureRate }: RunReport): [name: string, value: string][] {
  const teams = rules.teams.map(({ name, workers, external }) => `${name} ${workers}${external ? ' external' : ''}`);
  const timeframes = PRIORITIES.map((priority) => `${priority} ${formatDuration(rules.timeframes[priority])}`);
  const failures = failureRate > 0 ? `; ${Number((failureRate * 100).toPrecision(3))}% of attempts fail` : '';
  return [
    ['Input', input],
    ['Staff', `${counted(headcount(rules), 'worker')}: ${teams.join(', ')}`],
    ['Shifts', rules.shifts],
    ['Policy', rules.policy === 'priority' ? 'priority (the usual rule)' : rules.policy],
    [
      'Times',
      `${formatDuration(rules.duration)} wedding; handling ${formatDuration(rules.handlingTime)}; ${timeframes.join(', ')}${failures}`,
    ],
    ['Version', `Marry Me ${version}`],
  ];
}

export interface CauseCount {
  name: string;
  remedy: string;
  marks: number;
  mostlyIn: string;
}

export function causesOf({ events }: RunReport): CauseCount[] {
  const marked = events.filter(({ cause }) => cause !== undefined);
  return largestFirst(groupBy(marked, ({ cause }) => cause!)).map(([cause, missed]) => {
    const [team, own] = largestFirst(groupBy(missed, teamOf))[0]!;
    return { ...CAUSES[cause], marks: missed.length, mostlyIn: `${team} (${count(own.length)})` };
  });
}

export const causes = (run: RunReport): Sheet => ({
  columns: ['Cause of stress', 'Marks', 'Most in', 'What helps'],
  rows: causesOf(run).map(({ name, marks, mostlyIn, remedy }) => [name, share(marks, run.stress), mostlyIn, remedy]),
  words: [0, 2, 3],
});

const capital = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

function breakdown(run: RunReport, heading: string, groups: Iterable<[string, EventRecord[]]>): Sheet {
  const totals = { ...run.totals, open: openEvents(run.totals) };
  const rare = (['late', 'failed', 'cancelled', 'open'] as const).filter((outcome) => totals[outcome] > 0);
  const outcomes = ['handled', 'expired', ...rare] as const;
  return {
    columns: [heading, 'Total', ...outcomes.map(capital), 'Stress', 'Mean wait', '95% within', 'Longest'],
    rows: [...groups].map(([name, events]) => {
      const sums = tally(events);
      return [
        name,
        count(sums.total),
        ...outcomes.map((outcome) => count(sums[outcome])),
        share(sums.stress, sums.total),
        ...[sums.wait?.mean, sums.wait?.p95, sums.wait?.longest].map(waitingTime),
      ];
    }),
    words: [0],
  };
}

export function labelsOf({ eventTypes }: Rules): (type: string) => string {
  const labels = new Map(eventTypes.map(({ name, label }) => [name, label]));
  return (type) => labels.get(type) ?? type;
}

/** Outcomes and waiting times by team, by priority and by type. */
export function breakdowns(run: RunReport): Sheet[] {
  const teams = run.rules.teams.map(({ name }) => name);
  const labelOf = labelsOf(run.rules);
  const types = [...groupBy(run.events, ({ event_type }) => event_type)]
    .map(([type, events]): [string, EventRecord[]] => [labelOf(type), events])
    .sort(([a], [b]) => (a < b ? -1 : 1));
  return [
    breakdown(run, 'Team', groupBy(run.events, teamOf, teams)),
    breakdown(
      run,
      'Priority',
      groupBy(run.events, ({ priority }) => priority, PRIORITIES),
    ),
    breakdown(run, 'Type', [...types, ['All events', run.events]]),
  ];
}

export function rejections({ rejected, totals }: RunReport): string[] {
  const listed = rejected.slice(0, LISTED_REJECTIONS).map(describeRejection);
  const more = totals.rejected - listed.length;
  return more > 0
    ? [...listed, `and ${count(more)} more; the JSON and CSV reports list ${count(rejected.length)} in all`]
    : listed;
}
