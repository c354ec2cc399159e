// A real API server with its controllers and no node, and the built operator under the chart's own Role.
import { randomBytes } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { KubernetesApi, type Kind } from '../../operator/kubernetes/api.ts';
import { connectKafka } from '../../services/shared/kafka.ts';
import { kafkaSettings } from '../../services/shared/settings.ts';
import { platformTopics } from '../../services/shared/topics.ts';
import { projectRoot } from '../lab/cache.ts';
import { startControlPlane } from '../lab/control-plane.ts';
import { installStrimziCrds } from '../lab/crds.ts';
import { stateFolder } from '../lab/daemon.ts';
import { run } from '../lab/programs.ts';
import { tool } from '../lab/tools.ts';
import { type ServiceProcess, startService } from '../platform/processes.ts';
import { until } from '../platform/until.ts';

// oxlint-disable-next-line typescript/no-explicit-any
export type Json = any;

export const NAMESPACE = 'weddings';

/** One team in one pod. */
export const SMALL = { standardTeams: false, teams: [{ name: 'ushers', workers: 2, handles: ['lost_guest'] }] };

export const manifest = (name: string, spec?: unknown) => ({
  apiVersion: 'marryme.dev/v1alpha1',
  kind: 'Wedding',
  metadata: { name },
  spec,
});

const AUDIT_POLICY = {
  apiVersion: 'audit.k8s.io/v1',
  kind: 'Policy',
  omitStages: ['RequestReceived'],
  rules: [
    { level: 'None', resources: [{ group: 'coordination.k8s.io' }] },
    {
      level: 'Metadata',
      users: [`system:serviceaccount:${NAMESPACE}:marry-me-operator`],
      verbs: ['create', 'update', 'patch', 'delete'],
    },
  ],
};

const WEDDING_PODS = {
  image: 'marry-me:test',
  kafkaEnv: [{ name: 'KAFKA_BROKERS', value: 'kafka:9092' }],
  tokenSecret: { name: 'marry-me-token', key: 'token' },
  // The API server stores this as 100m, which must not pass for drift.
  resources: { team: { requests: { cpu: '0.1' } } },
  // The deletion of a namespace waits this out, though no pod here ever runs.
  spec: { terminationGracePeriodSeconds: 1 },
};

export type Cluster = Awaited<ReturnType<typeof startCluster>>;

