import type { RunReport } from '../../domain/history/report.ts';
import { MAX_WORKERS_PER_TEAM } from '../../domain/spec/fields.ts';
import type { Rules } from '../../domain/spec/rules.ts';
import { runVirtually } from '../virtual-run.ts';
import type { Wedding } from './weddings.ts';

/** The workers of each team, in the order of the rules. */
export type Staff = readonly number[];

export const changed = (staff: Staff, team: number, by: number): Staff => staff.with(team, staff[team]! + by);

export const isPossible = (staff: Staff, least: Staff = []): boolean =>
  staff.every((workers, team) => workers >= (least[team] ?? 0) && workers <= MAX_WORKERS_PER_TEAM);

export const withStaff = (rules: Rules, staff: Staff): Rules => ({
  ...rules,
  teams: rules.teams.map((team, index) => ({ ...team, workers: staff[index]! })),
});

export const play = (rules: Rules, staff: Staff, wedding: Wedding): RunReport =>
  runVirtually({ wedding: 'plan', number: 1, rules: withStaff(rules, staff), ...wedding });
