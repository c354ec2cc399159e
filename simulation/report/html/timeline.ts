// Each worker's day: the routine, the jobs and, for each team, the events that it missed.
import type { EventRecord, Work } from '../../../domain/history/event-record.ts';
import type { RunReport } from '../../../domain/history/report.ts';
import type { Routine } from '../../../domain/spec/rules.ts';
import type { RosterEntry } from '../../../domain/staff/roster.ts';
import { formatDuration } from '../../../domain/time.ts';
import { groupBy } from '../../statistics.ts';
import { labelsOf } from '../sheets.ts';
import { teamOf } from '../tally.ts';
import { CAUSES, count, counted, hoursAndMinutes } from '../words.ts';
import { type Day, WIDTH, axis, rounded, xOf } from './day.ts';
import { type Content, type Markup, markup } from './markup.ts';

const MAX_LANES_PER_TEAM = 50;
/** Above this many events, blocks that touch are merged and have no tooltips, so that the page stays light. */
const MAX_DETAILED_EVENTS = 3000;
const THINNEST = 1.5;

interface Block {
  event: EventRecord;
  step?: string;
  worker?: string;
  from: number;
  to: number;
}

interface Drawing {
  day: Day;
  describe?: (block: Block) => string;
}

function* jobsOf({ events }: RunReport, day: Day): Generator<Block> {
  for (const event of events) {
    const works: (Work & { name?: string })[] = event.steps ?? [event];
    for (const { name: step, worker, startedAt: from, finishedAt } of works) {
      if (from !== undefined) yield { event, step, worker, from, to: finishedAt ?? event.closedAt ?? day.latest };
    }
  }
}

function describer({ rules }: RunReport): Drawing['describe'] {
  const labelOf = labelsOf(rules);
  return ({ event, step, from }) => {
    const outcome = event.cause ? `${event.status}: ${CAUSES[event.cause].name}` : event.status;
    return `${hoursAndMinutes(from)} ${labelOf(event.event_type)}${step ? `, step ${step}` : ''} (${event.priority}), ${outcome}`;
  };
}

function draw(blocks: Block[], kind: string, { day, describe }: Drawing): Content {
  const spans = blocks.map((block) => {
    const x = xOf(day, block.from);
    return { block, x, end: Math.max(x + THINNEST, xOf(day, block.to) - THINNEST / 2) };
  });
  if (describe) {
    return spans.map(
      ({ block, x, end }) =>
        markup`<rect class="${kind}" x="${x}" width="${rounded(end - x)}" height="1"><title>${describe(block)}</title></rect>`,
    );
  }
  const merged: typeof spans = [];
  for (const span of spans.sort((a, b) => a.x - b.x)) {
    const last = merged.at(-1);
    if (last && span.x <= last.end + THINNEST) last.end = Math.max(last.end, span.end);
    else merged.push(span);
  }
  return markup`<path class="${kind}" d="${merged.map(({ x, end }) => `M${x} 0H${rounded(end)}V1H${x}z`)}"/>`;
}

/** One dashed line draws every working phase. */
function duties({ working, idle }: Routine, offset: number, day: Day): Content {
  const length = (span: number): number => Number(((span / day.end) * WIDTH).toPrecision(6));
  return (
    working > 0 &&
    markup`<path class="duty" d="M0 .5H${WIDTH}" stroke-dasharray="${length(working)} ${length(idle)}" stroke-dashoffset="${length(offset)}"/>`
  );
}

const lane = (kind: string, name: string, summary: string, shapes: Content): Markup =>
  markup`<span class="${kind}">${name}</span><svg class="${kind}" viewBox="0 0 ${WIDTH} 1" preserveAspectRatio="none"
role="img" aria-label="${name}: ${summary}">${shapes}</svg>`;

function workerLane(
  { id, offset }: RosterEntry,
  routine: Routine | undefined,
  jobs: Block[],
  drawing: Drawing,
): Markup {
  const inTime = jobs.filter(({ event }) => event.cause === undefined);
  const marked = jobs.filter(({ event }) => event.cause !== undefined);
  return lane('lane', id, counted(jobs.length, 'job'), [
    routine && duties(routine, offset, drawing.day),
    draw(inTime, 'job', drawing),
    draw(marked, 'late', drawing),
  ]);
}

function missLane(missed: EventRecord[], drawing: Drawing): Markup {
  const blocks = missed.map((event) => ({ event, from: event.at, to: event.at }));
  return lane('misses', `${count(missed.length)} missed`, 'by arrival', draw(blocks, 'miss', drawing));
}

const evenSample = <Item>(items: Item[], most: number): Item[] =>
  items.length <= most ? items : Array.from({ length: most }, (_, n) => items[Math.floor((n * items.length) / most)]!);

function routineInWords(routine: Routine | undefined): string {
  if (!routine) return 'no longer at the wedding';
  if (routine.working === 0) return 'always available';
  return `${formatDuration(routine.working)} on duties, then ${formatDuration(routine.idle)} Idle`;
}

export function timeline(run: RunReport, day: Day): Markup {
  const drawing = { day, describe: run.events.length <= MAX_DETAILED_EVENTS ? describer(run) : undefined };
  const routines = new Map(run.rules.teams.map(({ name, routine }) => [name, routine]));
  const jobs = groupBy(jobsOf(run, day), ({ worker }) => worker);
  const misses = groupBy(
    run.events.filter(({ cause }) => cause !== undefined),
    teamOf,
  );
  const teams = [...groupBy(run.workers, ({ team }) => team, [...routines.keys()])].map(([team, workers]) => {
    const routine = routines.get(team);
    const shown = evenSample(workers, MAX_LANES_PER_TEAM);
    const staff = `${shown.length < workers.length ? `${shown.length} shown of ` : ''}${counted(workers.length, 'worker')}`;
    return markup`<h4>${team} <small>${staff}, ${routineInWords(routine)}</small></h4><div class="lanes">
${shown.map((worker) => workerLane(worker, routine, jobs.get(worker.id) ?? [], drawing))}
${misses.has(team) && missLane(misses.get(team)!, drawing)}<span></span>${axis(day)}</div>`;
  });
  const late = run.events.some(({ cause, startedAt }) => cause !== undefined && startedAt !== undefined);
  return markup`<section class="card"><h3>Each worker's day</h3>
<ul class="legend"><li class="duty">Regular duties</li><li class="idle">Idle</li><li class="job">Handling an event</li>
${late && markup`<li class="late">Handling one that earned a mark</li>`}<li class="miss">Missed</li></ul>
${teams}</section>`;
}
