// One row an event, rejected ones included, so that a pivot table gives any figure of the other formats.
import type { Rejection } from '../../domain/events/event.ts';
import type { EventRecord } from '../../domain/history/event-record.ts';
import type { Report } from '../../domain/history/report.ts';
import { SECOND, formatTimestamp } from '../../domain/time.ts';
import { describeRejection } from '../guests/bad-rows.ts';
import { BYTE_ORDER_MARK, type Cell, csvLines } from '../guests/spreadsheet.ts';
import { type EventPages, inPages, ownEvents } from './pages.ts';
import { teamOf } from './tally.ts';

const COLUMNS = [
  'run',
  'id',
  'timestamp',
  'event_type',
  'priority',
  'description',
  'guest',
  'location',
  'status',
  'stress',
  'cause',
  'team',
  'worker',
  'started',
  'finished',
  'wait_seconds',
  'playbook',
  'error',
] as const;

type Line = Partial<Record<(typeof COLUMNS)[number], Cell>>;

const time = (at: number | undefined): Cell => (at === undefined ? undefined : formatTimestamp(Math.max(0, at)));

const lineOf = (run: string, event: EventRecord): Line => ({
  run,
  id: event.id,
  timestamp: time(event.at),
  event_type: event.event_type,
  priority: event.priority,
  description: event.description,
  guest: event.guest,
  location: event.location,
  status: event.status,
  stress: event.cause === undefined ? 0 : 1,
  cause: event.cause,
  team: teamOf(event),
  worker: event.worker,
  started: time(event.startedAt),
  finished: time(event.finishedAt),
  wait_seconds: event.startedAt === undefined ? undefined : Math.round((event.startedAt - event.at) / SECOND),
  playbook: event.steps
    ?.map(({ name, status, worker }) => `${name} ${status}${worker ? ` (${worker})` : ''}`)
    .join(', '),
  error: event.error,
});

const rejectedLineOf = (run: string, rejection: Rejection): Line => ({
  run,
  status: 'rejected',
  stress: 0,
  error: describeRejection(rejection),
});

const textOf = (lines: Line[]): string => csvLines(lines.map((line) => COLUMNS.map((column) => line[column])));

export async function* renderCsv({ runs }: Report, eventsOf: EventPages = ownEvents): AsyncGenerator<string> {
  yield BYTE_ORDER_MARK + csvLines([[...COLUMNS]]);
  for (const run of runs) {
    for await (const events of eventsOf(run)) yield textOf(events.map((event) => lineOf(run.name, event)));
    for (const page of inPages(run.rejected)) {
      yield textOf(page.map((rejection) => rejectedLineOf(run.name, rejection)));
    }
  }
}
