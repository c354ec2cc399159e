// What a coordinator can ask of the organizer. The coordinator's client takes its types from here.
import type { Rejection } from '../../domain/events/event.ts';
import type { EventRecord } from '../../domain/history/event-record.ts';
import { type RunSummary, summarizeRun } from '../../domain/history/report.ts';
import { type Input, type Refusal, conflict, unknown } from '../../domain/run/inputs.ts';
import { type RunState, findEvent } from '../../domain/run/state.ts';
import type { EventType } from '../../domain/spec/rules.ts';
import type { Page } from '../shared/paging.ts';
import { board } from './board.ts';
import { cueCalls } from './cues.ts';
import { deviceCalls } from './devices.ts';
import type { Organizer } from './organizer.ts';
import { type Watch, look, watch } from './watch.ts';
import { attend, dismiss, report } from './work.ts';
import { type WorkerQuery, type WorkerView, listWorkers } from './workers.ts';

/** `stored` means that it closed so long ago that only MongoDB has it. */
function eventOf(state: RunState, id: string): EventRecord | 'stored' | Refusal {
  return findEvent(state, id) ?? (state.seen.get(id) ? 'stored' : unknown(`there is no event "${id}"`));
}

const isUnknown = (answer: unknown): boolean => (answer as Refusal | undefined)?.refused === 'unknown';

/** An event that was accepted a moment ago may still be in the inbox. */
async function onceHeard<Answer>(organizer: Organizer, ask: () => Promise<Answer>): Promise<Answer> {
  const answer = await ask();
  if (!isUnknown(answer)) return answer;
  await organizer.catchUp();
  return ask();
}

export interface StartCall {
  run: string;
  input?: string;
  rejected?: { count: number; rejections: Rejection[] };
}

export const calls = {
  /** Idempotent. It is refused until the teams are present, and the run then starts without being asked again. */
  async start(organizer: Organizer, { run, input, rejected }: StartCall): Promise<RunSummary | Refusal> {
    organizer.askToStart(run, input);
    const started = await organizer.read((state) => state?.record.header.id === run);
    if (!started) return conflict("the run is waiting for its teams' pods, or for the last run to settle");
    if (rejected?.count) await organizer.tell(run, { type: 'rejections', key: 'file', ...rejected });
    return look(organizer, run, ({ record }) => summarizeRun(record));
  },

  async end(organizer: Organizer, { run }: { run: string }): Promise<RunSummary | Refusal> {
    await organizer.catchUp();
    const refusal = await organizer.tell(run, { type: 'end' });
    return refusal ?? look(organizer, run, ({ record }) => summarizeRun(record));
  },

  tell(organizer: Organizer, { run, input }: { run: string; input: Input }): Promise<Refusal | undefined> {
    return onceHeard(organizer, () => organizer.tell(run, input));
  },

  event(organizer: Organizer, { run, id }: { run: string; id: string }): Promise<EventRecord | 'stored' | Refusal> {
    return onceHeard(organizer, () => look(organizer, run, (state) => eventOf(state, id)));
  },

  /** Answers once the event has another status than the one seen. */
  async eventChange(
    organizer: Organizer,
    { id, ...watching }: Watch & { id: string },
    hungUp: AbortSignal,
  ): Promise<void> {
    await watch(
      organizer,
      watching,
      { version: (state) => findEvent(state, id)?.status ?? '', view: () => ({}) },
      hungUp,
    );
  },

  eventTypes(organizer: Organizer, { run }: { run: string }): Promise<EventType[] | Refusal> {
    return look(organizer, run, ({ eventTypes }) => [...eventTypes.values()]);
  },

  workers(organizer: Organizer, query: WorkerQuery & { run: string }): Promise<Page<WorkerView> | Refusal> {
    return look(organizer, query.run, (state) => listWorkers(state, query));
  },

  pulse: async (organizer: Organizer, _nothing: object): Promise<void> => organizer.pulse.hear(),

  attend,
  report,
  dismiss,
  board,
  ...cueCalls,
  ...deviceCalls,
};

export type Calls = typeof calls;
