// What a planner is told of cues. Times are real.
import type { Cue } from '../../domain/cues/cue.ts';
import type { Broker } from '../../domain/cues/schema.ts';
import type { Batch, CueRecord, CueStatus } from '../../domain/cues/sheet.ts';
import { eventIdOf } from '../../domain/cues/timekeeping.ts';
import { type Refusal, unknown } from '../../domain/run/inputs.ts';
import type { RunState } from '../../domain/run/state.ts';
import { realTime } from '../../domain/time.ts';
import { type Page, type Paging, pageByKey } from '../shared/paging.ts';
import type { Organizer } from './organizer.ts';
import { look } from './watch.ts';

const ON_THE_BOARD = { pending: 10, closed: 5 };

export interface CueView {
  batch: string;
  name: string;
  status: CueStatus;
  dueAt: number;
  closedAt?: number;
  topic?: string;
  brokers?: { broker: Broker; status: CueStatus; at?: number; error?: string }[];
  event_type?: string;
  event?: string;
  error?: string;
}

export interface BatchSummary {
  id: string;
  counts: Record<CueStatus, number>;
}

export interface BatchView extends BatchSummary {
  cues: CueView[];
}

export interface CueBoard {
  counts: Record<CueStatus, number>;
  /** The last few that closed and the next few that are pending, in order of time. */
  cues: CueView[];
}

const statusOf = ({ stage }: CueRecord): CueStatus => (stage === 'waiting' || stage === 'sending' ? 'pending' : stage);

function viewCue({ record }: RunState, cue: CueRecord): CueView {
  const { batch, name, message, event, answers, closedAt, error } = cue;
  const status = statusOf(cue);
  const brokers = message?.brokers.map((broker) => {
    const answer = answers?.[broker];
    return { broker, status: answer ? (answer.error === undefined ? 'done' : 'failed') : status, ...answer } as const;
  });
  const dueAt = Math.ceil(realTime(record.header.clock, cue.dueAt));
  const raised = { event_type: event?.event_type, event: event && status === 'done' ? eventIdOf(cue) : undefined };
  return { batch, name, status, dueAt, closedAt, topic: message?.topic, brokers, ...raised, error };
}

export function countCues(batches: Iterable<Batch>): Record<CueStatus, number> {
  const counts = { pending: 0, done: 0, failed: 0, cancelled: 0 };
  for (const { cues } of batches) for (const cue of cues.values()) counts[statusOf(cue)] += 1;
  return counts;
}

const summarize = (batch: Batch): BatchSummary => ({ id: batch.id, counts: countCues([batch]) });

/** Keeps the `most` cues with the lowest rank, without sorting thousands at each look at the board. */
function keepBest(best: CueRecord[], cue: CueRecord, most: number, rank: (cue: CueRecord) => number): void {
  if (best.length === most && rank(cue) >= rank(best.at(-1)!)) return;
  best.push(cue);
  best.sort((a, b) => rank(a) - rank(b)).splice(most);
}

export function viewCueBoard(state: RunState): CueBoard {
  const [next, last]: [CueRecord[], CueRecord[]] = [[], []];
  const soonest = ({ dueAt }: CueRecord): number => dueAt;
  const latest = ({ closedAt }: CueRecord): number => -closedAt!;
  for (const { cues } of state.cues.batches.values()) {
    for (const cue of cues.values()) {
      if (cue.closedAt === undefined) keepBest(next, cue, ON_THE_BOARD.pending, soonest);
      else if (cue.stage !== 'cancelled') keepBest(last, cue, ON_THE_BOARD.closed, latest);
    }
  }
  const cues = [...last.toReversed(), ...next].map((cue) => viewCue(state, cue));
  return { counts: countCues(state.cues.batches.values()), cues };
}

type Named = { run: string; batch: string };

const cueBatch = (organizer: Organizer, { run, batch: id }: Named): Promise<BatchView | Refusal> =>
  look(organizer, run, (state) => {
    const batch = state.cues.batches.get(id);
    if (!batch) return unknown(`there is no batch of cues "${id}"`);
    return { ...summarize(batch), cues: [...batch.cues.values()].map((cue) => viewCue(state, cue)) };
  });

export const cueCalls = {
  cueBatch,

  async setCues(organizer: Organizer, { run, batch, cues }: Named & { cues: Cue[] }): Promise<BatchView | Refusal> {
    return (await organizer.tell(run, { type: 'set-cues', batch, cues })) ?? cueBatch(organizer, { run, batch });
  },

  async cancelCues(
    organizer: Organizer,
    { run, batch, name }: Named & { name?: string },
  ): Promise<BatchView | Refusal> {
    return (await organizer.tell(run, { type: 'cancel-cues', batch, name })) ?? cueBatch(organizer, { run, batch });
  },

  cueBatches: (
    organizer: Organizer,
    { run, status, ...paging }: Paging<string> & { run: string; status?: CueStatus },
  ): Promise<Page<BatchSummary> | Refusal> =>
    look(organizer, run, ({ cues: { batches } }) => {
      const found = Array.from(batches.values(), summarize).filter(({ counts }) => !status || counts[status] > 0);
      return pageByKey(found, paging, ({ id }) => id);
    }),
};
