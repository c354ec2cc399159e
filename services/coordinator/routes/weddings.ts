// Weddings, and the start and end of their runs.
import * as z from 'zod';
import { MAX_LISTED_REJECTIONS } from '../../../domain/history/run-record.ts';
import { pageByKey } from '../../shared/paging.ts';
import type { Progress, RunRequest } from '../../shared/registry-messages.ts';
import { Problem, granted } from '../http/problem.ts';
import { route } from '../http/route.ts';
import type { Wedding, Weddings } from '../weddings.ts';
import * as answers from './answers.ts';
import { afterText, expectedRun, limit } from './fields.ts';

export interface WeddingView {
  name: string;
  uid: string;
  /** The run that should happen now, or was the last to. */
  requested?: RunRequest;
  /** The latest run that started. */
  run?: Progress['run'];
}

const viewOf = (weddings: Weddings, wedding: Wedding): WeddingView => ({
  name: wedding.name,
  uid: wedding.uid,
  requested: wedding.run,
  run: weddings.progressOf(wedding)?.run,
});

const weddingAnswer = z.object({
  name: z.string(),
  uid: z.string(),
  requested: z
    .looseObject({ id: z.string(), number: z.int(), name: z.string(), spec: z.looseObject({}) })
    .optional()
    .describe('The run that should happen now, or was the last to.'),
  run: answers.run.optional().describe('The latest run that started.'),
});

const rejection = z.object({ position: z.int().min(0), reason: z.string().transform((text) => text.slice(0, 1000)) });

export const weddingRoutes = [
  route({
    method: 'get',
    path: '/weddings',
    summary: 'List the weddings that exist, by name',
    roles: [],
    query: z.object({ limit, after: afterText }),
    answer: answers.page(weddingAnswer),
    handle({ weddings }, { query }) {
      const { items, next } = pageByKey(weddings.all(), query, ({ name }) => name);
      return { items: items.map((wedding) => viewOf(weddings, wedding)), next };
    },
  }),

  route({
    method: 'get',
    path: '/weddings/:name',
    summary: 'Read a wedding and how its latest run stands',
    roles: [],
    answer: weddingAnswer,
    handle: ({ weddings }, { params }) => viewOf(weddings, weddings.get(params.name)),
  }),

  route({
    method: 'post',
    path: '/weddings/:name/start',
    summary: 'Start the requested run, if it has not started',
    roles: [],
    answer: answers.run,
    query: z.object({ run: expectedRun }),
    body: z.object({
      input: z.string().max(1000).optional().describe("Where a simulation's events come from, in words."),
      rejected: z
        .object({ count: z.int().min(0), rejections: z.array(rejection).max(MAX_LISTED_REJECTIONS) })
        .optional()
        .describe("The invalid rows of a simulation's file."),
    }),
    async handle({ weddings, ask }, { params, query, body }) {
      const wedding = weddings.get(params.name);
      const run = wedding.run?.id;
      if (!run || wedding.stop || run !== (query.run ?? run)) throw new Problem(409, 'there is no such run to start');
      return granted(await ask(wedding, 'start', { run, ...body }));
    },
  }),

  route({
    method: 'post',
    path: '/weddings/:name/end',
    summary: 'End the run now: open events expire if overdue, and are cancelled otherwise',
    roles: [],
    answer: answers.run,
    query: z.object({ run: expectedRun }),
    async handle({ weddings, ask }, { params, query }) {
      const wedding = weddings.get(params.name);
      return granted(await ask(wedding, 'end', { run: weddings.openRun(wedding, query.run).id }));
    },
  }),

  route({
    method: 'post',
    path: '/weddings/:name/guests-left',
    summary: 'Say that all events are in, so that the run ends when the last has its outcome',
    roles: [],
    answer: z.object({ run: z.string() }),
    status: 202,
    query: z.object({ run: expectedRun }),
    async handle({ weddings, intake }, { params, query }) {
      const wedding = weddings.get(params.name);
      const run = weddings.openRun(wedding, query.run).id;
      await intake.submit(wedding, run, { guestsLeft: true });
      return { run };
    },
  }),
];
