// Reads what `kubectl apply` reads: YAML or JSON, with several documents or a List.
import { type Tags, parseAllDocuments } from 'yaml';
import { InputError } from '../domain/problems.ts';
import { type Manifest, parseManifest } from '../domain/spec/manifest.ts';
import { aboutFile, fileText } from '../simulation/guests/file-text.ts';
import { isObject } from '../simulation/guests/rows.ts';
import { inputName, readInput } from './read-input.ts';

export interface ManifestFile {
  manifest: Manifest;
  /** The value of a key of a ConfigMap that came with the Wedding. */
  configMapKey: (configMap: string, key: string) => Uint8Array | undefined;
}

/** A ConfigMap holds at most 1 MiB, and a Wedding far less. */
const MAX_MANIFEST_BYTES = 8 * 2 ** 20;

const field = (value: unknown, name: string): unknown => (isObject(value) ? value[name] : undefined);
const nameOf = (object: unknown): unknown => field(field(object, 'metadata'), 'name');

/** Kubernetes reads YAML 1.1, in which `no` is false, but leaves times and dates as text. */
const withoutTimes = (tags: Tags): Tags =>
  tags.filter((tag) => typeof tag === 'string' || (tag.format !== 'TIME' && !tag.tag.endsWith(':timestamp')));

function parseObjects(text: string): unknown[] {
  try {
    // YAML takes a lone CR for a line break, and this parser does not.
    const lines = text.replaceAll(/\r\n?/g, '\n');
    return parseAllDocuments(lines, { version: '1.1', customTags: withoutTimes }).flatMap((document) => {
      if (document.errors[0]) throw document.errors[0];
      const object: unknown = document.toJS();
      // An alias inside its own anchor makes a cycle, which this refuses.
      JSON.stringify(object);
      const items = field(object, 'items');
      return Array.isArray(items) ? items : (object ?? []);
    });
  } catch (error) {
    throw new InputError(`is not valid YAML or JSON: ${(error as Error).message.trimEnd()}`);
  }
}

function theWedding(objects: unknown[]): Manifest {
  const weddings = objects.filter((object) => field(object, 'kind') === 'Wedding');
  if (weddings.length > 1) {
    throw new InputError(`holds ${weddings.length} Weddings (${weddings.map(nameOf).join(', ')}); give one at a time`);
  }
  if (weddings.length === 0 && objects.some((object) => field(object, 'event_type') !== undefined)) {
    throw new InputError('holds events, not a Wedding; pass it with --events');
  }
  const wedding = weddings[0] ?? objects.find((object) => /^(wedding|undefined)/i.test(String(field(object, 'kind'))));
  if (!isObject(wedding)) throw new InputError('holds no object with "kind: Wedding"');
  try {
    return parseManifest(wedding);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`is not a valid Wedding:\n${error.message.replaceAll(/^/gm, '  ')}`);
  }
}

function configMapKey(objects: unknown[], name: string, key: string): Uint8Array | undefined {
  const configMap = objects.findLast((object) => field(object, 'kind') === 'ConfigMap' && nameOf(object) === name);
  const text = field(field(configMap, 'data'), key);
  const binary = field(field(configMap, 'binaryData'), key);
  if (typeof text === 'string') return Buffer.from(text);
  return typeof binary === 'string' ? Buffer.from(binary, 'base64') : undefined;
}

export async function readManifestFiles(paths: string[]): Promise<ManifestFile> {
  const documents: unknown[][] = [];
  for (const path of paths) {
    const bytes = await readInput(path, MAX_MANIFEST_BYTES);
    documents.push(aboutFile(inputName(path), () => parseObjects(fileText(bytes, MAX_MANIFEST_BYTES))));
  }
  const objects = documents.flat();
  return {
    manifest: aboutFile(paths.map(inputName).join(' with '), () => theWedding(objects)),
    configMapKey: (configMap, key) => configMapKey(objects, configMap, key),
  };
}