export async function startCluster({ strimzi = true } = {}) {
  const folder = stateFolder('operator-cluster');
  const auditLog = join(folder, 'audit.log');
  writeFileSync(join(folder, 'audit.json'), JSON.stringify(AUDIT_POLICY));
  const plane = await startControlPlane({
    folder,
    flags: ['--audit-policy-file=audit.json', `--audit-log-path=${auditLog}`],
  });
  process.env.KUBECONFIG = plane.kubeconfig;
  const api = new KubernetesApi(NAMESPACE);
  const kubectlProgram = await tool('kubectl');
  const flags = ['--namespace', NAMESPACE, `--cache-dir=${folder}/cache`];
  const kubectl = (...args: string[]) => run(kubectlProgram, [...flags, ...args]);
  const applyText = (input: string, ...args: string[]) =>
    run(kubectlProgram, [...flags, 'apply', '-f', '-', ...args], { input });

  await kubectl('create', 'namespace', NAMESPACE);
  await kubectl('label', 'namespace', NAMESPACE, 'pod-security.kubernetes.io/enforce=restricted');
  const templates = ['crd', 'operator-rbac'].map((name) => `--show-only=templates/${name}.yaml`);
  const render = [
    'template',
    'charts/marry-me',
    '--namespace',
    NAMESPACE,
    '--api-versions=kafka.strimzi.io/v1',
    ...templates,
  ];
  await applyText(await run(await tool('helm'), render, { cwd: projectRoot }));
  if (strimzi) await installStrimziCrds(plane.kubeconfig);
  await kubectl('wait', '--for=condition=Established', 'crd/weddings.marryme.dev');
  // The garbage collector looks for new kinds as it starts, and then only every 30 s.
  await plane.controllers.kill();
  await plane.controllers.start();
  // The operator runs as a process, but a Deployment of this name tells it that it is installed.
  await kubectl('create', 'deployment', 'marry-me-operator', '--image=none', '--replicas=0');

  const operatorConfig = JSON.parse(readFileSync(plane.kubeconfig, 'utf8'));
  operatorConfig.users[0].user.token = (await kubectl('create', 'token', 'marry-me-operator')).trim();
  writeFileSync(join(folder, 'operator.kubeconfig'), JSON.stringify(operatorConfig));

  const kafkaEnv = {
    KAFKA_BROKERS: process.env.KAFKA_BROKERS,
    TOPIC_PREFIX: `operator-${randomBytes(4).toString('hex')}`,
  };
  const kafka = connectKafka(kafkaSettings.parse(kafkaEnv));
  const { registry, progress } = platformTopics(kafka.prefix);
  const admin = kafka.client.admin();
  await until('Kafka', () => admin.connect().then(() => true));
  await admin.createTopics({ topics: [{ topic: registry.name }, { topic: progress.name }], waitForLeaders: false });

  const operators: ServiceProcess[] = [];
  const get = (kind: Kind, name: string): Promise<Json> => api.send('GET', kind, { at: `/${name}` });

  return {
    api,
    kafka,
    plane,
    kubectl,
    applyText,
    get,
    create: (name: string, spec?: object): Promise<Json> => api.send('POST', 'Wedding', { body: manifest(name, spec) }),
    edit: (name: string, spec: object): Promise<Json> =>
      api.send('PATCH', 'Wedding', { at: `/${name}`, body: { spec } }),
    remove: (kind: Kind, name: string) => api.send('DELETE', kind, { at: `/${name}?propagationPolicy=Background` }),

    async list(kind: Kind, wedding?: Json): Promise<Json[]> {
      const at = wedding ? `?labelSelector=marryme.dev/wedding-uid=${wedding.metadata.uid}` : '';
      return (await api.send<Json>('GET', kind, { at })).items;
    },

    /** Waits for a status that is about the latest spec and passes the check. */
    status(name: string, check: (status: Json) => unknown): Promise<Json> {
      return until(
        `the status of ${name}`,
        async () => {
          const { metadata, status } = await get('Wedding', name);
          if (status?.observedGeneration === metadata.generation && check(status)) return status;
          throw new Error(JSON.stringify(status));
        },
        60_000,
      );
    },

    async startOperator(env: Record<string, string> = {}): Promise<ServiceProcess> {
      const operator = await startService('operator', {
        ...kafkaEnv,
        KUBECONFIG: join(folder, 'operator.kubeconfig'),
        NAMESPACE,
        POD_NAME: 'operator',
        KAFKA_CLUSTER: 'marry-me',
        COORDINATOR_URL: 'http://marry-me-coordinator:8080',
        WEDDING_PODS: JSON.stringify(WEDDING_PODS),
        ...env,
      });
      operators.push(operator);
      return operator;
    },

    /** Everything that operators have written, to the API server (except their Lease) and to the registry. */
    async writes(): Promise<string[]> {
      const entries = readFileSync(auditLog, 'utf8')
        .split('\n')
        .slice(0, -1)
        .map((line) => JSON.parse(line));
      const [{ high }] = (await admin.fetchTopicOffsets(registry.name)) as Json;
      const registrations = Array.from({ length: Number(high) }, () => 'registration');
      return [...entries.map(({ verb, requestURI }) => `${verb} ${requestURI}`), ...registrations];
    },

    async stop(): Promise<void> {
      await Promise.all([...operators.map((operator) => operator.kill()), plane.stop()]);
      await admin.deleteTopics({ topics: [registry.name, progress.name] });
      await Promise.all([admin.disconnect(), kafka.close()]);
    },
  };
}

export const condition = (status: Json, type = 'Ready'): Json =>
  status.conditions.find((each: Json) => each.type === type);

export const because = (reason: string) => (status: Json) => condition(status).reason === reason;

export const inPhase = (phase: string) => (status: Json) => status.phase === phase;

export async function metric(operator: ServiceProcess, series: string): Promise<number> {
  const lines = (await (await fetch(operator.metricsUrl)).text()).split('\n');
  return Number(lines.find((line) => line.startsWith(`${series} `))?.slice(series.length));
}
