// A plan as a planner reads it.
import { type Rules, type Team, headcount } from '../../domain/spec/rules.ts';
import { type RosterEntry, drawRoster } from '../../domain/staff/roster.ts';
import { formatDuration, formatTimestamp } from '../../domain/time.ts';
import { VERSION } from '../../domain/version.ts';
import type { Sheet } from '../report/sheets.ts';
import { layOut } from '../report/table.ts';
import { NONE, count, counted, printable } from '../report/words.ts';
import { groupBy } from '../statistics.ts';
import type { StaffPlan } from './plan.ts';
import { isGenerated } from './weddings.ts';
import { mean, meanShare } from './words.ts';

const LISTED_SHIFTS = 12;

const meanOrNone = (stress: number | undefined): string => (stress === undefined ? NONE : mean(stress));

const staffSheet = ({ rules, margins }: StaffPlan): Sheet => ({
  columns: ['Team', 'Workers', 'Stress with one fewer', 'With one more'],
  rows: rules.teams.map(({ name, workers }, index) => {
    const { fewer, more } = margins[index]!;
    return [name, count(workers), meanOrNone(fewer), meanOrNone(more)];
  }),
  words: [0],
});

function shiftsOf({ routine: { working, idle } }: Team, workers: RosterEntry[]): string[] {
  if (working === 0) return ['always Idle', NONE];
  const firstIdle = workers.map(({ offset }) => (working + working + idle - offset) % (working + idle));
  firstIdle.sort((a, b) => a - b);
  const shifts = [...groupBy(firstIdle, formatTimestamp)].map(([time, { length }]) =>
    length > 1 ? `${time} (${length})` : time,
  );
  const rest = shifts.length > LISTED_SHIFTS ? ` and ${shifts.length - LISTED_SHIFTS} more` : '';
  return [
    `${formatDuration(idle)} in every ${formatDuration(working + idle)}`,
    shifts.slice(0, LISTED_SHIFTS).join(', ') + rest,
  ];
}

function rosterSheet(rules: Rules): Sheet {
  const roster = groupBy(drawRoster(rules), ({ team }) => team);
  return {
    columns: ['Roster', 'Idle', 'Each worker from'],
    rows: rules.teams
      .filter(({ workers }) => workers > 0)
      .map((team) => [team.name, ...shiftsOf(team, roster.get(team.name)!)]),
    words: [0, 1, 2],
  };
}

export const headline = ({ rules, searched }: StaffPlan): string =>
  `${counted(headcount(rules), 'worker')}: mean stress ${meanShare(searched)} on the ` +
  `${counted(searched.weddings, 'wedding')} searched`;

export function outlook({ unseen, given }: StaffPlan): string {
  const kind = given.every(isGenerated)
    ? 'other seeds'
    : given.some(isGenerated)
      ? 'other seeds, files reshuffled'
      : 'files reshuffled';
  return (
    `Expect a mean of ${meanShare(unseen)} and a 95th percentile of ${count(unseen.percentile95)}, ` +
    `as on ${unseen.weddings} weddings not searched on (${kind})`
  );
}

export function renderPlan(plan: StaffPlan): string {
  const { rules, given } = plan;
  const inputs = given.map(({ guests: { input, rejected } }) =>
    rejected.length > 0 ? `${input} (${count(rejected.length)} rejected)` : input,
  );
  return [
    `${headline(plan)}\n${outlook(plan)}\n`,
    layOut(staffSheet(plan)),
    layOut(rosterSheet(rules)),
    `Input    ${printable(inputs.join('; '))}\nRules    shifts ${rules.shifts}, policy ${rules.policy}\nVersion  Marry Me ${VERSION}\n`,
  ].join('\n');
}
