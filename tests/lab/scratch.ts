import { copyFileSync, globSync, mkdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { projectRoot } from './cache.ts';
import { stateFolder } from './daemon.ts';

/**
 * A vitest global setup that gives the run a temporary folder of its own, which goes with the main process.
 * Workers are killed, and so never remove theirs. After a failure, the logs in it are kept.
 */
export default function setup(): (() => void) | undefined {
  // The suites of one run share it.
  if (basename(tmpdir()).startsWith('marry-me-tests-')) return undefined;
  const folder = stateFolder('tests');
  process.env.TMPDIR = folder;

  return () => {
    if (!process.exitCode) return;
    const kept = join(projectRoot, 'artifacts', basename(folder));
    const logs = globSync('*/*.log', { cwd: folder });
    for (const log of logs) {
      mkdirSync(dirname(join(kept, log)), { recursive: true });
      copyFileSync(join(folder, log), join(kept, log));
    }
    if (logs.length > 0) console.error(`The logs of every server and service are in ${kept}.`);
  };
}
