// Bundles each entry point with its libraries: the image needs no node_modules, and the command line starts quickly.
import { rm } from 'node:fs/promises';
import { build } from 'esbuild';

/** kafkajs sums what it writes one byte at a time, which took a tenth of a busy organizer. This is four times as fast. */
const fasterChecksum = {
  name: 'faster-checksum',
  setup: ({ onLoad }) =>
    onLoad({ filter: /kafkajs.+crc32C\.js$/ }, () => ({ contents: "module.exports = require('crc-32/crc32c').buf;" })),
};

await rm('dist', { recursive: true, force: true });
await build({
  entryPoints: {
    'marry-me': 'cli/main.ts',
    'kubectl-wedding': 'cli/main.ts',
    service: 'cli/service.ts',
    'report-thread': 'services/coordinator/report-thread.ts',
  },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  minifyWhitespace: true,
  sourcemap: 'linked',
  sourcesContent: false,
  legalComments: 'linked',
  plugins: [fasterChecksum],
  // Bundled CommonJS libraries still require() Node's own modules.
  banner: {
    js: "import{createRequire as bundleRequire}from'node:module';const require=bundleRequire(import.meta.url);",
  },
  logLevel: 'warning',
});

// The pages, which the coordinator serves.
await build({
  entryPoints: ['pages/index.html', 'pages/icon.svg', 'pages/main.tsx', 'pages/styles/style.css'],
  outdir: 'dist/pages',
  entryNames: '[name]',
  loader: { '.html': 'copy', '.svg': 'copy' },
  external: ['/assets/*'],
  bundle: true,
  minify: true,
  format: 'esm',
  target: 'es2022',
  logLevel: 'warning',
});
