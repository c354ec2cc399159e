// Times every way of reading runs of three sizes, all stored at once. `node bench/reads.ts [pattern]` runs the cases whose names match.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import type { Page } from 'playwright-core';
import type { RunReport } from '../domain/history/report.ts';
import { save } from '../services/recorder/writes.ts';
import { eventDocument } from '../services/shared/store/documents.ts';
import { openStore } from '../services/shared/store/store.ts';
import { REPORT_FORMATS } from '../simulation/report/render.ts';
import { startKafka } from '../tests/lab/kafka.ts';
import { startMongo } from '../tests/lab/mongo.ts';
import { launch, plannerAt, press } from '../tests/pages/browser.ts';
import { post, visit } from '../tests/platform/people.ts';
import { startPlatform } from '../tests/platform/platform.ts';
import { until } from '../tests/platform/until.ts';
import { VENUE } from '../tests/platform/venue.ts';
import { startWedding } from '../tests/platform/wedding.ts';
import { cpuOf, memoryOf } from './processes.ts';
import { median } from './statistics.ts';
import { BATCH, eventAt, fillRun } from './stored-runs.ts';

const SIZES = [1000, 10_000, 1_000_000];
const CLI = join(import.meta.dirname, '../dist/marry-me.js');
const chosen = new RegExp(process.argv[2] ?? '');

/** By name. Each may give a remark. */
type Cases = Record<string, () => Promise<string | void>>;

const simulated = execFileSync(process.execPath, [CLI, 'simulate', '-o', 'json']);
const day: RunReport = JSON.parse(String(simulated)).runs[0];
const mongo = await startMongo();
const brokers = process.env.KAFKA_BROKERS ?? (await startKafka()).brokers;
const platform = await startPlatform({ brokers, mongoUri: mongo.uri });
const store = openStore(platform.env.MONGODB_URI!);
const wedding = await startWedding(platform, 'venue', VENUE);
const guest = await visit(wedding, await post(wedding, '/cards'));
const filling = { day, wedding: { name: 'venue', uid: wedding.uid }, guest: (await guest.call('GET', '/me')).body.id };
const api = `${platform.coordinator.url}/api/v1`;

async function download(url: string, token = platform.token): Promise<string> {
  const response = await fetch(url, { headers: { authorization: `Bearer ${token}` } });
  let bytes = 0;
  for await (const piece of response.body!) bytes += piece.length;
  return `${response.status}, ${Math.round(bytes / 1000)} kB`;
}

async function command(...args: string[]): Promise<string> {
  const env = { MARRY_ME_URL: platform.coordinator.url, MARRY_ME_TOKEN: platform.token };
  const timed = ['-f', 'exit %x, peak %M kB', process.execPath, CLI, ...args];
  const child = spawn('/usr/bin/time', timed, { env, stdio: ['ignore', 'ignore', 'pipe'] });
  const [remarks] = await Promise.all([text(child.stderr), once(child, 'close')]);
  return remarks.trim().slice(-200);
}

function eventLists(run: string, size: number): Cases {
  const { event_type, team, worker, priority } = day.events.find(({ status }) => status === 'handled')!;
  const otherTeam = day.events.find((event) => event.team && !event.teams.includes(team!))!.team;
  const filters = [
    '',
    ...['handled', 'failed', 'cancelled', 'waiting'].map((status) => `status=${status}`),
    `priority=${priority}`,
    ...Object.entries({ event_type, team, worker }).flatMap(([field, common]) =>
      [common, 'rare', 'none'].map((value) => `${field}=${value}`),
    ),
    'guest=guest-7',
    'guest=none',
    `priority=${priority}&event_type=rare`,
    `team=${otherTeam}&worker=${worker}`,
    `guest=guest-7&status=waiting`,
  ];
  const list = `${api}/weddings/venue/events?run=${run}`;
  return Object.fromEntries([
    ...filters.flatMap((filter) => [
      [`list events ${filter}`, () => download(`${list}&${filter}`)],
      [`list events ${filter}, last page`, () => download(`${list}&${filter}&after=${size - 100}`)],
    ]),
    ['list events limit=1000', () => download(`${list}&limit=1000`)],
    ["list a guest's own", () => download(list, guest.token)],
  ]);
}

