// The example venue on a cluster, from the planner's first link to a job done.
import { expect, test } from 'vitest';
import { VENUE_FILE } from '../platform/venue.ts';
import { forward, kubectl, wedding } from './kubernetes.ts';
import { usePlatform } from './platform.ts';
import { eventually } from './weddings.ts';

usePlatform();

test("takes a planner from their first link to a guest's report that a waiter handles", async () => {
  await kubectl('apply', '--filename', VENUE_FILE);
  await kubectl('wait', 'wedding/venue', '--for=condition=Ready', '--timeout=4m');
  const link = new URL(await wedding('invite', 'venue'));
  expect(link.origin).toBe('http://localhost:8080');

  const origin = `http://${await forward('marry-me-coordinator', 8080)}`;
  for (const path of [link.pathname, '/assets/main.js']) expect((await fetch(origin + path)).status).toBe(200);
  async function call(path, token, body?) {
    const request = {
      method: body ? 'POST' : 'GET',
      body: JSON.stringify(body),
      headers: { authorization: `Bearer ${token}` },
    };
    return (await fetch(`${origin}/api/v1/weddings/venue${path}`, request)).json();
  }
  const register = async (username, invitation) =>
    (await call('/register', '', { username, password: 'something blue', invitation })).token;

  const planner = await register('planner', link.hash.slice(1));
  const waiter = await register(
    'waiter',
    (await call('/invitations', planner, { role: 'staff', team: 'waiters' })).token,
  );
  const { token: guest } = await call('/visits', (await call('/cards', planner, { location: 'Bar' })).token, {});
  await eventually(() => call('/me', guest)).toHaveProperty('state', 'running');
  const { id } = await call('/events', guest, { event_type: 'drinks' });
  await eventually(() => call('/attend', waiter, {})).toHaveProperty('job.location', 'Bar');
  await call(`/jobs/${(await call('/attend', waiter, {})).job.id}/done`, waiter, {});
  expect(await call(`/events/${id}`, guest)).toHaveProperty('status', 'handled');

  await kubectl('delete', 'wedding', 'venue');
  await eventually(() => call('/runs/latest', planner)).toMatchObject({ state: 'completed', totals: { handled: 1 } });
  const page = await fetch(`${origin}/api/v1/weddings/venue/runs/latest/report.html`, {
    headers: { authorization: `Bearer ${planner}` },
  });
  expect(await page.text()).toContain('We need drinks');
});
