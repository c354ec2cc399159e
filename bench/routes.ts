// Times what planners, staff and programs do through the API, at a large wedding and at one ten times its size.
import { setTimeout as sleep } from 'node:timers/promises';
import { MAX_BATCH } from '../services/coordinator/limits.ts';
import setUpServers from '../tests/lab/servers.ts';
import { PASSWORD, enrol, post, visit } from '../tests/platform/people.ts';
import { type Answer, startPlatform } from '../tests/platform/platform.ts';
import { until } from '../tests/platform/until.ts';
import { type LocalWedding, startWedding } from '../tests/platform/wedding.ts';
import { median } from './statistics.ts';
import { timed } from './timed.ts';

const SCALES = [1, 10];
const TRIES = 9;

/** Milliseconds, by case and then by scale. */
const times: Record<string, Record<string, number>> = {};

interface Trial {
  wedding: LocalWedding;
  scale: number;
  /** Times the work once. */
  once: (name: string, work: () => Promise<unknown>) => Promise<void>;
  /** Takes the median time of a request. */
  often: (name: string, request: (index: number) => Promise<Answer>) => Promise<void>;
}

const listOf = <Item>(length: number, item: (index: number) => Item): Item[] =>
  Array.from({ length }, (_, index) => item(index));

/** As a client must, it repeats what it is told to repeat. */
async function succeed(request: () => Promise<Answer>): Promise<Answer['body']> {
  const { status, headers, body } = await request();
  if (status < 300) return body;
  if (status !== 429) throw new Error(`${status} ${body.detail}`);
  await sleep(Number(headers.get('retry-after')) * 1000);
  return succeed(request);
}

async function postAll(wedding: LocalWedding, path: string, items: object[]): Promise<void> {
  for (let first = 0; first < items.length; first += MAX_BATCH) {
    await post(wedding, path, items.slice(first, first + MAX_BATCH));
  }
}

async function accounts({ wedding, scale, once, often }: Trial): Promise<void> {
  await once('Make 100 cards, one after another', async () => {
    for (let made = 0; made < 100 * scale; made++) await post(wedding, '/cards');
  });
  await often('List them', () => wedding.call('GET', '/passes'));
  const card = await post(wedding, '/cards');
  await once('200 phones scan a card at once', () => Promise.all(listOf(200 * scale, () => visit(wedding, card))));
  const person = (index: number): object => ({ username: `guest-${index}`, password: PASSWORD });
  await once('20 people register at once', () =>
    Promise.all(
      listOf(20 * scale, (index) => succeed(() => wedding.call('POST', '/register', { body: person(index) }))),
    ),
  );
  await often('Log in', (index) => wedding.call('POST', '/login', { body: person(index) }));
}

async function programs({ wedding, scale, once }: Trial): Promise<void> {
  const { token } = await enrol(wedding, 'program', 'staff', 'programs');
  const allDone = Promise.withResolvers<void>();
  let left = 1000 * scale;
  async function work(slot: string): Promise<void> {
    for (let seen: string | undefined; left > 0;) {
      const { job, version } = await post(wedding, '/attend', { slot, seen }, token);
      seen = version;
      if (!job) continue;
      await post(wedding, `/jobs/${job.id}/accept`, {}, token);
      await post(wedding, `/jobs/${job.id}/done`, { result: left }, token);
      if (--left === 0) allDone.resolve();
    }
  }
  await once('10 programs accept and finish 1,000 events', async () => {
    const events = listOf(left, () => ({ event_type: 'sum', priority: 'low' }));
    void Promise.all(listOf(10 * scale, (slot) => work(String(slot)))).catch(allDone.reject);
    await Promise.all([postAll(wedding, '/events', events), allDone.promise]);
  });
}

async function playbooks({ wedding, scale, once }: Trial): Promise<void> {
  const steps = listOf(10, (index) => ({ name: `s${index}`, team: 'quick', needs: index ? [`s${index >> 1}`] : [] }));
  const events = listOf(100 * scale, (index) => ({
    id: `plan-${index}`,
    event_type: 'drinks',
    priority: 'low',
    steps,
  }));
  await once('100 playbooks of 10 steps, until the last ends', async () => {
    await postAll(wedding, '/events', events);
    for (let seen = 'waiting'; seen !== 'handled';) {
      seen = (await succeed(() => wedding.call('GET', `/events/${events.at(-1)!.id}?seen=${seen}`))).status;
    }
  });
}

async function crowdedBoard({ wedding, scale, once, often }: Trial): Promise<void> {
  const waiting = listOf(1000 * scale, (index) => ({ id: `spill-${index}`, event_type: 'spill', priority: 'low' }));
  const cues = listOf(1000 * scale, () => ({ after: '5h', topic: 'lights', brokers: ['nats'] }));
  const devices = listOf(1000 * scale, (index) => ({ id: `lamp-${index}`, watchFrom: 'first-good-window' }));
  await once('Report 1,000 events that must wait', () => postAll(wedding, '/events', waiting));
  await once('Set 1,000 cues', () => postAll(wedding, '/cues', cues));
  await once('Activate 1,000 devices', () => postAll(wedding, '/devices', devices));
  for (const path of ['/board', '/workers', '/cues', '/devices', '/events/spill-0']) {
    await often(`Then GET ${path}`, () => wedding.call('GET', path));
  }
  await often('Cancel an event', (index) => wedding.call('DELETE', `/events/spill-${index}`));
  await often('Reassign one', (index) => wedding.call('POST', `/events/spill-${TRIES + index}/reassign`));
  await often('Change a handling time', (index) =>
    wedding.call('PATCH', '/handling-times', { body: { spill: `${index + 1}s` } }),
  );
  await once('End the wedding', () => post(wedding, '/end'));
}

await setUpServers();
const platform = await startPlatform();
try {
  for (const scale of SCALES) {
    const teams = [
      { name: 'quick', workers: 5, handles: ['drinks'] },
      { name: 'programs', staff: 'external' as const, handles: ['sum'] },
      { name: 'absent', staff: 'external' as const, handles: ['spill'] },
    ];
    const spec = { live: { openRegistration: true }, standardTeams: false, teams, handlingTime: '0s' };
    const wedding = await startWedding(platform, `times-${scale}`, spec);
    const note = (name: string, time: number): void => void ((times[name] ??= {})[`${scale}×, ms`] = Math.round(time));
    const trial: Trial = {
      wedding,
      scale,
      once: async (name, work) => note(name, await timed(work)),
      async often(name, request) {
        const each: number[] = [];
        while (each.length < TRIES) each.push(await timed(() => succeed(() => request(each.length))));
        note(name, median(each));
      },
    };
    await until('the recorder', async () => (await fetch(`${platform.recorder.url}/readyz`)).ok);
    for (const part of [accounts, programs, playbooks, crowdedBoard]) await part(trial);
  }
} finally {
  console.table(times);
  await platform.stop();
}
process.exit();
