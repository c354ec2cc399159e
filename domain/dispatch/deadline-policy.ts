// Schedules all that waits, across teams, and commits only the starts that are due now.
import TinyQueue from 'tinyqueue';
import type { Job } from './dispatcher.ts';
import { scheduleEqualJobs } from './equal-jobs.ts';
import type { Floor, Policy } from './floor.ts';
import { type Line, byLastStart, byPriority, lastStart } from './line.ts';
import type { Pool, Seat } from './pool.ts';
import type { Booking, Group } from './schedule.ts';
import { scheduleUnequalJobs } from './unequal-jobs.ts';

/** A schedule up to this size is drawn afresh for every decision. */
const SMALL_SCHEDULE = 128;
/** A larger one serves until this share of it has changed, so that the cost of a job does not grow with the wedding. */
const TOLERATED_CHANGE = 1 / 12;
/** A team that can start all its jobs now, and have so many workers to spare, needs no schedule. */
const PLENTY = 16;

interface Entry {
  readonly line: Line;
  readonly lastStart: number;
  /** A newcomer is on the agenda of each of its teams, until one takes it. */
  taken: boolean;
}

/** What remains of a large schedule, with the jobs that arrived since. */
interface Agenda {
  readonly entries: Map<Pool, TinyQueue<Entry>>;
  changesLeft: number;
}

const byUrgency = (a: Entry, b: Entry): number => a.lastStart - b.lastStart || a.line.rank - b.line.rank;

const needsScheduling = ({ late, duration }: Line): boolean => !late && duration > 0;

const isPlain = ({ avoid, nextSteps }: Job): boolean => avoid.length === 0 && nextSteps.length === 0;

function groupAround(floor: Floor, first: Pool): Group {
  const pools = [first];
  const lines: Line[] = [];
  for (const pool of pools) {
    for (const line of floor.linesFor(pool)) {
      if (!needsScheduling(line) || lines.includes(line)) continue;
      lines.push(line);
      pools.push(...line.pools.filter((other) => !pools.includes(other)));
    }
  }
  // In an order that does not depend on which lines were opened first, so that a successor decides alike.
  return { pools, lines: lines.sort(byLastStart) };
}

/** People also take what no schedule holds: late jobs, at their priority, and jobs expected to take no time. */
function choiceOfPeople(floor: Floor, pool: Pool, scheduled?: Line): Line | undefined {
  const lines = floor.linesFor(pool).sort(byPriority);
  const choices = lines.filter((line) => !line.late && (!scheduled || line === scheduled || line.duration === 0));
  const choice = choices.sort(byLastStart)[0];
  const late = lines.find((line) => line.late);
  return late && (!choice || byPriority(late, choice) < 0) ? lines[0] : choice;
}

function start(floor: Floor, pool: Pool, scheduled?: Line, seat?: Seat): boolean {
  const line = pool.external ? choiceOfPeople(floor, pool, scheduled) : scheduled;
  return line !== undefined && floor.start(line, pool, seat);
}

function keepPeopleBusy(floor: Floor, pool: Pool): void {
  while (pool.ready.size > 0) if (!start(floor, pool)) return;
}

/** A worker's last start of an idle phase costs the same at any moment of it, so a job that is not High may wait. */
const canLinger = ({ line, seat: { changesAt, worker }, at }: Booking): boolean =>
  line.rank > 0 && at + line.duration >= changesAt && at < changesAt - 1 && line.duration <= worker.routine.working;

/** Starts what is due now, but keeps last starts free, until the end, for whatever comes and cannot wait. */
function commit(floor: Floor, due: Booking[], mayLinger: boolean): void {
  const lingering: Booking[] = [];
  for (const booking of due) {
    if (mayLinger && canLinger(booking)) lingering.push(booking);
    else start(floor, booking.seat.pool, booking.line, booking.seat);
  }
  for (const { line, seat } of lingering) {
    const allCanWait = floor.linesFor(seat.pool).every(({ jobs }) => lastStart(jobs.first!) >= seat.changesAt);
    if (allCanWait) floor.wakeBy(seat.changesAt - 1);
    else start(floor, seat.pool, line, seat);
  }
}

