// The planner watches the open run, reassigns its events and changes its handling times.
import * as z from 'zod';
import { suggest, typeName } from '../../../domain/names.ts';
import { boundedMap, duration, typeField } from '../../../domain/spec/fields.ts';
import { formatDuration, parseDuration } from '../../../domain/time.ts';
import { LONGEST_WAIT } from '../../shared/call-timing.ts';
import type { Coordinator } from '../coordinator.ts';
import { Problem, granted } from '../http/problem.ts';
import { route, whileWaiting } from '../http/route.ts';
import { tell } from '../tell.ts';
import type { Wedding } from '../weddings.ts';
import * as answers from './answers.ts';
import { cueBoard } from './cues.ts';
import { deviceBoard } from './devices.ts';
import { findEvent } from './events.ts';
import { afterNumber, limit, seen, text } from './fields.ts';

const handlingTimes = boundedMap(typeField, duration, 256).describe('By event type, such as `{"brawl": "90s"}`.');

const alert = z.object({ kind: z.string(), subject: z.string(), text: z.string(), at: answers.weddingMs });

async function readHandlingTimes({ weddings, ask }: Coordinator, wedding: Wedding): Promise<object> {
  const run = weddings.progressOf(wedding)?.run;
  const isOpen = run?.state === 'running';
  const types = isOpen ? granted(await ask(wedding, 'eventTypes', { run: run.id })) : wedding.rules.eventTypes;
  return Object.fromEntries(types.map(({ name, handlingTime }) => [name, formatDuration(handlingTime)]));
}

export const boardRoutes = [
  route({
    method: 'get',
    path: '/weddings/:name/board',
    summary: 'Read the open run at a glance. With `seen`, wait for a change first',
    roles: [],
    query: z.object({ seen }),
    answer: z.looseObject({
      version: answers.version,
      now: answers.weddingMs,
      run: answers.run,
      labels: z.record(z.string(), z.string()).describe('Of event types, by name.'),
      teams: z.array(z.object({ name: z.string(), external: z.boolean(), waiting: z.int(), present: z.int() })),
      events: z.array(answers.event).describe('The 200 open ones with the nearest deadlines.'),
      workers: z.array(answers.worker).describe('At most 500, people first.'),
      alerts: z.array(alert).describe('The latest 100, oldest first.'),
      cues: cueBoard,
      devices: deviceBoard,
    }),
    async handle({ weddings, ask }, { params, query, response }) {
      const wedding = weddings.get(params.name);
      const watch = { run: weddings.openRun(wedding).id, seen: query.seen, wait: LONGEST_WAIT };
      return granted(await ask(wedding, 'board', watch, whileWaiting(response, LONGEST_WAIT)));
    },
  }),

  route({
    method: 'get',
    path: '/weddings/:name/workers',
    summary: 'List the workers of the open run, each with status and current work',
    roles: [],
    query: z.object({
      team: text.optional(),
      status: answers.worker.shape.status.optional(),
      limit,
      after: afterNumber,
    }),
    answer: answers.page(answers.worker),
    async handle({ weddings, ask }, { params, query }) {
      const wedding = weddings.get(params.name);
      return granted(await ask(wedding, 'workers', { run: weddings.openRun(wedding).id, ...query }));
    },
  }),

  route({
    method: 'post',
    path: '/weddings/:name/events/:id/reassign',
    summary: 'Take an event from its worker, and give it to the named one or else to the next who can',
    roles: [],
    body: z.object({ worker: text.optional(), step: text.optional() }),
    answer: answers.event,
    async handle(coordinator, { params: { name, id }, body, caller }) {
      await tell(coordinator, name, { type: 'reassign', id, ...body });
      return findEvent(coordinator, caller, { name, id });
    },
  }),

  route({
    method: 'get',
    path: '/weddings/:name/handling-times',
    summary: 'Read the handling time of each event type',
    roles: [],
    answer: handlingTimes,
    handle: (coordinator, { params }) => readHandlingTimes(coordinator, coordinator.weddings.get(params.name)),
  }),

  route({
    method: 'patch',
    path: '/weddings/:name/handling-times',
    summary: 'Change some handling times for the rest of a live run',
    roles: [],
    body: handlingTimes,
    answer: handlingTimes,
    async handle(coordinator, { params, body }) {
      const wedding = coordinator.weddings.get(params.name);
      const { live } = coordinator.weddings.openRun(wedding);
      if (!live) throw new Problem(409, 'a simulation keeps the handling times that it started with');
      const known = wedding.rules.eventTypes.map(({ name }) => name);
      const changes = Object.entries(body).map(([written, time]): [string, number] => {
        const type = typeName(written);
        if (!known.includes(type)) throw new Problem(400, `unknown type "${written}"; ${suggest(type, known)}`);
        return [type, parseDuration(time)];
      });
      await tell(coordinator, params.name, { type: 'retime', handlingTimes: changes });
      return readHandlingTimes(coordinator, wedding);
    },
  }),
];
