import { defineConfig } from 'vitest/config';
import { noSkips } from './tests/no-skips.ts';

const MINUTE = 60_000;

/** A suite on real parts. Its files run one at a time, since they share servers and two cores may be all there is. */
const suite = (name: string, globalSetup: string[] = []): object => ({
  test: {
    name,
    include: [`tests/${name}/**/*.test.ts`],
    globalSetup: ['tests/lab/scratch.ts', ...globalSetup],
    fileParallelism: false,
    testTimeout: 5 * MINUTE,
    hookTimeout: 15 * MINUTE,
    expect: { poll: { timeout: MINUTE, interval: 100 } },
  },
});

const servers = ['tests/lab/servers.ts'];

export default defineConfig({
  test: {
    reporters: process.env.CI ? ['default', noSkips] : ['default'],
    projects: [
      {
        test: {
          name: 'unit',
          include: ['{domain,simulation,services,operator,cli,charts}/**/*.test.ts'],
          testTimeout: 2 * MINUTE,
        },
      },
      suite('package'),
      suite('services', servers),
      suite('examples', servers),
      suite('chaos'),
      suite('pages', servers),
      suite('operator', servers),
      suite('cluster', ['tests/cluster/setup.ts']),
    ],
  },
});
