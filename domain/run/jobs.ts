// Turns an open event's record into jobs, and keeps them in line or with their workers.
import type { NextStep } from '../dispatch/dispatcher.ts';
import { chainsBehind } from '../events/steps.ts';
import { type EventRecord, type StepRecord, type Work, isOpen } from '../history/event-record.ts';
import { SECOND } from '../time.ts';
import { refreshWorker } from './crew.ts';
import { type OpenEvent, type RunJob, type RunState, fromReal, replan } from './state.ts';

/** Real time for a worker to acknowledge a job, and for a simulated one to report after its expected end. */
export const ANSWER_WITHIN = { simulated: 2 * SECOND, external: 30 * SECOND };

const NOBODY: readonly string[] = [];
const NO_STEPS: readonly NextStep[] = [];

type Typed = Pick<EventRecord, 'event_type'>;
type Part = Pick<StepRecord, 'forTeam' | 'event_type'>;

export function teamsFor(state: RunState, event: Typed, step?: Part): string[] {
  if (step?.forTeam !== undefined) return [step.forTeam];
  return state.eventTypes.get(step?.event_type ?? event.event_type)?.teams ?? [];
}

const durationOf = (state: RunState, event: Typed, step?: Part): number =>
  state.eventTypes.get(step?.event_type ?? event.event_type)?.handlingTime ?? state.record.rules.handlingTime;

/** Whether people or programs could take the event, or a step of it that is still to do. */
export function isPatient(state: RunState, event: EventRecord): boolean {
  if (state.externalTeams.size === 0) return false;
  const hasPeople = (team: string): boolean => state.externalTeams.has(team);
  return (event.steps?.filter(isOpen) ?? [undefined]).every((step) => teamsFor(state, event, step).some(hasPeople));
}

/** A step must finish early enough to leave time for the longest chain behind it. */
function stepTerms(state: RunState, event: EventRecord, step: StepRecord): Pick<RunJob, 'deadline' | 'nextSteps'> {
  const behind = chainsBehind(event.steps!, (later) => durationOf(state, event, later));
  const deadlineOf = ({ name }: StepRecord): number => event.deadline - (behind.get(name) ?? 0);
  const nextSteps = event
    .steps!.filter(({ needs }) => needs.includes(step.name))
    .map((next) => ({
      teams: teamsFor(state, event, next),
      lastStart: deadlineOf(next) - durationOf(state, event, next),
    }));
  return { deadline: deadlineOf(step), nextSteps };
}

export const needsOf = (event: EventRecord, step: StepRecord | undefined): StepRecord[] =>
  event.steps?.filter(({ name }) => step?.needs.includes(name)) ?? [];

/** Until when the workers who turned a job down are not asked again. */
const sparedUntil = (state: RunState, work: Work, patient: boolean): number =>
  work.declinedBy ? work.readyAt! + fromReal(state, patient ? ANSWER_WITHIN.external : SECOND) : -Infinity;

/** Once everyone present has turned it down, only the last of them is spared. */
function whomToAvoid(state: RunState, declinedBy: string[], teams: string[]): string[] {
  const anotherIsPresent = [...state.workers.values()].some(
    ({ id, team, standing }) => standing.host && teams.includes(team) && !declinedBy.includes(id),
  );
  return anotherIsPresent ? declinedBy : declinedBy.slice(-1);
}

function createJob(state: RunState, event: OpenEvent, step: StepRecord | undefined): RunJob {
  const { record } = event;
  const work = step ?? record;
  const teams = teamsFor(state, record, step);
  const patient = isPatient(state, record);
  const terms = step && stepTerms(state, record, step);
  return {
    kind: 'job',
    event,
    step: step?.name,
    work,
    inLine: false,
    serial: record.serial,
    priority: record.priority,
    teams,
    readyAt: work.readyAt ?? Math.max(record.at, ...needsOf(record, step).map(({ finishedAt }) => finishedAt!)),
    deadline: terms?.deadline ?? record.deadline,
    duration: durationOf(state, record, step),
    patient,
    nextSteps: terms?.nextSteps ?? NO_STEPS,
    avoid: state.now < sparedUntil(state, work, patient) ? whomToAvoid(state, work.declinedBy!, teams) : NOBODY,
  };
}

function lineUp(state: RunState, job: RunJob): void {
  if (job.readyAt > state.now) return state.timers.set(job, job.readyAt);
  job.inLine = true;
  state.dispatcher.add(job);
  replan(state);
  if (job.avoid.length > 0) state.timers.set(job, sparedUntil(state, job.work, job.patient));
}

function leaveLine(state: RunState, job: RunJob): void {
  state.timers.clear(job);
  if (job.inLine) state.dispatcher.remove(job);
  job.inLine = false;
}

const expectedEnd = ({ startedAt, booking }: Work): number => (startedAt ?? booking!.at) + booking!.duration;

/** When a booked job's worker should have answered, or Infinity for a person who is at work on it. */
export function answerDueAt(state: RunState, { work }: RunJob): number {
  if (state.workers.get(work.worker!)!.external) {
    return work.status === 'assigned' ? work.booking!.at + fromReal(state, ANSWER_WITHIN.external) : Infinity;
  }
  return (work.status === 'assigned' ? work.booking!.at : expectedEnd(work)) + fromReal(state, ANSWER_WITHIN.simulated);
}

/** Puts a booked job in its worker's hands, or notes that it has begun. */
export function holdJob(state: RunState, job: RunJob): void {
  leaveLine(state, job);
  const worker = state.workers.get(job.work.worker!)!;
  worker.jobs.add(job);
  if (!worker.external) worker.standing.busyUntil = Math.max(worker.standing.busyUntil, expectedEnd(job.work));
  refreshWorker(state, worker);
  const dueAt = answerDueAt(state, job);
  if (dueAt < Infinity) state.timers.set(job, dueAt);
}

/** Takes a job out of line or from its worker, before the record forgets who that was. */
export function dropJob(state: RunState, job: RunJob, workerIsFreed = false): void {
  leaveLine(state, job);
  job.event.jobs = job.event.jobs.filter((other) => other !== job);
  if (!job.work.booking) return;
  const worker = state.workers.get(job.work.worker!)!;
  worker.jobs.delete(job);
  if (workerIsFreed && !worker.external && job.work.booking.duration > 0) {
    const ends = [...worker.jobs].map(({ work }) => expectedEnd(work));
    worker.standing.busyUntil = Math.max(worker.standing.lastFinishedAt, ...ends);
  }
  refreshWorker(state, worker);
}

/** Makes a job of whatever is ready in the event and has none. */
export function openJobs(state: RunState, event: OpenEvent): void {
  for (const step of event.record.steps ?? [undefined]) {
    if (!isOpen(step ?? event.record) || needsOf(event.record, step).some(isOpen)) continue;
    if (event.jobs.some((job) => job.step === step?.name)) continue;
    const job = createJob(state, event, step);
    event.jobs.push(job);
    if (job.work.booking) holdJob(state, job);
    else lineUp(state, job);
  }
}

/** A waiting job's timer: it has become ready, or those who turned it down may be asked again. */
export function wakeJob(state: RunState, job: RunJob): void {
  dropJob(state, job);
  openJobs(state, job.event);
}
