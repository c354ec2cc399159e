// Each worker's status and current work.
import type { RunState, RunWorker } from '../../domain/run/state.ts';
import type { Routine } from '../../domain/spec/rules.ts';
import { isIdle } from '../../domain/staff/routine.ts';
import { type Page, type Paging, pageOf } from '../shared/paging.ts';

export interface WorkerView {
  id: string;
  team: string;
  name?: string;
  external: boolean;
  status: 'absent' | 'idle' | 'on_duties' | 'assigned' | 'handling';
  routine: Routine;
  offset: number;
  work: { event: string; event_type: string; step?: string }[];
}

export type WorkerQuery = Paging<number> & Partial<Pick<WorkerView, 'team' | 'status'>>;

export function statusOf({ now }: RunState, { jobs, present, routine, offset }: RunWorker): WorkerView['status'] {
  if (jobs.size > 0) return [...jobs].some(({ work }) => work.status === 'handling') ? 'handling' : 'assigned';
  if (!present) return 'absent';
  return isIdle(routine, offset, Math.max(0, now)) ? 'idle' : 'on_duties';
}

export function viewWorker(state: RunState, worker: RunWorker): WorkerView {
  const { id, team, external, routine, offset, standing, jobs } = worker;
  const work = [...jobs].map(({ event: { record }, step }) => ({
    event: record.id,
    event_type: record.event_type,
    step,
  }));
  return { id, team, name: standing.lastHost?.name, external, status: statusOf(state, worker), routine, offset, work };
}

export const isOnStaff = ({ standing, jobs }: RunWorker): boolean => !standing.retired || jobs.size > 0;

/** The cursor is a place on the roster, which only grows. */
export function listWorkers(state: RunState, query: WorkerQuery): Page<WorkerView> {
  const { team, status, limit, after = -1 } = query;
  const found = [...[...state.workers.values()].entries()].filter(
    ([place, worker]) =>
      place > after &&
      isOnStaff(worker) &&
      (team === undefined || worker.team === team) &&
      (status === undefined || statusOf(state, worker) === status),
  );
  const { items, next } = pageOf(found, limit, ([place]) => place);
  return { items: items.map(([, worker]) => viewWorker(state, worker)), next };
}
