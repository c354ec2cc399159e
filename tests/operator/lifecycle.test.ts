import { afterAll, beforeAll, describe, test } from 'vitest';
import { PartitionReader } from '../../services/shared/partition.ts';
import { platformTopics } from '../../services/shared/topics.ts';
import type { ServiceProcess } from '../platform/processes.ts';
import { until } from '../platform/until.ts';
import { type Cluster, type Json, SMALL, because, condition, inPhase, metric, startCluster } from './cluster.ts';
import { type StandIns, startStandIns } from './stand-ins.ts';

let cluster: Cluster;
let world: StandIns;
let operator: ServiceProcess;

beforeAll(async () => {
  cluster = await startCluster();
  world = startStandIns(cluster);
  operator = await cluster.startOperator();
});

afterAll(async () => {
  await world.stop();
  await cluster.stop();
});

const role = ({ metadata }: Json) => metadata.labels['marryme.dev/team'] ?? 'organizer';
const replicas = async (wedding: Json) =>
  Object.fromEntries((await cluster.list('Deployment', wedding)).map((each) => [role(each), each.spec.replicas]));
const first = (kind: 'Pod' | 'Job' | 'KafkaTopic' | 'Service' | 'Deployment', wedding: Json) =>
  until(`a ${kind}`, async () => (await cluster.list(kind, wedding))[0]);
const ushers = (workers: number) => ({ teams: [{ ...SMALL.teams[0], workers }] });
const summary = (status: Json) => status.runs.map((run: Json) => `${run.number} ${run.name} ${run.state}`);

