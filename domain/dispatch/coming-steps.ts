// The playbook steps that will be ready once the jobs under way are done, and the workers that they count on.
import TinyQueue from 'tinyqueue';
import type { Job } from './dispatcher.ts';
import { lastStart, rankOf } from './line.ts';
import type { Pool, Seat } from './pool.ts';

export interface ComingStep {
  readonly pools: readonly Pool[];
  readonly rank: number;
  readonly readyAt: number;
  readonly lastStart: number;
}

const byPressure = (a: ComingStep, b: ComingStep): number =>
  a.lastStart - b.lastStart || a.pools.length - b.pools.length;

export class ComingSteps {
  readonly #steps = new Map<Pool, TinyQueue<ComingStep>>();

  add(step: ComingStep, now: number): void {
    for (const pool of step.pools) {
      if (!this.#steps.has(pool)) this.#steps.set(pool, new TinyQueue([], byPressure));
      this.#stillComing(pool, now)!.push(step);
    }
  }

  /** Forgets the steps that are ready by now, since those stand in line themselves. */
  #stillComing(pool: Pool, now: number): TinyQueue<ComingStep> | undefined {
    const steps = this.#steps.get(pool);
    while (steps?.length && steps.peek()!.readyAt <= now) steps.pop();
    return steps;
  }

  /** The step that nobody could start in time if this worker took the job, and that the job should give way to. */
  countingOn({ pool, changesAt }: Seat, job: Job, now: number): ComingStep | undefined {
    const step = this.#stillComing(pool, now)?.peek();
    if (!step || changesAt <= step.readyAt || now + job.duration <= step.lastStart) return undefined;
    const hasAnother = (team: Pool): boolean =>
      team.ready.size > (team === pool ? 1 : 0) || team.nextReturn <= step.lastStart;
    const givesWay = rankOf(job) > step.rank || lastStart(job) >= pool.nextReturn;
    return givesWay && !step.pools.some(hasAnother) ? step : undefined;
  }
}
