import type { EventRecord } from '../../domain/history/event-record.ts';
import type { MarkCause } from '../../domain/history/facts.ts';
import { MAX_WORKERS_PER_TEAM } from '../../domain/spec/fields.ts';
import type { Rules } from '../../domain/spec/rules.ts';
import { CAUSES, count } from '../report/words.ts';
import { groupBy, largestFirst } from '../statistics.ts';
import { type Staff, play } from './staff.ts';
import { type Wedding, eventsIn } from './weddings.ts';
import { mean, meanShare } from './words.ts';

const LISTED_TYPES = 5;

function remedy(cause: MarkCause, { shifts, policy }: Rules): string {
  if (cause === 'slow_handling') return 'Shorten the handling time, or lengthen the timeframe';
  if (cause === 'failed') return "Lower the simulation's failureRate";
  if (shifts === 'together') {
    return 'A whole team is away at once: plan with --shifts staggered, or shorten the routines';
  }
  if (policy === 'priority') return 'Plan with --policy deadline, or lengthen the timeframes';
  return `Lengthen the timeframes, or share the work among more teams of at most ${count(MAX_WORKERS_PER_TEAM)}`;
}

function typesOf(events: EventRecord[]): string {
  const types = [...new Set(events.map(({ event_type }) => event_type))].sort();
  const more = types.length > LISTED_TYPES ? ` and ${types.length - LISTED_TYPES} more` : '';
  return types.slice(0, LISTED_TYPES).join(', ') + more;
}

/** Why even an ample staff leaves more stress than is allowed. */
export function explainImpossible(rules: Rules, ample: Staff, weddings: Wedding[], allowed: number): string {
  const marked = weddings.flatMap((wedding) => play(rules, ample, wedding).events.filter(({ cause }) => cause));
  const least = meanShare({ stress: marked.length / weddings.length, events: eventsIn(weddings) / weddings.length });
  const causes = largestFirst(groupBy(marked, ({ cause }) => cause!));
  return [
    `no staff keeps mean stress within ${mean(allowed)}: with any number of workers it is still ${least}.`,
    ...causes.flatMap(([cause, events]) => [
      `  ${CAUSES[cause].name}: ${mean(events.length / weddings.length)} (${typesOf(events)})`,
      `    ${remedy(cause, rules)}.`,
    ]),
  ].join('\n');
}
