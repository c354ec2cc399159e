// Names and labels. Each holds the Wedding's UID, so a recreated Wedding never meets what the last one left.
import { API_GROUP, API_VERSION } from '../../domain/spec/manifest.ts';
import { digest } from '../digest.ts';
import { type Metadata, OPERATOR_NAME } from '../resource.ts';

export const LABELS = {
  wedding: `${API_GROUP}/wedding`,
  uid: `${API_GROUP}/wedding-uid`,
  team: `${API_GROUP}/team`,
  run: `${API_GROUP}/run`,
  component: 'app.kubernetes.io/component',
  manager: 'app.kubernetes.io/managed-by',
};

export type Owner = Pick<Metadata, 'name' | 'uid'>;

export interface Child {
  apiVersion: string;
  kind: 'KafkaTopic' | 'Service' | 'Deployment' | 'Job';
  metadata: { name: string; labels: Record<string, string>; ownerReferences: object[] };
  spec: object;
}

const cut = (name: string, length: number): string => name.slice(0, length).replace(/[.-]+$/, '');

/** At most 63 characters with the longest team's role, and starting with a letter, as a Service's name must. */
export function childName({ name, uid }: Owner, role: string): string {
  const readable = cut(name.replace(/^\d/, 'w$&').replaceAll('.', '-'), 18);
  return `${readable}-${digest(uid).slice(0, 8)}-${role}`;
}

export const teamRole = (team: string): string => `team-${team}`;

export const jobName = (owner: Owner, run: number): string => childName(owner, `run-${run}`);

export const runId = ({ uid }: Owner, run: number): string => `${uid}-${run}`;

export const childLabels = ({ name, uid }: Owner): Record<string, string> => ({
  'app.kubernetes.io/name': 'marry-me',
  'app.kubernetes.io/part-of': 'marry-me',
  [LABELS.manager]: OPERATOR_NAME,
  [LABELS.wedding]: cut(name, 63),
  [LABELS.uid]: uid,
});

export const referenceTo = ({ name, uid }: Owner): object => ({
  apiVersion: `${API_GROUP}/${API_VERSION}`,
  kind: 'Wedding',
  name,
  uid,
});

export const childMetadata = (owner: Owner, name: string, labels: Record<string, string>): Child['metadata'] => ({
  name,
  labels: { ...childLabels(owner), ...labels },
  ownerReferences: [{ ...referenceTo(owner), controller: true }],
});