async function routes(run: string, size: number): Promise<Cases> {
  const { _id: lastLetter } = (await store.deadLetters.findOne().sort('-letter.at -_id').skip(5).lean())!;
  const letters = ['', '?kind=failed', '?kind=unreadable', `?after=${lastLetter}`, `?kind=failed&after=${lastLetter}`];
  const lists = ['/runs', ...letters.map((query) => `/dead-letters${query}`)];
  const state = ['', '/board', '/workers', '/handling-times', '/passes', '/cues', '/devices'];
  const files = ['/report', '/report.html', '/event-file', '/event-file?format=csv'];
  const get = (name: string, path: string): [string, Cases[string]] => [name, () => download(api + path)];
  return Object.fromEntries([
    ...['/weddings', ...lists].map((path) => get(`list ${path}`, path)),
    ...lists.map((path) => get(`list the wedding's ${path}`, `/weddings/venue${path}`)),
    ...state.map((path) => get(`read the wedding's ${path}`, `/weddings/venue${path}`)),
    get('read an event', `/weddings/venue/events/event-${size}?run=${run}`),
    get('read a run', `/weddings/venue/runs/${run}`),
    ['read /metrics', () => download(platform.recorder.metricsUrl)],
    ...files.map((path) => get(`download ${path}`, `/weddings/venue/runs/${run}${path}`)),
  ]);
}

function pages(page: Page, size: number): Cases {
  const load = async (name: string, shown: string): Promise<void> => {
    await page.goto(new URL(`/weddings/venue/${name}`, page.url()).href);
    await page.getByText(shown).first().waitFor();
  };
  return {
    'page Board': () => load('board', 'On the board'),
    'page Reports': () => load('reports', 'Download events'),
    'page Reports, and a report in it': async () => {
      await load('reports', 'Download events');
      await press(page, `Report of venue-${size}`);
      await page.getByRole('button', { name: 'All runs' }).waitFor();
    },
  };
}

/** The median of up to five tries, in about two seconds. */
async function time(name: string, work: Cases[string]): Promise<void> {
  const { pid } = platform.coordinator;
  const [times, memories] = [[] as number[], [memoryOf(pid)]];
  const watch = setInterval(() => memories.push(memoryOf(pid)), 100);
  let remark: string | void;
  const first = performance.now();
  do {
    const began = performance.now();
    remark = await work();
    times.push(performance.now() - began);
  } while (times.length < 5 && performance.now() - first < 2000);
  clearInterval(watch);
  const memory = `coordinator ${Math.round(Math.max(...memories))} MB`;
  console.log(`${median(times).toFixed(0).padStart(7)} ms  ${name}  (${remark ?? 'shown'}; ${memory})`);
}

/** MongoDB's share of the recorder's work: each event is inserted as waiting, and replaced with its outcome. */
async function timeWrites(run: string): Promise<void> {
  const size = 30 * BATCH;
  const before = cpuOf(mongo.pid);
  for (let first = 1; first <= size; first += BATCH) {
    const events = Array.from({ length: BATCH }, (_, index) => eventAt({ ...filling, size }, first + index));
    const waiting = events.map((event) =>
      eventDocument(run, 0, { ...event, status: 'waiting', team: undefined, worker: undefined }),
    );
    const closed = events.map((event) => eventDocument(run, 1, event));
    await save(store.events, waiting, () => false);
    await save(store.events, closed, () => true);
  }
  console.log(`Storing an event twice, ${run}: ${Math.round((cpuOf(mongo.pid) - before) / size)} µs of MongoDB's CPU`);
}

try {
  await until('the indexes', async () => (await fetch(`${platform.recorder.url}/readyz`)).ok);
  await store.use(async () => {});
  const report = { event_type: 'broken_glass', priority: 'low', description: 'On the board' };
  const browser = await launch();
  const page = await plannerAt(browser, wedding);
  const runs = new Map<number, string>();
  for (const size of SIZES) runs.set(size, await fillRun(store, { ...filling, size }));
  await post(wedding, '/events', Array(200).fill(report));
  for (const [size, run] of runs) {
    console.log(`\nA run of ${size.toLocaleString('en')} events`);
    const cases: Cases = {
      ...eventLists(run, size),
      ...pages(page, size),
      ...(await routes(run, size)),
      'command runs': () => command('runs'),
      ...Object.fromEntries(
        REPORT_FORMATS.map((format) => [
          `command report -o ${format}`,
          () => command('report', 'venue', run, '-o', format),
        ]),
      ),
    };
    await page.goto(new URL('/docs', page.url()).href);
    for (const name of Object.keys(cases).filter((each) => chosen.test(each))) await time(name, cases[name]!);
  }
  await browser.close();
  await timeWrites('with indexes');
  await store.events.collection.dropIndexes();
  await timeWrites('without them');
} finally {
  await platform.stop();
}
process.exit();