/** Jobs that take no time cost a simulated worker nothing. Their teams take turns. */
function startInstantJobs(floor: Floor, first: Pool): void {
  const lines = floor.linesFor(first).filter(({ duration }) => duration === 0);
  for (const line of lines.sort(byPriority)) {
    const pools = line.pools.filter(({ external, ready }) => !external && ready.size > 0);
    let turn = (line.jobs.first?.serial ?? 0) % pools.length;
    while (floor.start(line, pools[turn]!)) turn = (turn + 1) % pools.length;
  }
}

export class DeadlinePolicy implements Policy {
  readonly looksAhead = true;
  readonly #agendas = new Map<Pool, Agenda>();

  among(pools: Pool[]): Pool[] {
    return pools;
  }

  notice(line: Line, job: Job): void {
    if (this.#agendas.size === 0 || !needsScheduling(line)) return;
    const entry = { line, lastStart: lastStart(job), taken: false };
    for (const pool of line.pools) {
      this.#agendas.get(pool)?.entries.get(pool)!.push(entry);
      this.#noteChange(pool);
    }
  }

  #noteChange(pool: Pool): void {
    const agenda = this.#agendas.get(pool);
    if (!agenda || --agenda.changesLeft > 0) return;
    for (const member of agenda.entries.keys()) if (this.#agendas.get(member) === agenda) this.#agendas.delete(member);
  }

  assign(floor: Floor): void {
    const canStart = (pool: Pool): boolean => pool.ready.size > 0 && floor.workFor(pool) > 0;
    const pools = floor.pools.filter(canStart);
    for (const pool of pools) if (!pool.external) startInstantJobs(floor, pool);
    for (const pool of pools) if (pool.ready.size >= floor.workFor(pool) + PLENTY) floor.fill(pool, byPriority);
    const seen: Pool[] = [];
    const settled: Pool[] = [];
    for (const pool of pools) {
      if (seen.includes(pool) || !canStart(pool)) continue;
      if (this.#agendas.has(pool)) {
        this.#followAgenda(floor, pool);
        continue;
      }
      const group = groupAround(floor, pool);
      seen.push(...group.pools);
      if (group.lines.length > 0 && this.#schedule(floor, group)) settled.push(...group.pools);
    }
    for (const pool of pools) {
      if (pool.external) keepPeopleBusy(floor, pool);
      if (pool.external || !settled.includes(pool)) floor.fill(pool, byLastStart);
    }
  }

  /** Returns whether the schedule is the last word, so that a worker whom it leaves free should stay free. */
  #schedule(floor: Floor, group: Group): boolean {
    const { pools, lines } = group;
    const equal = lines.every(({ duration }) => duration === lines[0]!.duration);
    const { bookings, size } = (equal ? scheduleEqualJobs : scheduleUnequalJobs)(group, floor.now);
    // A schedule knows nothing of later steps, of who turned what down, or of when people will be back.
    const isFirm =
      size <= SMALL_SCHEDULE &&
      !pools.some(({ external }) => external) &&
      lines.every(({ jobs }) => jobs.head(size).every(isPlain));
    const due = bookings.filter(({ at }) => at === floor.now);
    commit(floor, due, isFirm);

    for (const pool of pools) this.#agendas.delete(pool);
    if (size <= SMALL_SCHEDULE) return isFirm;
    const entries = new Map(pools.map((pool) => [pool, new TinyQueue<Entry>([], byUrgency)]));
    for (const { line, lastStart, seat, at } of bookings) {
      if (at > floor.now) entries.get(seat.pool)!.push({ line, lastStart, taken: false });
    }
    const agenda = { entries, changesLeft: size * TOLERATED_CHANGE };
    for (const pool of pools) this.#agendas.set(pool, agenda);
    return false;
  }

  #followAgenda(floor: Floor, pool: Pool): void {
    const entries = this.#agendas.get(pool)!.entries.get(pool)!;
    while (pool.ready.size > 0 && entries.length > 0) {
      const entry = entries.pop()!;
      if (entry.taken || entry.lastStart < floor.now) continue;
      entry.taken = start(floor, pool, entry.line);
      this.#noteChange(pool);
    }
  }
}
