import { type EventRecord, isOpen } from '../../domain/history/event-record.ts';
import type { Outcome } from '../../domain/history/facts.ts';
import { percentile95, sum } from '../statistics.ts';

export interface Tally extends Record<Outcome | 'open', number> {
  total: number;
  stress: number;
  /** From arrival to the start of handling, of the events that were started. */
  wait?: { mean: number; p95: number; longest: number };
}

/** The team that took the event or, failing that, the first that could have. */
export const teamOf = (event: EventRecord): string =>
  event.team ?? event.steps?.[0]?.team ?? event.teams[0] ?? 'no team';

export function tally(events: readonly EventRecord[]): Tally {
  const sums = { total: events.length, stress: 0, handled: 0, late: 0, expired: 0, failed: 0, cancelled: 0, open: 0 };
  const waits: number[] = [];
  for (const event of events) {
    sums[isOpen(event) ? 'open' : (event.status as Outcome)] += 1;
    if (event.cause !== undefined) sums.stress += 1;
    if (event.startedAt !== undefined) waits.push(Math.max(0, event.startedAt - event.at));
  }
  if (waits.length === 0) return sums;
  const longest = waits.reduce((a, b) => Math.max(a, b));
  return { ...sums, wait: { mean: sum(waits) / waits.length, p95: percentile95(waits), longest } };
}
