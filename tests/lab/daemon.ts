import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync } from 'node:fs';
import { type AddressInfo, connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const startLimitMs = 300_000;

/** A server process that keeps its port and its data until the process that started it ends. */
export interface Daemon {
  readonly pid: number;
  readonly log: string;
  /** Starts it again after `stop` or `kill`, and waits until it is ready. */
  start(this: void): Promise<void>;
  /** SIGTERM. */
  stop(this: void): Promise<void>;
  /** SIGKILL. */
  kill(this: void): Promise<void>;
}

export interface DaemonOptions {
  /** Its working folder, which also takes its log. */
  folder: string;
  ready?: () => Promise<boolean>;
  env?: NodeJS.ProcessEnv;
  /** It is ended by closing its standard input, so that it can clean up even if this process is killed. */
  endsWithInput?: boolean;
}

const children = new Set<ChildProcess>();
const folders: string[] = [];

function signal(child: ChildProcess, name: NodeJS.Signals): void {
  if (child.stdin) child.stdin.destroy();
  else child.kill(name);
}

process.on('exit', () => {
  for (const child of children) signal(child, 'SIGKILL');
  for (const folder of folders) rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
});

/** A temporary folder that goes when this process ends. A test's goes with its run: see scratch.ts. */
export function stateFolder(name: string): string {
  const folder = mkdtempSync(join(tmpdir(), `marry-me-${name}-`));
  folders.push(folder);
  return folder;
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

export function listening(port: number, host = '127.0.0.1'): Promise<boolean> {
  const socket = connect(port, host);
  return once(socket, 'connect')
    .then(() => true)
    .catch(() => false)
    .finally(() => socket.destroy());
}

export async function startDaemon(program: string, args: string[], options: DaemonOptions): Promise<Daemon> {
  const log = join(options.folder, `${basename(program)}.log`);
  let child: ChildProcess;

  async function start(): Promise<void> {
    const output = openSync(log, 'a');
    const env = { ...process.env, ...options.env };
    const input = options.endsWithInput ? 'pipe' : 'ignore';
    const started = spawn(program, args, { cwd: options.folder, env, stdio: [input, output, output] });
    closeSync(output);
    child = started;
    await once(started, 'spawn');
    children.add(started.once('exit', () => children.delete(started)));

    const deadline = Date.now() + startLimitMs;
    while (options.ready && !(await options.ready())) {
      if (!children.has(started) || Date.now() > deadline) {
        await end('SIGKILL');
        throw new Error(`${basename(program)} did not start:\n${readFileSync(log, 'utf8').slice(-4000)}`);
      }
      await sleep(100);
    }
  }

  async function end(name: NodeJS.Signals): Promise<void> {
    if (!children.has(child)) return;
    signal(child, name);
    await once(child, 'exit');
  }

  await start();
  return {
    get pid() {
      return Number(child.pid);
    },
    log,
    start,
    stop: () => end('SIGTERM'),
    kill: () => end('SIGKILL'),
  };
}
