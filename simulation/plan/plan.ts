// Finds a staff, and says what to expect of it.
import { suggest, teamName } from '../../domain/names.ts';
import { InputError } from '../../domain/problems.ts';
import { MAX_WORKERS_PER_TEAM } from '../../domain/spec/fields.ts';
import type { Rules } from '../../domain/spec/rules.ts';
import { count } from '../report/words.ts';
import { percentile95, sum } from '../statistics.ts';
import { explainImpossible } from './impossible.ts';
import { type Search, bestSplit, smallestStaff } from './search.ts';
import { type Staff, changed, isPossible, play, withStaff } from './staff.ts';
import { trialsOn } from './trials.ts';
import { type Wedding, eventsIn, unseenWeddings, weddingsToSearch } from './weddings.ts';
import { workloadOf } from './workload.ts';

/** A limit on the mean stress of a wedding. */
export type StressLimit = { share: number } | { marks: number };

export type Goal = { maxStress: StressLimit } | { workers: number };

/** Means over the weddings. */
interface Score {
  stress: number;
  events: number;
}

export interface StaffPlan {
  /** With the staff that was found. */
  rules: Rules;
  goal: Goal;
  given: readonly Wedding[];
  searched: Score & { weddings: number };
  /** The mean stress with one person fewer or more in each team, where that is possible. */
  margins: { fewer?: number; more?: number }[];
  unseen: Score & { weddings: number; percentile95: number };
}

export interface PlanRequest {
  rules: Rules;
  /** One for each simulation or file. */
  given: readonly Wedding[];
  goal: Goal;
  /** By team, the workers who are there in any case, for their regular duties. */
  atLeast?: Record<string, number>;
  /** How many weddings to generate for each simulation. */
  seeds?: number;
  onProgress?: (staff: Staff, score: Score) => void;
}

/** The marks that a limit allows on a wedding of so many events. */
export const allowedBy = (limit: StressLimit, events: number): number =>
  'share' in limit ? limit.share * events : limit.marks;

function leastStaff({ rules, atLeast = {} }: PlanRequest): Staff {
  const teams = rules.teams.map(({ name }) => name);
  const least = teams.map(() => 0);
  for (const [name, workers] of Object.entries(atLeast)) {
    const team = teams.indexOf(teamName(name));
    if (team < 0) throw new InputError(`--at-least names the unknown team "${name}"; ${suggest(name, teams)}`);
    least[team] = workers;
  }
  return least;
}

function findStaff({ rules, goal }: PlanRequest, weddings: Wedding[], search: Search): Staff {
  if ('workers' in goal) {
    const most = rules.teams.length * MAX_WORKERS_PER_TEAM;
    if (goal.workers > most) throw new InputError(`this wedding's teams hold at most ${count(most)} workers`);
    if (goal.workers < sum(search.least)) throw new InputError('--at-least asks for more people than --workers gives');
    return bestSplit(search, goal.workers);
  }
  const allowed = allowedBy(goal.maxStress, eventsIn(weddings) / weddings.length);
  // 29% of 100 must be 29, whatever floating point says.
  const limit = Math.floor(allowed * weddings.length + 1e-6);
  if (search.trials.isWithin(search.ample, limit)) return smallestStaff(search, limit);
  throw new InputError(explainImpossible(rules, search.ample, weddings, allowed));
}

function forecast({ rules, given }: PlanRequest, staff: Staff): StaffPlan['unseen'] {
  const stresses: number[] = [];
  let events = 0;
  for (const wedding of unseenWeddings(given, rules)) {
    stresses.push(play(rules, staff, wedding).stress);
    events += wedding.guests.events.length;
  }
  const weddings = stresses.length;
  return {
    weddings,
    stress: sum(stresses) / weddings,
    events: events / weddings,
    percentile95: percentile95(stresses),
  };
}

export function planStaff(request: PlanRequest): StaffPlan {
  const { rules, given, goal, seeds, onProgress } = request;
  if (eventsIn(given) === 0) throw new InputError('there are no events to plan for');
  const weddings = weddingsToSearch(given, rules, seeds);
  const trials = trialsOn(weddings, (staff, wedding) => play(rules, staff, wedding).stress);
  const score = (staff: Staff, sample = weddings.length): Score => ({
    stress: trials.marks(staff, sample) / sample,
    events: eventsIn(weddings.slice(0, sample)) / sample,
  });
  const staff = findStaff(request, weddings, {
    ...workloadOf(rules, weddings, leastStaff(request)),
    trials,
    onProgress: (next, sample) => onProgress?.(next, score(next, sample)),
  });
  const stressWith = (other: Staff): number | undefined => (isPossible(other) ? score(other).stress : undefined);
  return {
    rules: withStaff(rules, staff),
    goal,
    given,
    searched: { ...score(staff), weddings: new Set(weddings).size },
    margins: staff.map((_, team) => ({
      fewer: stressWith(changed(staff, team, -1)),
      more: stressWith(changed(staff, team, 1)),
    })),
    unseen: forecast(request, staff),
  };
}
