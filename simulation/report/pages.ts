// The formats that list every event write them a page at a time, so that a million need no more memory than a page.
import type { EventRecord } from '../../domain/history/event-record.ts';
import type { RunReport } from '../../domain/history/report.ts';

const PAGE_SIZE = 200;

/** Where a run's events come from: the report itself, a database or the API. */
export type EventPages = (run: RunReport) => AsyncIterable<EventRecord[]> | Iterable<EventRecord[]>;

export function* inPages<Item>(items: readonly Item[]): Generator<Item[]> {
  for (let first = 0; first < items.length; first += PAGE_SIZE) yield items.slice(first, first + PAGE_SIZE);
}

export const ownEvents: EventPages = ({ events }) => inPages(events);
