// How quickly the platform answers and recovers when a part fails, and its memory over a long run.
import { setTimeout as sleep } from 'node:timers/promises';
import { PartitionReader } from '../services/shared/partition.ts';
import { weddingTopics } from '../services/shared/topics.ts';
import { whileFrozen } from '../tests/chaos/faults.ts';
import { ready, setStage, startServers } from '../tests/chaos/stage.ts';
import { until } from '../tests/platform/until.ts';
import { memoryOf } from './processes.ts';
import { medianAndRange } from './statistics.ts';
import { timed } from './timed.ts';

const EVENTS = Number(process.argv[2] ?? 1_000_000);
const BATCH = 1000;
const IN_FLIGHT = 10_000;
/** A snapshot is due every 400,000 facts, and each of these events makes four. */
const NEARLY_A_SNAPSHOT = 95_000;
const TRIALS = 5;

for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

const stage = await setStage(await startServers());
const teams = [{ name: 'waiters', workers: 10, handles: ['spill'] }];
const wedding = await stage.addWedding('venue', { standardTeams: false, handlingTime: '0s', teams, live: {} });
const spill = { event_type: 'spill', priority: 'low', description: 'Red wine on the dance floor' };
let sent = 0;

async function trials(what: string, measure: () => Promise<number>): Promise<void> {
  const times: number[] = [];
  while (times.length < TRIALS) times.push(await measure());
  console.log(`${what}: ${medianAndRange(times)} ms`);
}

async function report(name: string, event: object): Promise<string> {
  const { status, body } = await stage.insist('POST', `/weddings/${name}/events`, { body: event });
  if (status !== 202) throw new Error(`the coordinator answered ${status}: ${body.detail}`);
  return body.id;
}

const statusOf = async (name: string, id: string): Promise<string> =>
  (await stage.platform.call('GET', `/weddings/${name}/events/${id}`)).body.status;

const handled = (id: string): Promise<boolean> => until(id, async () => (await statusOf('venue', id)) === 'handled');

async function refusal(): Promise<number> {
  const calls = Array.from({ length: 50 }, async (_, index) => {
    await sleep(index * 50);
    return timed(async () => {
      const { status } = await wedding.call('POST', '/events', { body: spill });
      if (status !== 503) throw new Error(`the coordinator answered ${status} with no Kafka`);
    });
  });
  return Math.max(...(await Promise.all(calls)));
}

/** From the start of the new process until an event that came while it was down is handled. */
async function restart(): Promise<number> {
  await wedding.organizer.kill();
  const id = await report('venue', spill);
  return timed(() => wedding.organizer.start().then(() => handled(id)));
}

const handledSoFar = async (): Promise<number> => (await wedding.call('GET', '')).body.run.totals.handled;

async function send(events: number): Promise<void> {
  const before = (await handledSoFar()) - sent;
  const isWithin = (open: number) => async (): Promise<boolean> => sent - ((await handledSoFar()) - before) <= open;
  for (const last = sent + events; sent < last; sent += BATCH) {
    await until('room', isWithin(IN_FLIGHT));
    await report('venue', Array<object>(BATCH).fill(spill));
  }
  await until('the last outcome', isWithin(0));
}

async function measureOutages(): Promise<void> {
  console.log(`Slowest of 50 refusals, Kafka frozen: ${Math.round(await whileFrozen(stage.kafka, refusal))} ms`);
  await handled(await report('venue', spill));
  await stage.kafka.kill();
  console.log(`Slowest of 50 refusals, Kafka down: ${Math.round(await refusal())} ms`);
  await stage.kafka.start();
  const back = await timed(async () => handled(await report('venue', spill)));
  console.log(`From the broker's open port to a handled event: ${Math.round(back)} ms`);
}

/** The pod dies with the job in hand. A Medium event has 10 s at speed 60, of which handling takes 3. */
async function measureLeases(): Promise<void> {
  const spec = { standardTeams: false, workersPerPod: 1, teams: [{ ...teams[0]!, workers: 2 }], live: { speed: 60 } };
  const quick = await stage.addWedding('quick', spec);
  await trials("From a Medium event to its end, when its worker's pod is killed", async () => {
    await Promise.all(quick.pods.map(ready));
    await sleep(1000);
    const id = await report('quick', { ...spill, priority: 'medium' });
    const look = async (): Promise<{ status: string; booking: { host: string }; at: number; finishedAt: number }> =>
      (await quick.call('GET', `/events/${id}`)).body;
    const { booking } = await until('the job to begin', () => look().then((e) => (e.status === 'handling' ? e : null)));
    const pod = quick.pods.find((each) => each.logged().at(-1)?.pod === booking.host)!;
    await pod.kill();
    const { at, finishedAt } = await until(id, () => look().then((e) => (e.status === 'handled' ? e : null)), 20_000);
    await pod.start();
    return (finishedAt - at) / 60;
  });
  await quick.kill();
}

async function measureLongRun(): Promise<void> {
  const { coordinator, recorder, kafka } = stage.platform;
  const services = [wedding.organizer, coordinator, recorder, wedding.pods[0]!];
  console.log(['events', ...services.map(({ name }) => `${name} MB`)].join('\t'));
  while (sent < EVENTS) {
    await send(EVENTS / 10);
    console.log([sent, ...services.map(({ pid }) => Math.round(memoryOf(pid)))].join('\t'));
  }
  // The worst moment for a crash is just before the next snapshot.
  const topic = weddingTopics(kafka.prefix, wedding.uid).snapshots.name;
  const snapshots = new PartitionReader(kafka, new AbortController().signal, topic);
  for (const known = await snapshots.end(); (await snapshots.end()) === known;) await send(5000);
  await send(NEARLY_A_SNAPSHOT - 5000);
  console.log(`Restart after ${sent} events, just before a snapshot: ${Math.round(await restart())} ms`);
  await trials('Further restarts', restart);
}

await measureOutages();
await measureLeases();
await trials('Restart of a new organizer', restart);
await measureLongRun();
process.exit();
