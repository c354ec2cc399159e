// People and programs do the work of a team with `staff: external`.
import * as z from 'zod';
import { payloadSchema } from '../../../domain/events/event.ts';
import { PRIORITIES, duration } from '../../../domain/spec/fields.ts';
import { HOUR, MINUTE, SECOND, parseDuration } from '../../../domain/time.ts';
import { LONGEST_WAIT } from '../../shared/call-timing.ts';
import { type Verdict, hostId, readTicket } from '../../shared/tickets.ts';
import type { Caller } from '../access/caller.ts';
import type { Coordinator } from '../coordinator.ts';
import { Problem, granted } from '../http/problem.ts';
import { type Call, route, whileWaiting } from '../http/route.ts';
import { tell } from '../tell.ts';
import { type Wedding, externalTeam } from '../weddings.ts';
import { clock, nothing, version, weddingMs, worker } from './answers.ts';
import { seen, text } from './fields.ts';

/** A phone with a locked screen sends nothing. Between jobs that makes its owner absent, but not in the middle of one. */
const PHONE_PATIENCE: [free: number, onJob: number] = [MINUTE, 20 * MINUTE];

/** An outage of the coordinators is noticed before the shortest patience runs out. */
const patience = duration
  .transform(parseDuration)
  .refine((span) => span >= 3 * SECOND && span <= HOUR, 'must be between 3s and 1h');

const seat = {
  team: text.optional().describe("A staff member's is that of their invitation."),
  slot: z
    .string()
    .regex(/^[\w-]{1,40}$/, 'must be up to 40 letters, digits and dashes')
    .optional()
    .describe('A program names one for each job that it can do at a time.'),
};

const job = z.object({
  id: z.string().describe('Names this attempt in the calls under /jobs.'),
  status: z.enum(['assigned', 'handling']),
  event: z.string(),
  event_type: z.string(),
  label: z.string(),
  priority: z.enum(PRIORITIES),
  description: z.string(),
  location: z.string().optional(),
  input: z.unknown().optional().describe("The event's."),
  step: z
    .object({
      name: z.string(),
      event_type: z.string().optional(),
      input: z.unknown().optional(),
      results: z.record(z.string(), z.unknown()).describe('Of the steps that it needs, by name.'),
    })
    .optional(),
  failures: z.int(),
  handlingTime: z.int().describe('How long it is expected to take, in milliseconds of wedding time.'),
  deadline: weddingMs,
  acceptBy: weddingMs.optional(),
});

function teamOf({ pass }: Caller, wedding: Wedding, given: string | undefined): string {
  const team = externalTeam(wedding, given ?? pass?.team);
  if (team !== (pass?.team ?? team)) throw new Problem(403, `this account works for ${pass!.team}`);
  return team;
}

async function answerFor({ weddings, ask }: Coordinator, call: Call<':name/:job'>, verdict: Verdict): Promise<object> {
  const wedding = weddings.get(call.params.name);
  const ticket = readTicket(call.params.job, call.caller.id);
  if (!ticket) throw new Problem(404, 'you have no such job');
  weddings.openRun(wedding, ticket.run);
  granted(await ask(wedding, 'report', { ticket, verdict }));
  return {};
}

const byStaff = { method: 'post', roles: ['staff'], answer: nothing } as const;

export const staffRoutes = [
  route({
    ...byStaff,
    path: '/weddings/:name/attend',
    summary: 'Sign in, send a heartbeat and get your job. With `seen`, wait for a change first. Call it in a loop',
    body: z.object({
      ...seat,
      patience: patience.optional().describe('Silence after which you count as absent. Default 1m, or 20m on a job.'),
      seen,
    }),
    answer: z.object({ version, clock, now: weddingMs, worker: worker.optional(), job: job.optional() }),
    async handle({ weddings, ask }, { params, body, caller, response }) {
      const wedding = weddings.get(params.name);
      const run = weddings.openRun(wedding).id;
      const team = teamOf(caller, wedding, body.team);
      const name = [caller.pass?.name ?? caller.id, body.slot].filter(Boolean).join(' ');
      const spans: [number, number] = body.patience ? [body.patience, body.patience] : PHONE_PATIENCE;
      const host = { id: hostId(caller.id, team, body.slot), name, team, seats: 1, patience: spans };
      const wait = Math.min(LONGEST_WAIT, spans[0] / 3);
      return granted(await ask(wedding, 'attend', { run, host, seen: body.seen, wait }, whileWaiting(response, wait)));
    },
  }),

  route({
    ...byStaff,
    path: '/weddings/:name/leave',
    summary: 'Sign out. A job in hand moves on',
    body: z.object(seat),
    async handle(coordinator, { params: { name }, body, caller }) {
      const team = teamOf(caller, coordinator.weddings.get(name), body.team);
      await tell(coordinator, name, { type: 'leave', host: hostId(caller.id, team, body.slot) });
      return {};
    },
  }),

  route({
    ...byStaff,
    path: '/weddings/:name/jobs/:job/accept',
    summary: 'Accept a job. One that is not accepted within 30 s moves on',
    handle: (coordinator, call) => answerFor(coordinator, call, { type: 'begun' }),
  }),

  route({
    ...byStaff,
    path: '/weddings/:name/jobs/:job/decline',
    summary: 'Pass a job on to someone else, which uses no attempt',
    handle: (coordinator, call) => answerFor(coordinator, call, { type: 'declined' }),
  }),

  route({
    ...byStaff,
    path: '/weddings/:name/jobs/:job/done',
    summary: 'Report a job done. A repeat is harmless',
    body: z.object({ result: payloadSchema.optional().describe('Any JSON.') }),
    handle: (coordinator, call) => answerFor(coordinator, call, { type: 'finished', result: call.body.result }),
  }),

  route({
    ...byStaff,
    path: '/weddings/:name/jobs/:job/fail',
    summary: 'Report that a job failed. It is retried three times, unless the failure is permanent',
    body: z.object({ error: z.string('must be text').min(1).max(1000), permanent: z.boolean().optional() }),
    handle: (coordinator, call) => answerFor(coordinator, call, { type: 'failed', ...call.body }),
  }),
];
