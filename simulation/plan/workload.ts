// What arithmetic alone says about the staff: where a search should start, and past which it is pointless.
import type { Step } from '../../domain/events/steps.ts';
import { MAX_WORKERS_PER_TEAM } from '../../domain/spec/fields.ts';
import type { Rules, Team } from '../../domain/spec/rules.ts';
import type { Staff } from './staff.ts';
import type { Wedding } from './weddings.ts';

export interface Workload {
  /** Those who are there in any case. */
  least: Staff;
  /** The workers that the work would keep fully busy, if each job went to the team that has most time for it. */
  busy: Staff;
  /** So many that nobody would ever wait for a worker who is on another job. */
  ample: Staff;
  /** Whether two teams, by their places in a staff, handle a type in common. */
  shareWork: (team: number, other: number) => boolean;
}

interface Work {
  at: number;
  teams: string[];
  duration: number;
}

/** The time in which one worker gets through one job, regular duties included. */
const timePerJob = ({ routine: { working, idle } }: Team, duration: number): number =>
  duration === 0 ? 0 : Math.max(duration, (working + idle) / Math.ceil(idle / duration));

function workOf({ guests }: Wedding, rules: Rules): Work[] {
  const types = new Map(rules.eventTypes.map((type) => [type.name, type]));
  return guests.events.flatMap(({ at, event_type, steps }) =>
    (steps ?? [undefined]).map((step: Step | undefined) => {
      const type = types.get(step?.event_type ?? event_type)!;
      return { at, teams: step?.forTeam === undefined ? type.teams : [step.forTeam], duration: type.handlingTime };
    }),
  );
}

/** The most jobs that arrive within any span of this length. */
function busiest(work: Work[], span: number): number {
  let [first, most] = [0, 0];
  for (const [index, { at }] of work.entries()) {
    while (work[first]!.at < at - span) first += 1;
    most = Math.max(most, index - first + 1);
  }
  return most;
}

export function workloadOf(rules: Rules, weddings: readonly Wedding[], least: Staff): Workload {
  const days = weddings.map((wedding) => workOf(wedding, rules));
  const busy = new Map(rules.teams.map((team) => [team, 0]));
  for (const { teams, duration } of days.flat()) {
    const able = rules.teams.filter(({ name }) => teams.includes(name));
    // The usual rule knows only the first.
    const team = (
      rules.policy === 'priority' ? able : able.sort((a, b) => timePerJob(a, duration) - timePerJob(b, duration))
    )[0];
    if (team) busy.set(team, busy.get(team)! + timePerJob(team, duration) / rules.duration / days.length);
  }
  const longest = Math.max(...Object.values(rules.timeframes));
  const ample = rules.teams.map(({ name, routine: { working, idle } }) => {
    const ownDays = days.map((work) => work.filter(({ teams }) => teams.includes(name)));
    const peak = Math.max(...ownDays.map((work) => busiest(work, longest)));
    return Math.min(MAX_WORKERS_PER_TEAM, peak * Math.ceil((working + idle) / idle));
  });
  const shareWork = (team: number, other: number): boolean =>
    rules.teams[team]!.handles.some((type) => rules.teams[other]!.handles.includes(type));
  return {
    shareWork,
    least,
    busy: [...busy.values()],
    ample: ample.map((workers, team) => Math.max(workers, least[team]!)),
  };
}
