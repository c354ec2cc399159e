// What every policy stands on: the lines of waiting jobs, the pools of workers, and the starts decided so far.
import { MissCauses } from './causes.ts';
import { ComingSteps } from './coming-steps.ts';
import type { Dispatcher, Job, MissCause, Plan, Worker } from './dispatcher.ts';
import { type Line, lastStart, openLine, rankOf } from './line.ts';
import { Pool, type Seat } from './pool.ts';

export interface Policy {
  /** Whether work goes first to the workers who are about to be called away, and gives way to coming steps. */
  readonly looksAhead: boolean;
  /** Which of the teams that handle a job it would give it to. */
  among(pools: Pool[]): Pool[];
  /** Hears that a job joined a line. */
  notice?(line: Line, job: Job): void;
  /** Starts the jobs that are due now. */
  assign(floor: Floor): void;
}

/** The lines of the jobs that the same teams handle. */
interface Queues {
  readonly pools: Pool[];
  /** The external ones among all those teams, who take late jobs. */
  readonly people: Pool[];
  readonly lines: Line[];
}

export class Floor implements Dispatcher<Job, Worker> {
  now = -Infinity;
  readonly pools: readonly Pool[];
  readonly #policy: Policy;
  readonly #teams: Map<string, Pool>;
  readonly #lines: Map<Pool, Line[]>;
  readonly #inTime: Line[] = [];
  readonly #queuesByNames = new Map<string, Queues>();
  /** Jobs of one type share their list of teams, which saves joining the names. */
  readonly #queues = new WeakMap<Job['teams'], Queues>();
  readonly #causes = new MissCauses();
  readonly #comingSteps = new ComingSteps();
  #plan: Plan<Job, Worker> = { starts: [], wakeAt: Infinity };

  constructor(policy: Policy, workers: readonly Worker[]) {
    const teams = new Map(workers.map(({ team }): [string, Worker[]] => [team, []]));
    for (const worker of workers) teams.get(worker.team)!.push(worker);
    this.#policy = policy;
    this.#teams = new Map([...teams].map(([name, members]) => [name, new Pool(members)]));
    this.pools = [...this.#teams.values()];
    this.#lines = new Map(this.pools.map((pool) => [pool, []]));
  }

  #queuesOf({ teams }: Pick<Job, 'teams'>): Queues {
    let queues = this.#queues.get(teams);
    if (queues) return queues;
    const pools = teams.flatMap((team) => this.#teams.get(team) ?? []);
    queues = this.#queuesByNames.get(teams.join()) ?? {
      pools: this.#policy.among(pools),
      people: pools.filter(({ external }) => external),
      lines: [],
    };
    this.#queuesByNames.set(teams.join(), queues);
    this.#queues.set(teams, queues);
    return queues;
  }

  #lineOf(job: Job, late: boolean): Line {
    const { pools, people, lines } = this.#queuesOf(job);
    const rank = rankOf(job);
    for (const line of lines) {
      if (line.rank === rank && line.duration === job.duration && line.late === late) return line;
    }
    const line = openLine(late ? people : pools, job, late);
    lines.push(line);
    if (!late) this.#inTime.push(line);
    for (const pool of line.pools) this.#lines.get(pool)!.push(line);
    return line;
  }

  add(job: Job): void {
    const line = this.#lineOf(job, false);
    line.jobs.add(job);
    this.#policy.notice?.(line, job);
  }

  remove(job: Job): void {
    if (this.#lineOf(job, false).jobs.delete(job) || lastStart(job) >= this.now) return;
    if (job.patient) this.#lineOf(job, true).jobs.delete(job);
    this.#causes.forget(job);
  }

  update(worker: Worker): void {
    this.#teams.get(worker.team)!.update(worker);
  }

  explain(job: Job): MissCause {
    this.#open(job.deadline);
    return this.#causes.of(job, this.#queuesOf(job).pools);
  }

  plan(now: number): Plan<Job, Worker> {
    this.#open(now);
    this.now = now;
    // Before the pools move on, so that a cause tells how things stood while the job had a chance.
    for (const line of this.#inTime) this.#giveUpHopeless(line);
    for (const pool of this.pools) pool.advance(now);
    this.#plan = { starts: [], wakeAt: Infinity };
    this.#policy.assign(this);
    for (const pool of this.pools) if (this.workFor(pool) > 0) this.wakeBy(pool.nextReturn);
    return this.#plan;
  }

  wakeBy(at: number): void {
    this.#plan.wakeAt = Math.min(this.#plan.wakeAt, at);
  }

  /** A dispatcher that takes over learns who is present before it judges any miss. */
  #open(now: number): void {
    if (this.now > -Infinity) return;
    this.now = Math.max(0, now);
    for (const pool of this.pools) pool.advance(this.now);
  }

  #giveUpHopeless({ jobs, pools }: Line): void {
    for (let job = jobs.first; job && lastStart(job) < this.now; job = jobs.first) {
      jobs.delete(job);
      this.#causes.settle(job, pools);
      if (job.patient) this.#lineOf(job, true).jobs.add(job);
    }
  }

  /** How many jobs wait for this team. */
  workFor(pool: Pool): number {
    let count = 0;
    for (const { jobs } of this.#lines.get(pool)!) count += jobs.size;
    return count;
  }

  /** The lines in which jobs wait for this team. */
  linesFor(pool: Pool): Line[] {
    return this.#lines.get(pool)!.filter(({ jobs }) => jobs.size > 0);
  }

  /** Starts the line's first job that a ready worker of the team has not turned down. Returns whether there was one. */
  start(line: Line, pool: Pool, preferred?: Seat): boolean {
    let seat = preferred?.ready ? preferred : pool.next(line.duration, this.#policy.looksAhead);
    let job = line.jobs.first;
    if (!seat || !job) return false;
    if (job.avoid.includes(seat.worker.id)) {
      job = line.jobs.find(
        ({ avoid }) => (seat = pool.ready.find(({ worker }) => !avoid.includes(worker.id))) !== undefined,
      );
      if (!job) return false;
    }
    const step = pool.external ? undefined : this.#comingSteps.countingOn(seat, job, this.now);
    if (step) {
      this.wakeBy(step.readyAt);
      return false;
    }
    line.jobs.delete(job);
    pool.occupy(seat, this.now, job.duration);
    if (this.#policy.looksAhead) this.#foresee(job);
    this.#causes.noteStart(pool, line, this.now);
    this.#plan.starts.push({ job, worker: seat.worker });
    return true;
  }

  #foresee(job: Job): void {
    for (const step of job.nextSteps) {
      const { pools } = this.#queuesOf(step);
      const readyAt = this.now + job.duration;
      this.#comingSteps.add({ pools, rank: rankOf(job), readyAt, lastStart: step.lastStart }, this.now);
    }
  }

  /** Gives the team's ready workers whatever they can take, in this order. */
  fill(pool: Pool, order: (a: Line, b: Line) => number): void {
    if (pool.ready.size === 0) return;
    const lines = this.linesFor(pool);
    while (pool.ready.size > 0 && lines.length > 0) {
      const next = lines.reduce((best, line) => (order(line, best) < 0 ? line : best));
      if (!this.start(next, pool) || next.jobs.size === 0) lines.splice(lines.indexOf(next), 1);
    }
  }
}
