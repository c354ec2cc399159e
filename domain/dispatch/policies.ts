import type { Rules } from '../spec/rules.ts';
import { DeadlinePolicy } from './deadline-policy.ts';
import type { Dispatcher, Job, Worker } from './dispatcher.ts';
import { Floor, type Policy } from './floor.ts';
import { byPriority } from './line.ts';

/** The usual rule: the first listed team, highest priority first, then oldest. */
const PRIORITY_POLICY: Policy = {
  looksAhead: false,
  among: (pools) => pools.slice(0, 1),
  assign(floor) {
    for (const pool of floor.pools) floor.fill(pool, byPriority);
  },
};

export function createDispatcher<J extends Job, W extends Worker>(
  { policy }: Pick<Rules, 'policy'>,
  workers: readonly W[],
): Dispatcher<J, W> {
  const floor: Dispatcher<Job, Worker> = new Floor(
    policy === 'priority' ? PRIORITY_POLICY : new DeadlinePolicy(),
    workers,
  );
  // It hands back only the jobs and workers that it was given.
  return floor as Dispatcher<J, W>;
}
