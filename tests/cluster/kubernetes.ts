// The suite reaches its cluster only as a user would, through kubectl and helm, so the lab and kind look alike to it.
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { inject, onTestFinished } from 'vitest';
import { kubectlWedding } from '../kubectl-wedding.ts';
import { run } from '../lab/programs.ts';
import { tool } from '../lab/tools.ts';

export const kubeconfig = inject('kubeconfig');
export const namespace = 'marry-me-test';

const env = { KUBECONFIG: kubeconfig };

export async function kubectl(...args: string[]): Promise<string> {
  return run(await tool('kubectl'), ['--namespace', namespace, ...args], { env });
}

export async function helm(...args: string[]): Promise<string> {
  return run(await tool('helm'), ['--namespace', namespace, ...args], { env });
}

export const wedding = (...args: string[]): Promise<string> => kubectlWedding(kubeconfig, [...args, '-n', namespace]);

export async function get<Found>(...args: string[]): Promise<Found> {
  return JSON.parse(await kubectl('get', ...args, '--output=json')) as Found;
}

export async function apply(...items: object[]): Promise<void> {
  const input = JSON.stringify({ apiVersion: 'v1', kind: 'List', items });
  await run(await tool('kubectl'), ['--namespace', namespace, 'apply', '--server-side', '--filename=-'], {
    env,
    input,
  });
}

export async function secret(name: string, key: string): Promise<string> {
  return kubectl('get', 'secret', name, `--output=go-template={{ index .data "${key}" | base64decode }}`);
}

/** Returns the `host:port` at which a Service's port can be reached until the test ends. */
export async function forward(service: string, port: number): Promise<string> {
  const args = ['--namespace', namespace, 'port-forward', '--address=127.0.0.1', `service/${service}`, `:${port}`];
  const child = spawn(await tool('kubectl'), args, { env: { ...process.env, ...env } });
  onTestFinished(() => void child.kill());
  for await (const line of createInterface(child.stdout)) {
    child.stdout.resume();
    return String(/127\.0\.0\.1:\d+/.exec(line));
  }
  throw new Error(`No port of ${service} could be forwarded: ${(await child.stderr.toArray()).join('')}`);
}

/** What one would look at first after a failure. */
export async function describeCluster(): Promise<string> {
  const views = [
    ['get', 'weddings', '--output=jsonpath={range .items[*]}{.metadata.name} {.status}{"\\n"}{end}'],
    ['get', 'pods,jobs'],
    ['get', 'events', '--field-selector=type=Warning,reason!=Unhealthy'],
    ['logs', '--selector=app.kubernetes.io/part-of=marry-me', '--prefix', '--tail=5', '--ignore-errors'],
  ];
  return (await Promise.all(views.map((view) => kubectl(...view).catch(String)))).join('\n');
}
