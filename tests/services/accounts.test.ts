// Accounts, cards and tokens, through two coordinators.
import { decodeJwt } from 'jose';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { HOUR } from '../../domain/time.ts';
import { Tokens } from '../../services/coordinator/access/tokens.ts';
import { LOGIN_ATTEMPTS, MAX_SMALL_BODY_BYTES, VISITOR_EVENTS } from '../../services/coordinator/limits.ts';
import { withdrawWedding } from '../../services/shared/registry.ts';
import { openStore } from '../../services/shared/store/store.ts';
import { freePort } from '../lab/daemon.ts';
import { PASSWORD, enrol, holderOf, post, visit } from '../platform/people.ts';
import { startPlatform } from '../platform/platform.ts';
import { until } from '../platform/until.ts';
import { startWedding } from '../platform/wedding.ts';

const spec = { standardTeams: false, teams: [{ name: 'crew', staff: 'external', handles: ['spill'] }], live: {} };
const spill = { event_type: 'spill', priority: 'low' };
const steps = [{ name: 'mop', team: 'crew', input: 1 }];

let platform, second, wedding, openToAll;

const register = (at, body, coordinator) =>
  at.call('POST', '/register', { token: null, body: { password: PASSWORD, ...body }, coordinator });
const logIn = (at, username, password = PASSWORD, coordinator?) =>
  at.call('POST', '/login', { token: null, body: { username, password }, coordinator });
const statusOf = async (answer) => (await answer).status;
const atBoth = (person) =>
  Promise.all(
    [platform.coordinator, second].map((coordinator) =>
      statusOf(person.call('GET', '/me', undefined, { coordinator })),
    ),
  );

beforeAll(async () => {
  platform = await startPlatform();
  [second, wedding, openToAll] = await Promise.all([
    platform.start('coordinator', { PUBLIC_URL: 'https://help.example.com' }),
    startWedding(platform, 'garden', spec),
    startWedding(platform, 'fair', { ...spec, live: { openRegistration: true, guestSteps: true } }),
  ]);
});
afterAll(() => platform?.stop());

describe('registering', () => {
  test('needs an invitation to this wedding, which gives the role', async () => {
    const { token: foreign } = await post(openToAll, '/invitations', { role: 'planner' });
    const { token: card } = await post(wedding, '/cards');
    for (const invitation of [undefined, 'nonsense', foreign, card]) {
      expect(await statusOf(register(wedding, { username: 'uninvited', invitation }))).toBe(403);
    }
    const { token: invitation } = await post(wedding, '/invitations', { role: 'staff' });
    const { body } = await register(wedding, { username: 'invited', invitation, role: 'planner' }, second);
    expect((await holderOf(wedding, body.token).call('GET', '/me')).body).toMatchObject({
      role: 'staff',
      team: 'crew',
    });
  });

  test('uses an invitation once, and a username once, also in a race', async () => {
    const race = async (at, bodies) =>
      (
        await Promise.all(bodies.map((body, index) => statusOf(register(at, body, index % 2 ? second : undefined))))
      ).sort((a, b) => a - b);
    const { token: invitation } = await post(wedding, '/invitations', { role: 'planner' });
    expect(
      await race(wedding, [
        { username: 'one', invitation },
        { username: 'two', invitation },
      ]),
    ).toEqual([201, 403]);
    await expect.poll(async () => (await wedding.call('GET', '/passes?role=planner')).body.items).toHaveLength(1);
    expect(await race(openToAll, [{ username: 'twin' }, { username: 'Twin ' }])).toEqual([201, 409]);
  });

  test('makes only guests where it is open, and stores no password', async () => {
    expect((await register(openToAll, { username: 'short', password: 'seven77' })).body.detail).toContain('at least 8');
    expect((await register(openToAll, { username: 'Zoë', role: 'planner' })).body.role).toBe('guest');
    expect(await statusOf(logIn(openToAll, 'zoe\u0308'))).toBe(200);
    const store = openStore(platform.env.MONGODB_URI);
    const accounts = await store.use(() => store.connection.collection('accounts').find().toArray());
    await store.close();
    expect(JSON.stringify(accounts)).not.toContain(PASSWORD);
    expect(new Set(accounts.map(({ password }) => password.hash)).size).toBe(accounts.length);
    expect(accounts[0]).toMatchObject({ v: 1, password: { argon2id: { memory: 47_104 } } });
  });
});

