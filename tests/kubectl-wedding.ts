import { delimiter, dirname, join } from 'node:path';
import { projectRoot } from './lab/cache.ts';
import { run } from './lab/programs.ts';
import { tool } from './lab/tools.ts';

/** Runs the built plugin, with the lab's kubectl on its PATH. */
export async function kubectlWedding(kubeconfig: string | undefined, args: string[]): Promise<string> {
  const env = { KUBECONFIG: kubeconfig, PATH: dirname(await tool('kubectl')) + delimiter + process.env.PATH };
  return run(process.execPath, [join(projectRoot, 'dist/kubectl-wedding.js'), ...args], { env });
}
