// From `kubectl apply` to Ready, with real pods in the lab.
import { projectRoot } from '../tests/lab/cache.ts';
import { startCluster } from '../tests/lab/cluster.ts';
import { run } from '../tests/lab/programs.ts';
import { tool } from '../tests/lab/tools.ts';
import { timed } from './timed.ts';

const SPECS: Record<string, object> = {
  standard: {},
  'ten-times-the-events': { simulations: [{ name: 'busy', generate: { events: 10_000 } }] },
  'ten-times-the-pods': { teams: [{ name: 'security', workers: 325 }] },
};

const cluster = await startCluster();
const use = async (program: 'kubectl' | 'helm', args: string[], input?: string): Promise<string> =>
  run(await tool(program), ['--namespace', 'bench', ...args], { env: { KUBECONFIG: cluster.kubeconfig }, input });

async function report(what: string, work: () => Promise<unknown>): Promise<void> {
  console.log(`${what}: ${((await timed(work)) / 1000).toFixed(1)} s`);
}

try {
  const chart = `${projectRoot}/charts/marry-me`;
  const install = ['install', 'marry-me', chart, '--create-namespace', '--set=grafana.enabled=false', '--wait'];
  await report('helm install', () => use('helm', install));
  for (const [name, spec] of Object.entries(SPECS)) {
    const manifest = JSON.stringify({ apiVersion: 'marryme.dev/v1alpha1', kind: 'Wedding', metadata: { name }, spec });
    await report(`${name}, apply to Ready`, async () => {
      await use('kubectl', ['apply', '--filename=-'], manifest);
      await use('kubectl', ['wait', `wedding/${name}`, '--for=condition=Ready', '--timeout=3m']);
    });
    await use('kubectl', ['delete', 'wedding', name]);
  }
} finally {
  await cluster.stop();
}
