// Reading and cancelling events. The organizer answers for a run that it has, since MongoDB lags.
import * as z from 'zod';
import { type EventRecord, isOpen } from '../../../domain/history/event-record.ts';
import { PRIORITIES } from '../../../domain/spec/fields.ts';
import { LONGEST_WAIT } from '../../shared/call-timing.ts';
import { type Caller, ownerFor } from '../access/caller.ts';
import { shownTo } from '../access/guests.ts';
import type { Coordinator } from '../coordinator.ts';
import { Problem, granted, unavailable } from '../http/problem.ts';
import { route, whileWaiting } from '../http/route.ts';
import { tell } from '../tell.ts';
import * as answers from './answers.ts';
import { afterNumber, expectedRun, limit, text, whichRun } from './fields.ts';
import { storedRun } from './runs.ts';

const NOT_YET = 'the event is not yet in MongoDB';

async function fromOrganizer(coordinator: Coordinator, name: string, run: string, id: string): Promise<EventRecord> {
  const { weddings, ask, archive } = coordinator;
  const answer = await ask(weddings.get(name), 'event', { run, id }).catch((problem: Problem) => problem);
  if (answer !== 'stored' && !(answer instanceof Problem)) return granted(answer);
  // An outcome never changes, so a stored one is as good as the organizer's word.
  const stored = await archive.event(run, id);
  if (stored && !isOpen(stored)) return stored;
  throw answer === 'stored' ? unavailable(NOT_YET) : answer;
}

interface Whereabouts {
  name: string;
  /** A run's id, number or name. Default: the latest. */
  run?: string;
  id: string;
}

async function lookUp(
  coordinator: Coordinator,
  caller: Caller,
  { name, run: which, id }: Whereabouts,
): Promise<EventRecord> {
  const owner = ownerFor(caller, name);
  const wedding = coordinator.weddings.find(name);
  const progress = wedding && coordinator.weddings.progressOf(wedding);
  const run = progress?.run;
  const latest = run && [undefined, 'latest', run.id, run.name, String(run.number)].includes(which) ? run : undefined;
  if (latest && !progress!.settled) return fromOrganizer(coordinator, name, latest.id, id);

  const record = latest ? await coordinator.archive.run(owner, latest.id) : await storedRun(coordinator, owner, which);
  const event = record && (await coordinator.archive.event(record.header.id, id));
  if (event) return event;
  if (latest && record?.totals.accepted !== latest.totals.accepted) throw unavailable(NOT_YET);
  throw new Problem(404, `there is no event "${id}"`);
}

export const findEvent = async (coordinator: Coordinator, caller: Caller, event: Whereabouts): Promise<EventRecord> =>
  shownTo(caller, await lookUp(coordinator, caller, event));

export const eventRoutes = [
  route({
    method: 'get',
    path: '/weddings/:name/events/:id',
    summary: "Read an event's state",
    roles: ['guest'],
    answer: answers.event,
    query: z.object({
      run: whichRun,
      seen: z
        .enum(answers.STATUSES)
        .optional()
        .describe('The status that you know. The answer waits up to 20 s for another.'),
    }),
    async handle(coordinator, { params, query: { run, seen }, caller, response }) {
      const event = await findEvent(coordinator, caller, { ...params, run });
      if (event.status !== seen || !isOpen(event)) return event;
      const wedding = coordinator.weddings.get(params.name);
      const watch = { run: coordinator.weddings.progressOf(wedding)!.run!.id, id: event.id, seen, wait: LONGEST_WAIT };
      await coordinator.ask(wedding, 'eventChange', watch, whileWaiting(response, LONGEST_WAIT));
      return findEvent(coordinator, caller, { ...params, run });
    },
  }),

  route({
    method: 'delete',
    path: '/weddings/:name/events/:id',
    summary: 'Cancel an event that has not started',
    roles: ['guest'],
    answer: answers.event,
    query: z.object({ run: expectedRun }),
    async handle(coordinator, { params: { name, id }, query, caller }) {
      const run = coordinator.weddings.openRun(coordinator.weddings.get(name), query.run).id;
      if (caller.role === 'guest') await findEvent(coordinator, caller, { name, run, id });
      await tell(coordinator, name, { type: 'cancel', id }, run);
      return findEvent(coordinator, caller, { name, run, id });
    },
  }),

  route({
    method: 'get',
    path: '/weddings/:name/events',
    summary: "List a run's stored events, in order of acceptance. A guest gets only their own",
    roles: ['guest'],
    answer: answers.page(answers.event).extend({ run: z.string() }),
    query: z.object({
      run: whichRun,
      status: z.enum(answers.STATUSES).optional(),
      priority: z.enum(PRIORITIES).optional(),
      event_type: text.optional(),
      team: text.optional(),
      worker: text.optional(),
      guest: text.optional(),
      limit,
      after: afterNumber,
    }),
    async handle(coordinator, { params, query: { run, limit: most, after, ...filter }, caller }) {
      const stored = await storedRun(coordinator, ownerFor(caller, params.name), run);
      if (caller.role === 'guest') filter.guest = caller.id;
      const { items, next } = await coordinator.archive.events(stored, filter, { limit: most, after });
      return { run: stored.header.id, items: items.map((event) => shownTo(caller, event)), next };
    },
  }),
];
