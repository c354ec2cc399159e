// What a planner hands out and takes back: invitations, guests' cards, device keys and accounts.
import type { Request } from 'express';
import * as z from 'zod';
import { positiveDuration } from '../../../domain/spec/fields.ts';
import { DAY, parseDuration } from '../../../domain/time.ts';
import { pageByKey } from '../../shared/paging.ts';
import { ACCOUNT_ROLES, PASS_KINDS, type Pass, passSchema } from '../../shared/pass.ts';
import { ownerFor } from '../access/caller.ts';
import type { Coordinator } from '../coordinator.ts';
import { Problem } from '../http/problem.ts';
import { type Call, route } from '../http/route.ts';
import { externalTeam } from '../weddings.ts';
import { nothing, page } from './answers.ts';
import { afterText, limit, personName, text } from './fields.ts';

/** Cards are printed long before the day. */
const LIFE = { invitation: 7 * DAY, card: 365 * DAY, device: 365 * DAY };
const PAGES: Partial<Record<Pass['kind'], string>> = { invitation: 'join', card: 'guest' };

const expiresIn = positiveDuration.optional().describe('Default: a week for an invitation, and otherwise a year.');

const shownPass = passSchema.extend({
  token: z.string().optional().describe('For all but accounts.'),
  url: z.string().optional().describe('The link to send or print, for invitations and cards.'),
});
export type ShownPass = z.infer<typeof shownPass>;

async function show({ tokens, settings }: Coordinator, request: Request, pass: Pass): Promise<ShownPass> {
  if (pass.kind === 'account') return pass;
  const token = await tokens.sign({ pass: pass.id, issuedAt: pass.createdAt, expiresAt: pass.expiresAt! });
  const origin = settings.PUBLIC_URL ?? `${request.protocol}://${request.host}`;
  // After the #, a token reaches no server's log.
  const url = PAGES[pass.kind] && new URL(`/weddings/${pass.wedding.name}/${PAGES[pass.kind]}#${token}`, origin).href;
  return { ...pass, token, url };
}

async function issue(
  coordinator: Coordinator,
  { params, body, request }: Call<':name', unknown, { expiresIn?: string }>,
  details: Pick<Pass, 'role' | 'name' | 'team' | 'location'> & { kind: keyof typeof LIFE },
): Promise<ShownPass> {
  const expiresAt = Date.now() + (body.expiresIn ? parseDuration(body.expiresIn) : LIFE[details.kind]);
  const pass = await coordinator.passes.issue(coordinator.weddings.get(params.name), { ...details, expiresAt });
  return show(coordinator, request, pass);
}

export const passRoutes = [
  route({
    method: 'post',
    path: '/weddings/:name/invitations',
    summary: 'Invite one person or program to register',
    roles: [],
    status: 201,
    body: z.object({
      role: z.enum(ACCOUNT_ROLES),
      team: text.optional().describe('For staff. Optional where only one team is external.'),
      name: personName.optional().describe('Whom it is meant for.'),
      expiresIn,
    }),
    answer: shownPass,
    handle(coordinator, call) {
      const { role, name, team: given } = call.body;
      const team = role === 'staff' ? externalTeam(coordinator.weddings.get(call.params.name), given) : undefined;
      return issue(coordinator, call, { kind: 'invitation', role, name, team });
    },
  }),

  route({
    method: 'post',
    path: '/weddings/:name/cards',
    summary: 'Make a link by which guests report without an account',
    roles: [],
    status: 201,
    body: z.object({
      location: z.string().trim().min(1).max(128).optional().describe('Filled into reports that give none.'),
      expiresIn,
    }),
    answer: shownPass,
    handle: (coordinator, call) =>
      issue(coordinator, call, { kind: 'card', role: 'card', location: call.body.location }),
  }),

  route({
    method: 'post',
    path: '/weddings/:name/device-keys',
    summary: 'Make a token that can only send heartbeats',
    roles: [],
    status: 201,
    body: z.object({
      device: text.min(1).optional().describe('The one device that it speaks for. Default: any.'),
      expiresIn,
    }),
    answer: shownPass,
    handle: (coordinator, call) => issue(coordinator, call, { kind: 'device', role: 'device', name: call.body.device }),
  }),

  route({
    method: 'get',
    path: '/weddings/:name/passes',
    summary: 'List accounts, unused invitations, cards and device keys, oldest first',
    roles: [],
    query: z.object({
      kind: z.enum(PASS_KINDS).optional(),
      role: passSchema.shape.role.optional(),
      limit,
      after: afterText,
    }),
    answer: page(shownPass),
    async handle(coordinator, { params: { name }, query, caller, request }) {
      const found = coordinator.passes
        .of({ name, uid: (coordinator.weddings.find(name) ?? ownerFor(caller, name)).uid })
        .filter(({ kind, role }) => kind === (query.kind ?? kind) && role === (query.role ?? role));
      const { items, next } = pageByKey(found, query, ({ createdAt, id }) => `${createdAt}.${id}`);
      return { items: await Promise.all(items.map((pass) => show(coordinator, request, pass))), next };
    },
  }),

  route({
    method: 'delete',
    path: '/weddings/:name/passes/:id',
    summary: 'Remove an account, or revoke an invitation, a card or a device key. Its tokens stop working',
    roles: [],
    answer: nothing,
    async handle({ passes, accounts, weddings, ask }, { params: { name, id }, caller }) {
      const pass = passes.of(ownerFor(caller, name)).find((candidate) => candidate.id === id);
      if (!pass) throw new Problem(404, `there is no pass "${id}"`);
      await passes.revoke(id);
      if (pass.kind !== 'account') return {};
      const wedding = weddings.find(name);
      // The door is shut whatever becomes of these: they only free the username and the person's job sooner.
      await Promise.allSettled([accounts.forget(id), wedding && ask(wedding, 'dismiss', { account: id })]);
      return {};
    },
  }),
];