describe.concurrent('a Wedding', () => {
  test('runs its simulations one after another, and scales to zero', async ({ expect }) => {
    const wedding = await cluster.create('garden', { simulations: [{ name: 'noon' }, { name: 'evening' }] });
    await world.begin(wedding, 1, 2);
    expect(await replicas(wedding)).toEqual({
      organizer: 1,
      security: 2,
      'clean-up': 1,
      catering: 1,
      officiant: 1,
      waiters: 2,
    });
    expect(await cluster.list('KafkaTopic', wedding)).toHaveLength(8);
    await expect.poll(() => cluster.list('Job', wedding)).toHaveLength(1);
    expect(await metric(operator, 'marryme_team_pods{wedding="garden",team="security",state="ready"}')).toBe(2);
    const moved = await world.begin(wedding, 1, 5);
    expect(moved.teams[0]).toEqual({ name: 'security', workers: 10, pods: 2, readyPods: 2 });

    await world.finish(wedding, 1, 6);
    await world.finish(wedding, 2, 3);
    await cluster.kubectl('wait', 'wedding/garden', '--for=condition=Completed');
    expect(await cluster.kubectl('get', 'wedding', 'garden')).toMatch(/garden +Completed +evening +3 +1 +True/);
    await expect.poll(async () => new Set(Object.values(await replicas(wedding)))).toEqual(new Set([0]));
    await expect.poll(() => world.registration(wedding)).toMatchObject({ stop: true, run: { number: 2 } });
    await expect
      .poll(() => cluster.kubectl('events', '--for=wedding/garden'))
      .toMatch(/RunRequested[^]*RunStarted[^]*Run 1 \(noon\) ended with stress 6[^]*Finished/);

    await cluster.remove('Wedding', 'garden');
    for (const kind of ['KafkaTopic', 'Deployment', 'Service', 'Job'] as const) {
      await expect.poll(() => cluster.list(kind, wedding)).toEqual([]);
    }
    await expect.poll(() => world.registration(wedding)).toBeUndefined();
  });

  test('names what blocks it, and starts no run before all is ready', async ({ expect }) => {
    const [releaseTopics, releasePods] = [world.hold('topics', 'blocked'), world.hold('pods', 'blocked')];
    const simulations = [{ name: 'recorded', eventsFrom: { configMap: 'guests', key: 'events.json' } }];
    const wedding = await cluster.create('blocked', { ...SMALL, simulations });
    const blockedBy = async (reason: string, words: string) => {
      const status = await cluster.status(
        'blocked',
        (now) => because(reason)(now) && condition(now).message.includes(words),
      );
      expect([status.phase, status.runs, await cluster.list('Job', wedding)]).toEqual(['Pending', [], []]);
    };

    const topic = await first('KafkaTopic', wedding);
    const conditions = [{ type: 'Ready', status: 'False', message: 'Invalid replication factor' }];
    await world.setStatus('KafkaTopic', topic, { observedGeneration: 1, conditions });
    await blockedBy('TopicNotReady', 'Invalid replication factor');
    expect(await cluster.list('Pod', wedding)).toEqual([]);
    await world.setStatus('KafkaTopic', topic, { observedGeneration: null });
    releaseTopics();
    await blockedBy('ConfigMapMissing', 'ConfigMap guests does not exist');
    await cluster.api.send('POST', 'ConfigMap', { body: { metadata: { name: 'guests' }, data: { 'events.csv': '' } } });
    await blockedBy('ConfigMapMissing', 'no key events.json; it has events.csv');
    await cluster.api.send('PATCH', 'ConfigMap', { at: '/guests', body: { data: { 'events.json': '[]' } } });
    await blockedBy('PodsStarting', 'the organizer, ushers');
    const state = { waiting: { reason: 'ImagePullBackOff', message: 'no such image' } };
    await world.setStatus('Pod', await first('Pod', wedding), { containerStatuses: [{ name: 'any', state }] });
    await blockedBy('PodCannotStart', 'ImagePullBackOff: no such image');
    releasePods();

    const { volumes, containers } = (await first('Job', wedding)).spec.template.spec;
    expect(volumes[0].configMap.name).toBe('guests');
    expect(containers[0].env).toContainEqual({ name: 'EVENTS_FILE', value: '/events/events.json' });
  });

  test('finishes a run under its own spec, and then runs the edited one', async ({ expect }) => {
    const wedding = await cluster.create('edited', SMALL);
    await world.begin(wedding);
    await cluster.edit('edited', ushers(7));
    await cluster.status('edited', inPhase('Running'));
    expect(await replicas(wedding)).toEqual({ organizer: 1, ushers: 1 });
    expect(world.registration(wedding).run.spec.teams[0].workers).toBe(2);

    expect(condition(await world.finish(wedding, 1, 9), 'Completed').status).toBe('False');
    await world.begin(wedding, 2);
    expect(await replicas(wedding)).toEqual({ organizer: 1, ushers: 2 });
    expect((await world.finish(wedding, 2, 1)).runs).toMatchObject([
      { number: 1, stress: 9, staffing: { ushers: 2 } },
      { number: 2, stress: 1, staffing: { ushers: 7 } },
    ]);
    await cluster.edit('edited', { workersPerPod: 1, suspend: false });
    expect(await cluster.status('edited', () => true)).toMatchObject({ phase: 'Completed', runs: { length: 2 } });
  });

  test('keeps its pods until a suspended run has ended, and starts afresh on resuming', async ({ expect }) => {
    const wedding = await cluster.create('suspended', SMALL);
    await world.begin(wedding);
    const release = world.hold('organizer', 'suspended');
    await cluster.edit('suspended', { suspend: true });
    await expect.poll(() => world.registration(wedding).stop).toBe(true);
    await cluster.status('suspended', inPhase('Stopping'));
    expect(await replicas(wedding)).toEqual({ organizer: 1, ushers: 1 });
    release();
    await expect.poll(() => replicas(wedding)).toEqual({ organizer: 0, ushers: 0 });
    await expect.poll(() => cluster.list('Pod', wedding)).toEqual([]);

    await cluster.edit('suspended', { suspend: false });
    expect(summary(await world.finish(wedding, 2))).toEqual(['1 rehearsal Stopped', '2 rehearsal Completed']);
  });

  test('takes changes of staff in one live run, each once its topic is ready', async ({ expect }) => {
    const wedding = await cluster.create('live', { ...SMALL, live: {} });
    await world.begin(wedding);
    const release = world.hold('topics', 'live');
    const teams = [
      { name: 'valets', workers: 6, handles: ['lost_guest'] },
      { name: 'medics', staff: 'external', handles: ['injured_kid'] },
    ];
    await cluster.edit('live', { teams });
    await cluster.status('live', because('TopicNotReady'));
    expect(world.registration(wedding).run.spec.teams).toEqual(SMALL.teams);
    release();
    await expect
      .poll(() => world.registration(wedding))
      .toMatchObject({ stop: false, run: { number: 1, spec: { teams } } });
    await expect.poll(() => replicas(wedding)).toEqual({ organizer: 1, valets: 2 });
    expect([(await cluster.list('KafkaTopic', wedding)).length, await cluster.list('Job', wedding)]).toEqual([5, []]);

    await world.finish(wedding);
    await cluster.edit('live', { guests: 5 });
    expect(summary(await cluster.status('live', inPhase('Completed')))).toEqual(['1 live Completed']);
    await expect.poll(() => cluster.list('KafkaTopic', wedding)).toHaveLength(4);
  });

  test('is deleted only once its organizer has ended the run', async ({ expect }) => {
    const wedding = await cluster.create('deleted', { ...SMALL, live: {} });
    await world.begin(wedding);
    const release = world.hold('organizer', 'deleted');
    await cluster.remove('Wedding', 'deleted');
    await expect.poll(() => world.registration(wedding).stop).toBe(true);
    await cluster.status('deleted', because('Deleting'));
    expect(await replicas(wedding)).toEqual({ organizer: 1, ushers: 1 });
    release();
    await expect.poll(() => cluster.list('Deployment', wedding)).toEqual([]);
    await expect.poll(() => world.registration(wedding)).toBeUndefined();
  });

  test.for([
    ['garbage', 'not a row'],
    ['removal', null],
  ] as const)('has its row in the registry put right after %s', async ([name, value], { expect }) => {
    const wedding = await cluster.create(name, { ...SMALL, live: {} });
    await world.begin(wedding);
    const row = world.registration(wedding);
    const [topic, key] = [platformTopics(cluster.kafka.prefix).registry.name, wedding.metadata.uid];
    const offset = await cluster.kafka.write([{ topic, messages: [{ key, value }] }]);

    // Compaction leaves only what follows.
    const reader = new PartitionReader(cluster.kafka, new AbortController().signal, topic);
    const latest = async () => (await reader.read(offset)).messages.findLast((each) => String(each.key) === key);
    await expect.poll(async () => JSON.parse(String((await latest())!.value))).toEqual(row);
    reader.close();
  });

  test('has its drift repaired', async ({ expect }) => {
    const wedding = await cluster.create('drifting', SMALL);
    await world.begin(wedding);
    const [deployment, topic, service] = await Promise.all([
      first('Deployment', wedding),
      first('KafkaTopic', wedding),
      first('Service', wedding),
    ]);
    const { name } = deployment.metadata;
    const patch = (kind: 'Deployment' | 'KafkaTopic', { metadata }: Json, body: object) =>
      cluster.api.send('PATCH', kind, { at: `/${metadata.name}`, body });

    await patch('Deployment', deployment, { metadata: { labels: { owner: 'events' } }, spec: { replicas: 3 } });
    await expect.poll(async () => (await cluster.get('Deployment', name)).spec).toEqual(deployment.spec);
    await cluster.kubectl('set', 'env', `deployment/${name}`, 'EXTRA=1');
    await expect.poll(async () => (await cluster.get('Deployment', name)).spec).toEqual(deployment.spec);
    await patch('Deployment', deployment, { metadata: { labels: { 'app.kubernetes.io/managed-by': null } } });
    await expect
      .poll(async () => (await cluster.get('Deployment', name)).metadata.labels)
      .toEqual({ ...deployment.metadata.labels, owner: 'events' });
    await patch('KafkaTopic', topic, { spec: { config: { 'retention.ms': '1' } } });
    await expect.poll(async () => (await cluster.get('KafkaTopic', topic.metadata.name)).spec).toEqual(topic.spec);
    await cluster.remove('Service', service.metadata.name);
    expect((await first('Service', wedding)).metadata.uid).not.toBe(service.metadata.uid);
  });
});
