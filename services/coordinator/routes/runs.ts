// Stored runs and their reports, also of weddings that were deleted.
import { pipeline } from 'node:stream/promises';
import * as z from 'zod';
import { reportRun, summarizeRun } from '../../../domain/history/report.ts';
import type { RunRecord } from '../../../domain/history/run-record.ts';
import { EVENT_FILE_FORMATS, streamEventFile } from '../../../simulation/guests/write.ts';
import { REPORT_CSP } from '../../../simulation/report/html.ts';
import { renderJson } from '../../../simulation/report/json.ts';
import { ownerFor } from '../access/caller.ts';
import type { Owner } from '../archive.ts';
import type { Coordinator } from '../coordinator.ts';
import { Problem } from '../http/problem.ts';
import { route } from '../http/route.ts';
import { reportPage } from '../report-page.ts';
import * as answers from './answers.ts';
import { afterText, limit } from './fields.ts';

export async function storedRun({ archive }: Coordinator, owner: Owner, which?: string): Promise<RunRecord> {
  const run = await archive.run(owner, which);
  if (!run) throw new Problem(404, `no run ${which === undefined ? '' : `"${which}" `}of "${owner.name}" is stored`);
  return run;
}

const paging = z.object({ limit, after: afterText });

export const runRoutes = [
  route({
    method: 'get',
    path: '/runs',
    summary: 'List the runs of all weddings, oldest first',
    roles: [],
    answer: answers.page(answers.run),
    query: paging,
    handle: ({ archive }, { query }) => archive.runs({}, query),
  }),

  route({
    method: 'get',
    path: '/weddings/:name/runs',
    summary: "List a wedding's runs, oldest first",
    roles: [],
    answer: answers.page(answers.run),
    query: paging,
    handle: ({ archive }, { params, query, caller }) => archive.runs(ownerFor(caller, params.name), query),
  }),

  route({
    method: 'get',
    path: '/weddings/:name/runs/:run',
    summary: "Read a run's totals, by its id, number or name, or `latest`",
    roles: [],
    answer: answers.run.extend({
      byType: z.record(z.string(), z.array(z.int())).describe('Accepted and handled events, by `priority/type`.'),
    }),
    async handle(coordinator, { params, caller }) {
      const run = await storedRun(coordinator, ownerFor(caller, params.name), params.run);
      return { ...summarizeRun(run), byType: run.byType };
    },
  }),

  route({
    method: 'get',
    path: '/weddings/:name/runs/:run/report',
    summary: "Read a run's report, as `simulate -o json` prints it",
    roles: [],
    query: z.object({ events: z.enum(['all', 'none']).default('all').describe('`none` leaves `events` empty.') }),
    answer: z.object({
      wedding: z.string(),
      runs: z.array(answers.run.extend({ events: z.array(answers.event), rejected: answers.rejections })),
    }),
    async handle(coordinator, { params, query, caller, response }) {
      const run = await storedRun(coordinator, ownerFor(caller, params.name), params.run);
      const report = renderJson({ wedding: run.header.wedding.name, runs: [reportRun(run, [])] }, ({ id }) =>
        query.events === 'all' ? coordinator.archive.allEvents(id) : [],
      );
      await pipeline(report, response.type('json')).catch(() => response.destroy());
      return undefined;
    },
  }),

  route({
    method: 'get',
    path: '/weddings/:name/runs/:run/report.html',
    summary: "Read a run's report, as the page that `simulate -o html` writes",
    roles: [],
    answer: ['text/html'],
    async handle(coordinator, { params, caller, response }) {
      const run = await storedRun(coordinator, ownerFor(caller, params.name), params.run);
      const page = await reportPage(coordinator.archive, run);
      response.set('content-security-policy', REPORT_CSP).type('html').send(page);
      return undefined;
    },
  }),

  route({
    method: 'get',
    path: '/weddings/:name/runs/:run/event-file',
    summary: "Download a run's events as a file that `simulate` and `plan` read",
    roles: [],
    query: z.object({ format: z.enum(EVENT_FILE_FORMATS).default('json') }),
    answer: ['application/json', 'text/csv'],
    async handle(coordinator, { params, query: { format }, caller, response }) {
      const run = await storedRun(coordinator, ownerFor(caller, params.name), params.run);
      response.attachment(`${run.header.wedding.name}-${run.header.number}-events.${format}`);
      const file = streamEventFile(coordinator.archive.allEvents(run.header.id), format);
      await pipeline(file, response).catch(() => response.destroy());
      return undefined;
    },
  }),
];