describe('logging in', () => {
  test('gives one answer to a wrong password, username or wedding', async () => {
    await enrol(wedding, 'forgetful', 'staff');
    const nowhere = { call: (method, path, options) => platform.call(method, `/weddings/nowhere${path}`, options) };
    const answers = await Promise.all([
      logIn(wedding, 'forgetful', 'wrong'),
      logIn(wedding, 'nobody'),
      logIn(openToAll, 'forgetful'),
      logIn(nowhere, 'forgetful'),
    ]);
    expect(answers.map(({ body }) => body)).toEqual(answers.map(() => ({ ...answers[0].body, status: 401 })));
    expect(await statusOf(logIn(wedding, { $gt: '' }))).toBe(400);
  });

  test('counts attempts across coordinators', async () => {
    const person = await enrol(wedding, 'guessed', 'staff');
    const guesses = Array.from({ length: LOGIN_ATTEMPTS.most + 4 }, (_, index) =>
      statusOf(logIn(wedding, 'guessed', `guess ${index}`, index % 2 ? second : undefined)),
    );
    expect((await Promise.all(guesses)).filter((status) => status === 401)).toHaveLength(LOGIN_ATTEMPTS.most);
    const { status, headers } = await logIn(wedding, 'guessed');
    expect([status, Number(headers.get('retry-after')) > 0]).toEqual([429, true]);
    expect(await atBoth(person)).toEqual([200, 200]);
  });

  test('gives a JWT that expires, and cannot be altered', async () => {
    const { token } = await enrol(wedding, 'timed', 'staff');
    const { sub, iat, exp } = decodeJwt(token);
    expect(exp - iat).toBe(24 * 3600);
    const claims = { pass: sub, issuedAt: Date.now(), expiresAt: Date.now() + 5000 };
    const brief = holderOf(wedding, await new Tokens(platform.token).sign(claims));
    expect(await atBoth(brief)).toEqual([200, 200]);
    const unsigned = `${Buffer.from('{"alg":"none"}').toString('base64url')}.${token.split('.')[1]}.`;
    for (const forged of [unsigned, await new Tokens('another secret').sign(claims)]) {
      expect(await atBoth(holderOf(wedding, forged))).toEqual([401, 401]);
    }
    await expect.poll(() => atBoth(brief)).toEqual([401, 401]);
  });

  test('is not needed again while the token is renewed, for up to 30 days', async () => {
    const { sub } = decodeJwt((await enrol(wedding, 'early', 'staff')).token);
    async function hoursGained(daysSinceLogin) {
      const claims = { pass: sub, issuedAt: Date.now() - daysSinceLogin * 24 * HOUR, expiresAt: Date.now() + HOUR };
      const renewed = await post(wedding, '/renew', {}, await new Tokens(platform.token).sign(claims));
      return Math.round((renewed.expiresAt - Date.now()) / HOUR);
    }
    expect([await hoursGained(1), await hoursGained(29.5)]).toEqual([24, 12]);
  });
});

describe('a guest', () => {
  let card;
  beforeAll(async () => void (card = await post(wedding, '/cards', { location: 'Table 4' })));

  test("neither sees, cancels nor pre-empts another's event", async () => {
    const [one, other] = await Promise.all([visit(wedding, card), visit(wedding, card)]);
    const idOf = async (person, event) => (await person.call('POST', '/events', { ...spill, ...event })).body.id;
    const id = await idOf(one, { id: 'first', description: 'mine' });
    expect(await idOf(one, { id: 'first' })).toBe(id);
    const others = [await idOf(other, { id: 'first' }), await idOf(other, { id })];
    expect(new Set([id, ...others]).size).toBe(3);

    const [read, cancel] = [await other.call('GET', `/events/${id}`), await other.call('DELETE', `/events/${id}`)];
    expect([read.status, cancel.status]).toEqual([404, 404]);
    const { body: event } = await one.call('GET', `/events/${id}`);
    expect(event).toMatchObject({ description: 'mine', location: 'Table 4', status: 'waiting' });
    const listed = async () =>
      (await other.call('GET', `/events?guest=${event.guest}`)).body.items?.map((each) => each.id);
    await expect.poll(listed).toEqual(others);

    const change = one.call('GET', `/events/${id}?seen=waiting`);
    await one.call('DELETE', `/events/${id}`);
    expect((await change).body.status).toBe('cancelled');
  });

  test('sets steps and input only with an account, where the wedding allows it, and never `guest`', async () => {
    const member = holderOf(openToAll, (await register(openToAll, { username: 'member' })).body.token);
    const people = [
      member,
      await enrol(wedding, 'invited-guest', 'guest'),
      await visit(openToAll, await post(openToAll, '/cards')),
    ];
    const tries = (more) =>
      Promise.all(people.map((person) => statusOf(person.call('POST', '/events', [{ ...spill, ...more }]))));
    expect(await tries({ steps })).toEqual([202, 403, 403]);
    expect(await tries({ input: 1 })).toEqual([202, 403, 403]);
    expect(await tries({ guest: 'another' })).toEqual([403, 403, 403]);
  });

  test('has small limits of their own', async () => {
    const [eager, other] = await Promise.all([visit(wedding, card), visit(wedding, card)]);
    expect(await statusOf(eager.call('POST', '/events', Array(VISITOR_EVENTS.most).fill(spill)))).toBe(202);
    expect(await statusOf(eager.call('POST', '/events', spill))).toBe(429);
    expect(await statusOf(other.call('POST', '/events', { ...spill, pad: 'x'.repeat(MAX_SMALL_BODY_BYTES) }))).toBe(
      413,
    );
    expect(await statusOf(other.call('POST', '/events', spill))).toBe(202);
  });
});

