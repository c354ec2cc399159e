// The operator at rest, and then with 100 standard Weddings at once, on a control plane with no node.
// `node bench/operator.ts [WEDDINGS]`, after a build.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '../domain/time.ts';
import { startKafka } from '../tests/lab/kafka.ts';
import { type Json, condition, metric, startCluster } from '../tests/operator/cluster.ts';
import { startStandIns } from '../tests/operator/stand-ins.ts';
import { cpuOf } from './processes.ts';
import { measureAtRest } from './rest.ts';

const WEDDINGS = Number(process.argv[2] ?? 100);
const OBJECTS = { KafkaTopic: 8, Deployment: 6, Service: 1 } as const;
const QUIET = 15 * SECOND;

const kafka = process.env.KAFKA_BROKERS ? undefined : await startKafka();
process.env.KAFKA_BROKERS ??= kafka!.brokers;
const cluster = await startCluster();
const operator = await cluster.startOperator();

/** Lists are costly here, so it looks seldom, and a time is late by up to a second. */
async function waitFor(holds: () => Promise<boolean>): Promise<void> {
  while (!(await holds())) await sleep(SECOND);
}

async function measureIdle(state: string): Promise<void> {
  await sleep(QUIET);
  await measureAtRest(`idle ${state}`, operator.pid);
}

async function measureIdleWithOneWedding(): Promise<void> {
  const standIns = startStandIns(cluster);
  const wedding = await cluster.create('idle', { live: {} });
  await standIns.begin(wedding);
  await measureIdle('with one live Wedding');
  await cluster.remove('Wedding', 'idle');
  await waitFor(async () => (await cluster.list('Pod')).length === 0);
  await standIns.stop();
}

const childrenOf = async (kind: keyof typeof OBJECTS): Promise<Json[]> =>
  (await cluster.list(kind)).filter(({ metadata }) => metadata.ownerReferences);

async function allExist(): Promise<boolean> {
  for (const kind of Object.keys(OBJECTS) as (keyof typeof OBJECTS)[]) {
    if ((await childrenOf(kind)).length < WEDDINGS * OBJECTS[kind]) return false;
  }
  return true;
}

/** As the Topic Operator would, after which the operator scales every Deployment up. */
async function confirmTopics(): Promise<void> {
  const status = { observedGeneration: 1, conditions: [{ type: 'Ready', status: 'True' }] };
  for (const { metadata } of await childrenOf('KafkaTopic')) {
    await cluster.api.send('PATCH', 'KafkaTopic', { at: `/${metadata.name}/status`, body: { status } });
  }
  await waitFor(async () => (await childrenOf('Deployment')).every(({ spec }) => spec.replicas > 0));
  await waitFor(async () =>
    (await cluster.list('Wedding')).every((each) => condition(each.status).reason === 'PodsStarting'),
  );
}

async function measureBurst(): Promise<void> {
  const [start, cpuBefore] = [performance.now(), cpuOf(operator.pid)];
  await Promise.all(Array.from({ length: WEDDINGS }, (_, index) => cluster.create(`wedding-${index}`)));
  await waitFor(allExist);
  const secondsToAllObjects = Number(((performance.now() - start) / SECOND).toFixed(1));
  await confirmTopics();
  await sleep(SECOND);

  const settled = await cluster.writes();
  await sleep(QUIET);
  const peakKilobytes = Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${operator.pid}/status`, 'utf8'))![1]);
  console.table({
    weddings: WEDDINGS,
    secondsToAllObjects,
    peakMegabytes: Math.round(peakKilobytes / 1024),
    cpuSeconds: (cpuOf(operator.pid) - cpuBefore) / 1e6,
    pendingPods: (await cluster.list('Pod')).length,
    writesOnceSettled: (await cluster.writes()).length - settled.length,
  });
}

await waitFor(async () => (await metric(operator, 'marryme_operator_leader')) === 1);
await measureIdle('with no Wedding');
await measureIdleWithOneWedding();
await measureBurst();
await cluster.stop();
await kafka?.kill();
