import { cp, mkdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'esbuild';
import { parse } from 'yaml';
import { cached, projectRoot } from '../cache.ts';
import { tool } from '../tools.ts';
import { IMAGE_ENVIRONMENT } from './environment.ts';
import { type Image, withLaunchedFiles, withLibraries, writeImage } from './oci.ts';

export const pauseImage = 'lab.test/pause:1';

async function readChart<Content>(file: string): Promise<Content> {
  return parse(await readFile(join(projectRoot, 'charts/marry-me', file), 'utf8')) as Content;
}

/** The name as containerd knows it. */
function qualified(name: string): string {
  if (!name.includes('/')) return `docker.io/library/${name}`;
  return /^[^/]*\./.test(name) ? name : `docker.io/${name}`;
}

async function cachedImage(label: string, image: Image, script?: string): Promise<string> {
  const folder = await cached(`${label}-image`, [image, script && (await readFile(script, 'utf8'))], async (target) => {
    const overlay = join(target, 'overlay');
    await mkdir(overlay);
    if (script) {
      await build({ entryPoints: [script], outfile: join(overlay, 'entrypoint.cjs'), bundle: true, platform: 'node' });
    }
    await writeImage(join(target, 'image.tar'), { ...image, overlay });
  });
  return join(folder, 'image.tar');
}

/** The lab's MongoDB and Prometheus, under the names that the chart asks for, so its workloads run unchanged. */
export async function buildSupportingImages(): Promise<string[]> {
  const values = await readChart<Record<'mongodb' | 'prometheus', { image: string }>>('values.yaml');
  const [mongod, prometheus] = [await tool('mongod'), await tool('prometheus')];
  return [
    await cachedImage('pause', {
      name: pauseImage,
      files: await withLibraries('/bin/sleep'),
      config: { Entrypoint: ['/bin/sleep', 'infinity'] },
    }),
    await cachedImage(
      'mongodb',
      {
        name: qualified(values.mongodb.image),
        files: [...(await withLaunchedFiles(mongod)), ...(await withLibraries(process.execPath))],
        config: { Entrypoint: [process.execPath, '/entrypoint.cjs', mongod] },
      },
      join(import.meta.dirname, 'mongo-entrypoint.ts'),
    ),
    await cachedImage('prometheus', {
      name: qualified(values.prometheus.image),
      files: await withLaunchedFiles(prometheus),
      config: { Entrypoint: [prometheus], User: '65534', WorkingDir: '/prometheus' },
    }),
  ];
}

/** The Dockerfile's last stage, on this machine's Node: dist/ as /app/dist. */
export async function buildProductImage(folder: string): Promise<string> {
  const { appVersion } = await readChart<{ appVersion: string }>('Chart.yaml');
  const { image } = await readChart<{ image: { repository: string } }>('values.yaml');
  const [overlay, archive] = [join(folder, 'product'), join(folder, 'product.tar')];
  await rm(overlay, { recursive: true, force: true });
  await cp(join(projectRoot, 'dist'), join(overlay, 'app/dist'), { recursive: true });
  await cp(join(projectRoot, 'package.json'), join(overlay, 'app/package.json'));
  await cp(process.execPath, join(overlay, 'usr/local/bin/node'));
  const [, ...libraries] = await withLibraries(process.execPath);
  await writeImage(archive, {
    name: qualified(`${image.repository}:${appVersion}`),
    files: libraries,
    overlay,
    config: {
      Entrypoint: ['node', '/app/dist/service.js'],
      Env: Object.entries({ PATH: '/usr/local/bin', ...IMAGE_ENVIRONMENT }).map((variable) => variable.join('=')),
      User: '1000',
      WorkingDir: '/app',
    },
  });
  return archive;
}