test('links use the public URL, and passes are paged', async () => {
  const { body } = await wedding.call('POST', '/cards', { coordinator: second });
  expect(body.url).toBe(`https://help.example.com/weddings/garden/guest#${body.token}`);
  const list = async (query) => (await wedding.call('GET', `/passes?${query}`, { coordinator: second })).body;
  const [all, first] = [await list(''), await list('limit=2')];
  expect([...first.items, ...(await list(`after=${first.next}`)).items]).toEqual(all.items);
  expect(all.items.at(-1)).toEqual(body);
});

test('revocation reaches every coordinator, also a new one that has no MongoDB', async () => {
  const [revoked, kept] = [await post(wedding, '/cards'), await post(wedding, '/cards')];
  const [turnedOut, guest, removed] = [
    await visit(wedding, revoked),
    await visit(wedding, kept),
    await enrol(wedding, 'removed', 'planner'),
  ];
  expect([...(await atBoth(turnedOut)), ...(await atBoth(removed))]).toEqual([200, 200, 200, 200]);
  const foreignPlanner = await enrol(openToAll, 'foreign', 'planner');
  expect(await statusOf(foreignPlanner.call('DELETE', `/passes/${kept.id}`))).toBe(404);
  for (const id of [revoked.id, (await removed.call('GET', '/me')).body.id]) {
    await wedding.call('DELETE', `/passes/${id}`);
  }
  for (const person of [turnedOut, removed]) await expect.poll(() => atBoth(person)).toEqual([401, 401]);
  expect(await statusOf(logIn(wedding, 'removed'))).toBe(401);

  const coordinator = await platform.start('coordinator', {
    MONGODB_URI: `mongodb://127.0.0.1:${await freePort()}/none`,
  });
  const reports = [turnedOut, removed, guest].map((person) =>
    statusOf(person.call('POST', '/events', spill, { coordinator })),
  );
  expect(await Promise.all(reports)).toEqual([401, 401, 202]);
  expect(await statusOf(logIn(wedding, 'timed', PASSWORD, coordinator))).toBe(503);
});

test('a new wedding of the same name shares nothing with the old', async () => {
  const former = await enrol(wedding, 'former', 'planner');
  const { id } = await post(wedding, '/events', spill);
  await post(wedding, '/end');
  await wedding.report();
  await withdrawWedding(platform.kafka, wedding.uid);
  await until('the deletion', async () => (await statusOf(former.call('GET', ''))) === 404);
  expect((await former.call('GET', '')).body.detail).not.toContain('fair');
  expect(await statusOf(former.call('GET', `/events/${id}`))).toBe(200);

  const successor = await startWedding(platform, 'garden', spec);
  expect(await statusOf(former.call('GET', '/runs'))).toBe(403);
  expect(await statusOf(logIn(successor, 'former'))).toBe(401);
  const planner = await enrol(successor, 'former', 'planner');
  const runsFor = async (person) => (await person.call('GET', '/runs')).body.items.map((run) => run.id);
  await expect.poll(() => runsFor(holderOf(successor, platform.token))).toEqual([wedding.run, successor.run]);
  expect(await runsFor(planner)).toEqual([successor.run]);
  for (const path of ['', '/report', '/report.html', '/event-file']) {
    expect(await statusOf(planner.call('GET', `/runs/${wedding.run}${path}`))).toBe(404);
  }
  expect(await statusOf(planner.call('GET', `/events/${id}?run=${wedding.run}`))).toBe(404);
});
