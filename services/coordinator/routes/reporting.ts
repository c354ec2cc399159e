// Guests report events.
import { randomUUIDv7 } from 'node:crypto';
import * as z from 'zod';
import { type Rejection, type ValidEvent, type WeddingEvent, eventSchema } from '../../../domain/events/event.ts';
import { formatTimestamp, weddingTime } from '../../../domain/time.ts';
import { admitReports, ownId } from '../access/guests.ts';
import { Problem } from '../http/problem.ts';
import { route } from '../http/route.ts';
import { MAX_BATCH } from '../limits.ts';
import type { RunProgress, Wedding } from '../weddings.ts';
import * as answers from './answers.ts';
import { expectedRun } from './fields.ts';

const MAX_KEY = 120;

/** A real guest's event happens when it is reported. A simulated one may say when. */
export function arrivalOf({ rules }: Wedding, run: RunProgress, { at }: Pick<ValidEvent, 'at'>): number | string {
  const now = Math.max(0, weddingTime(run.clock, Date.now()));
  if (run.live) return now;
  const arrival = at ?? now;
  if (arrival <= rules.duration) return arrival;
  return `timestamp: ${formatTimestamp(arrival)} is after the wedding's end at ${formatTimestamp(rules.duration)}`;
}

function sortOut(
  wedding: Wedding,
  run: RunProgress,
  given: unknown[],
  idAt: (position: number) => string,
): [WeddingEvent[], Rejection[]] {
  const events: WeddingEvent[] = [];
  const rejections: Rejection[] = [];
  for (const [index, raw] of given.entries()) {
    const event = wedding.validate(raw);
    const at = typeof event === 'string' ? event : arrivalOf(wedding, run, event);
    if (typeof at === 'string') rejections.push({ position: index + 1, reason: at });
    else events.push({ ...(event as ValidEvent), id: (event as ValidEvent).id ?? idAt(index + 1), at });
  }
  return [events, rejections];
}

export const reportingRoutes = [
  route({
    method: 'post',
    path: '/weddings/:name/events',
    summary: 'Report one event, or an array of them',
    roles: ['guest'],
    headers: z.object({
      'Idempotency-Key': z
        .string()
        .max(MAX_KEY)
        .optional()
        .describe('Gives events that have no `id` the same ones on a repeat.'),
    }),
    rawBody: z
      .union([eventSchema, z.array(eventSchema).max(MAX_BATCH)])
      .describe('Each event is validated by itself: the valid ones of an array are taken, and the rest listed.'),
    answer: z.union([
      z.object({ run: z.string(), id: z.string() }),
      z.object({ run: z.string(), ids: z.array(z.string()), rejected: answers.rejections }),
    ]),
    status: 202,
    query: z.object({ run: expectedRun }),
    async handle({ weddings, intake }, { params, query, caller, request, response }) {
      const wedding = weddings.get(params.name);
      const run = weddings.openRun(wedding, query.run);
      const body: unknown = request.body;
      const given: unknown[] = Array.isArray(body) ? body : [body];
      if (given.length > MAX_BATCH) throw new Problem(413, `a batch may have at most ${MAX_BATCH} events`);
      // Ids that grow with time cost MongoDB's index far less than random ones.
      const key = request.get('idempotency-key') || randomUUIDv7();
      if (key.length > MAX_KEY) throw new Problem(400, `Idempotency-Key: must be at most ${MAX_KEY} characters`);
      const isGuest = caller.role === 'guest';
      if (isGuest) await admitReports(caller, wedding, given);

      const [events, rejections] = sortOut(wedding, run, given, (position) =>
        given === body ? `${key}.${position}` : key,
      );
      for (const event of isGuest ? events : []) {
        event.id = ownId(caller, event.id);
        event.guest = caller.id;
        event.location ??= caller.pass!.location;
      }
      const rejected =
        rejections.length > 0
          ? [{ key: isGuest ? ownId(caller, key) : key, count: rejections.length, rejections }]
          : [];
      await intake.submit(wedding, run.id, { events, rejected }, Number(request.headers['content-length'] ?? 0));

      const [first] = rejections;
      if (first && events.length === 0) {
        const detail = given === body ? `every event is invalid; the first: ${first.reason}` : first.reason;
        throw new Problem(422, detail, { rejected: rejections });
      }
      if (given === body) return { run: run.id, ids: events.map(({ id }) => id), rejected: rejections };
      const { id } = events[0]!;
      response.setHeader('location', `${request.path}/${encodeURIComponent(id.toWellFormed())}?run=${run.id}`);
      return { run: run.id, id };
    },
  }),
];
