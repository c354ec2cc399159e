// Local search over staffs. Stress is not quite monotone, since one more worker moves everyone's shifts, so nothing
// here bisects: each step is tried for real.
import { MAX_WORKERS_PER_TEAM } from '../../domain/spec/fields.ts';
import { sum } from '../statistics.ts';
import { type Staff, changed, isPossible } from './staff.ts';
import type { Trials } from './trials.ts';
import type { Workload } from './workload.ts';

export interface Search extends Workload {
  trials: Trials;
  /** Hears of each staff that the search moves to, and on how many of the weddings it was judged. */
  onProgress: (staff: Staff, sample?: number) => void;
}

/** Every pair of five teams. With more, only the most promising transfers are tried. */
const MOST_TRANSFERS = 20;
/** So many marks show where more people are needed. */
const TELLING_MARKS = 50;
/** A team grows beside the one that gains most if it gains this share of that. */
const WORTHWHILE_GAIN = 0.4;

/** Steps that halve down to one person, from a size that suits the staff. */
function strides(staff: Staff): number[] {
  const largest = Math.floor(Math.log2(Math.max(1, sum(staff) / staff.length / 8)));
  return Array.from({ length: largest + 1 }, (_, index) => 2 ** (largest - index));
}

/** Moving a few people of a large staff takes many trials, and mostly fits the luck of the weddings. */
const isWorthMoving = (people: number, staff: Staff): boolean => 2 * people >= strides(staff)[0]!;

/** The same people, with some moved to another team where that lowers the marks. */
function betterSplit(search: Search, staff: Staff, stride: number): Staff | undefined {
  const { trials, ample } = search;
  const teams = [...staff.keys()];
  const transfers = teams
    .flatMap((from) => teams.filter((to) => to !== from && ample[to]! > 0).map((to) => ({ from, to })))
    .map(({ from, to }) => ({ from, to, after: changed(changed(staff, from, -stride), to, stride) }))
    .filter(({ after }) => isPossible(after, search.least));
  if (transfers.length > MOST_TRANSFERS) {
    const sample = trials.sampleWith(staff, TELLING_MARKS);
    const promise = ({ from, to }: (typeof transfers)[number]): number =>
      trials.marks(changed(staff, from, -stride), sample) + trials.marks(changed(staff, to, stride), sample);
    transfers.sort((a, b) => promise(a) - promise(b));
  }
  return transfers.slice(0, MOST_TRANSFERS).find(({ after }) => trials.beats(after, staff))?.after;
}

/** Moves people between teams until the marks are within the limit, or no move helps. */
function resplit(search: Search, start: Staff, stride: number, limit: number): Staff {
  for (let staff = start; ;) {
    search.onProgress(staff);
    const better = !search.trials.isWithin(staff, limit) && betterSplit(search, staff, stride);
    if (!better) return staff;
    staff = better;
  }
}

/** The teams that gain most, best first, until they promise enough. Of those that share work, only one. */
function teamsToRaise({ shareWork }: Workload, gains: number[], wanted: number): number[] {
  const chosen: number[] = [];
  for (const team of [...gains.keys()].sort((a, b) => gains[b]! - gains[a]!)) {
    if (gains[team]! < WORTHWHILE_GAIN * Math.max(...gains)) break;
    if (!chosen.some((other) => shareWork(team, other))) chosen.push(team);
    if (sum(chosen.map((each) => gains[each]!)) >= wanted) break;
  }
  return chosen;
}

/** Adds people where they help most. An ample staff must be within the limit. */
function grow(search: Search, limit: number): Staff {
  const { trials, busy, least, ample, onProgress } = search;
  let staff: Staff = busy.map((workers, team) => Math.max(least[team]!, Math.min(Math.ceil(workers), ample[team]!)));
  let boldness = 1;
  while (!trials.isWithin(staff, limit)) {
    const sample = trials.sampleWith(staff, TELLING_MARKS);
    onProgress(staff, sample);
    const marks = trials.marks(staff, sample);
    const excess = marks - (limit * sample) / trials.count;
    const stride = strides(staff)[0]! * boldness;
    const raised = staff.map((workers, team) => Math.min(ample[team]!, workers + stride));
    const gains = raised.map((workers, team) => marks - trials.marks(staff.with(team, workers), sample));
    const best = Math.max(...gains);
    // Where no team gains alone, as when an event needs two of them, all grow.
    for (const team of best > 0 ? teamsToRaise(search, gains, excess) : staff.keys()) {
      staff = staff.with(team, raised[team]!);
    }
    // Far from the limit, small steps would take too long.
    boldness = best * 4 * staff.length < excess ? boldness * 2 : 1;
  }
  onProgress(staff);
  return staff;
}

function shrink(search: Search, start: Staff, stride: number, limit: number): Staff {
  const { trials } = search;
  for (let staff = start; ;) {
    const smaller = staff
      .map((_, team) => changed(staff, team, -stride))
      .filter((less) => isPossible(less, search.least));
    if (smaller.length === 0) return staff;
    const calmest = smaller.reduce((best, rival) => (trials.beats(rival, best) ? rival : best));
    const next = isWorthMoving(stride, staff) ? resplit(search, calmest, stride, limit) : calmest;
    // Only a trial to the end proves that a team can spare nobody.
    const within = [next, ...(stride === 1 ? smaller : [])].find((less) => trials.isWithin(less, limit));
    if (!within) return staff;
    staff = within;
  }
}

/** A staff within the limit from which nobody can be spared. */
export function smallestStaff(search: Search, limit: number): Staff {
  let staff = grow(search, limit);
  for (const stride of strides(staff)) staff = shrink(search, staff, stride, limit);
  return staff;
}

/** Hands people out one by one, in proportion to the work. */
function apportion({ busy, least, ample }: Workload, people: number): Staff {
  const weights = sum(busy) > 0 ? busy : ample;
  const staff = [...least];
  const claim = (team: number): number =>
    staff[team]! < MAX_WORKERS_PER_TEAM ? (weights[team]! + Number.EPSILON) / (staff[team]! + 0.5) : -1;
  const teams = [...staff.keys()];
  for (let left = people - sum(least); left > 0; left--) {
    staff[teams.reduce((a, b) => (claim(b) > claim(a) ? b : a))]! += 1;
  }
  return staff;
}

export function bestSplit(search: Search, people: number): Staff {
  let staff = apportion(search, people);
  for (const stride of strides(staff)) if (isWorthMoving(stride, staff)) staff = resplit(search, staff, stride, 0);
  return staff;
}
