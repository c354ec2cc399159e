import type { Report } from '../../domain/history/report.ts';
import { type EventPages, ownEvents } from './pages.ts';

const separator = (index: number): string => (index > 0 ? ',\n' : '\n');

/** In pieces, with one event a line: a large report is too long for one string. */
export async function* renderJson({ wedding, runs }: Report, eventsOf: EventPages = ownEvents): AsyncGenerator<string> {
  yield `{"wedding":${JSON.stringify(wedding)},"runs":[`;
  for (const [index, run] of runs.entries()) {
    yield `${separator(index)}${JSON.stringify({ ...run, events: undefined }).slice(0, -1)},"events":[`;
    let written = 0;
    for await (const events of eventsOf(run)) {
      yield events.map((event) => separator(written++) + JSON.stringify(event)).join('');
    }
    yield '\n]}';
  }
  yield '\n]}\n';
}
