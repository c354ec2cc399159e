// What a run asks of a dispatch policy.
import type { Priority } from '../spec/fields.ts';
import type { Routine } from '../spec/rules.ts';

/** One piece of work for one worker: an event, or a ready step of its playbook. */
export interface Job {
  /** Rises with arrival, and breaks ties. */
  readonly serial: number;
  readonly priority: Priority;
  /** The teams that may take it, in the spec's order. */
  readonly teams: readonly string[];
  /** When it joined the line. */
  readonly readyAt: number;
  /** It is in time if it finishes at or before this. */
  readonly deadline: number;
  readonly duration: number;
  /** Once it can no longer be in time, it stays in line at its priority, for external workers. */
  readonly patient: boolean;
  /** The steps of its playbook that wait for it. */
  readonly nextSteps: readonly NextStep[];
  /** Workers who turned it down. */
  readonly avoid: readonly string[];
}

export interface NextStep {
  readonly teams: readonly string[];
  readonly lastStart: number;
}

export interface Worker {
  readonly id: string;
  readonly team: string;
  readonly routine: Routine;
  readonly offset: number;
  /** A person or program, who takes one job at a time however short it is expected to be. */
  readonly external: boolean;
  /** When it can next start a job, routine aside. Infinity while it is absent, or external and on a job. */
  freeAt: number;
  /** Signed in, or hosted by a pod. It tells an absent worker from a busy one when a miss is explained. */
  present: boolean;
}

export type MissCause = 'nobody_idle' | 'everyone_busy' | 'more_urgent_first' | 'slow_handling';

export interface Plan<J extends Job, W extends Worker> {
  /** The jobs to start now. A simulated worker can have several, if all but its last take no time. */
  starts: { job: J; worker: W }[];
  /** When to plan again if nothing changes meanwhile: later than now, or Infinity. */
  wakeAt: number;
}

/**
 * A job does not change while it waits, and a worker changes only in `freeAt` and `present`. The run books every
 * start of a plan at once, and so removes its job and updates its worker.
 */
export interface Dispatcher<J extends Job, W extends Worker> {
  add(job: J): void;
  remove(job: J): void;
  /** Tells that the worker changed. */
  update(worker: W): void;
  plan(now: number): Plan<J, W>;
  /** Why a job that was added, and never removed, was not started in time. */
  explain(job: J): MissCause;
}
