// Devices that must keep sending heartbeats.
import * as z from 'zod';
import { deviceProblems } from '../../../domain/devices/checks.ts';
import { DEVICE_STATES, notActive } from '../../../domain/devices/fleet.ts';
import { type Device, deviceId, deviceSchema } from '../../../domain/devices/schema.ts';
import type { Coordinator } from '../coordinator.ts';
import { passHeartbeats } from '../heartbeats.ts';
import { Problem, granted } from '../http/problem.ts';
import { type Call, route } from '../http/route.ts';
import { MAX_BATCH } from '../limits.ts';
import { tell } from '../tell.ts';
import { nothing, page, realMs } from './answers.ts';
import { afterText, limit } from './fields.ts';

const state = z.enum(DEVICE_STATES);

const device = deviceSchema.extend({
  state: state.describe('`activated` lasts until its first good window, or its first alert.'),
  since: realMs,
  heardAt: realMs.optional(),
  alerts: z.int().describe('Of its present silence.'),
  raised: z.string().optional().describe('The id of the last event that it raised.'),
});

export const deviceBoard = z.object({
  counts: z.record(state, z.int()),
  silent: z.array(device).describe('At most 20.'),
});

async function activate(coordinator: Coordinator, name: string, devices: Device[]): Promise<void> {
  const [problem] = deviceProblems(devices, coordinator.weddings.get(name).validate);
  if (problem) throw new Problem(400, `${devices[problem[0]]!.id}: ${problem[1]}`);
  await tell(coordinator, name, { type: 'activate', devices });
}

async function read({ weddings, ask }: Coordinator, { name, id }: { name: string; id: string }): Promise<object> {
  const wedding = weddings.get(name);
  return granted(await ask(wedding, 'device', { run: weddings.openRun(wedding).id, id }));
}

function hear({ weddings, ask }: Coordinator, { params, caller }: Call<':name'>, ids: string[]): Promise<string[]> {
  const own = caller.role === 'device' ? caller.pass?.name : undefined;
  if (own !== undefined && ids.some((id) => id !== own)) throw new Problem(403, `this key speaks only for "${own}"`);
  const wedding = weddings.get(params.name);
  return passHeartbeats(ask, wedding, weddings.openRun(wedding).id, ids);
}

function idOf({ id }: { id: string }): string {
  const { error } = deviceId.safeParse(id);
  if (error) throw new Problem(400, `id: ${error.issues[0]!.message}`);
  return id;
}

export const deviceRoutes = [
  route({
    method: 'post',
    path: '/weddings/:name/devices/:id/heartbeat',
    summary: "Send a device's heartbeat",
    roles: ['device'],
    answer: nothing,
    async handle(coordinator, call) {
      const [unknown] = await hear(coordinator, call, [idOf(call.params)]);
      if (unknown) throw new Problem(404, notActive(unknown));
      return {};
    },
  }),

  route({
    method: 'post',
    path: '/weddings/:name/heartbeats',
    summary: 'Send the heartbeats of several devices, as a gateway does',
    roles: ['device'],
    body: z.array(deviceId, 'the body must be an array of device ids').min(1).max(MAX_BATCH),
    answer: z.object({ unknown: z.array(z.string()).describe('The ids that are of no active device.') }),
    handle: async (coordinator, call) => ({ unknown: await hear(coordinator, call, call.body) }),
  }),

  route({
    method: 'put',
    path: '/weddings/:name/devices/:id',
    summary: 'Activate a device, or change the details of an active one',
    roles: [],
    body: deviceSchema.omit({ id: true }),
    answer: device,
    async handle(coordinator, { params, body }) {
      await activate(coordinator, params.name, [{ id: idOf(params), ...body }]);
      return read(coordinator, params);
    },
  }),

  route({
    method: 'post',
    path: '/weddings/:name/devices',
    summary: 'Activate several devices, all or none',
    roles: [],
    body: z.array(deviceSchema, 'the body must be an array of devices').min(1).max(MAX_BATCH),
    answer: nothing,
    handle: (coordinator, { params, body }) => activate(coordinator, params.name, body).then(() => ({})),
  }),

  route({
    method: 'delete',
    path: '/weddings/:name/devices/:id',
    summary: 'Deactivate a device, which ends its alerts',
    roles: [],
    answer: nothing,
    async handle(coordinator, { params }) {
      // A mistyped id must not look like a silenced alarm.
      await read(coordinator, params);
      await tell(coordinator, params.name, { type: 'deactivate', id: params.id });
      return {};
    },
  }),

  route({
    method: 'get',
    path: '/weddings/:name/devices/:id',
    summary: "Read an active device's state",
    roles: [],
    answer: device,
    handle: (coordinator, { params }) => read(coordinator, params),
  }),

  route({
    method: 'get',
    path: '/weddings/:name/devices',
    summary: 'List the active devices, by id',
    roles: [],
    query: z.object({ state: state.optional(), limit, after: afterText }),
    answer: page(device),
    async handle({ weddings, ask }, { params, query }) {
      const wedding = weddings.get(params.name);
      return granted(await ask(wedding, 'devices', { run: weddings.openRun(wedding).id, ...query }));
    },
  }),
];
