// The text of docs/wedding.md.
import { RULE_FIELDS } from '../agenda.ts';
import { FINALIZER, MAX_LISTED_RUNS, PHASES, READY_REASONS, RERUN_ANNOTATION } from '../resource.ts';
import { BEYOND_CEL } from './cel-rules.ts';
import { specOpenApi, statusOpenApi } from './definition.ts';
import type { OpenApi } from './openapi.ts';

const code = (text: unknown): string => `\`${String(text)}\``;
const table = (head: string[], rows: string[][]): string =>
  [head, head.map(() => '---'), ...rows]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`)
    .join('\n');

function typeOf(field: OpenApi): string {
  const { type = 'any', minimum, maximum, maxItems, maxProperties, items, additionalProperties: values } = field;
  if (field.enum) return field.enum.map(code).join(', ');
  if (field['x-kubernetes-validations']?.some(({ rule }) => rule.includes('duration(self) <='))) return 'duration';
  if (maximum !== undefined) return `${type}, ${Number(minimum)} to ${Number(maximum)}`;
  const most = maxItems ?? maxProperties;
  const bound = most === undefined ? '' : `, at most ${Number(most)}`;
  if (items) return `list${items.properties ? '' : ` of ${items.type}s`}${bound}`;
  return values ? `map${bound}` : type;
}

function* rowsWithin(parent: OpenApi, path: string): Generator<string[]> {
  if (parent.items) yield* rowsWithin(parent.items, `${path}[]`);
  if (parent.additionalProperties) yield* rowsWithin(parent.additionalProperties, `${path}.*`);
  for (const [name, field] of Object.entries(parent.properties ?? {})) {
    const own = path ? `${path}.${name}` : name;
    yield [code(own), typeOf(field) + (parent.required?.includes(name) ? ', required' : ''), field.description ?? ''];
    yield* rowsWithin(field, own);
  }
}

const fields = (schema: OpenApi): string => table(['field', 'type', 'meaning'], [...rowsWithin(schema, '')]);
const glossary = (term: string, entries: Record<string, string>): string =>
  table(
    [term, 'meaning'],
    Object.entries(entries).map(([name, meaning]) => [code(name), meaning]),
  );

export const reference =
  (): string => `<!-- Written by \`make generate\` from domain/spec/schema.ts and operator/crd/. Do not edit. -->

# The Wedding resource

A Wedding describes one day: its rules, its staff, and either simulations or the day itself. Every field is optional, and an empty spec is the standard wedding with one generated simulation. \`kubectl explain wedding.spec\` has the same descriptions as this page.

\`\`\`yaml
apiVersion: marryme.dev/v1alpha1
kind: Wedding
metadata: { name: garden }
spec:
  teams:
    - { name: security, available: 3 }
    - { name: valets, routine: intermittent, workers: 2, handles: [blocked_car] }
  simulations:
    - { name: evening, speed: 60, generate: { events: 1000, seed: 1 } }
    - { name: recorded, eventsFrom: { configMap: guests, key: events.json } }
\`\`\`

\`\`\`sh
kubectl apply -f garden.yaml
kubectl wait wedding/garden --for=condition=Completed --timeout=20m
\`\`\`

The operator watches only the namespace of its release. There it gives each Wedding its KafkaTopics, an organizer with a Service, a Deployment for each simulated team and a Job for each simulation. It puts back whatever is changed or deleted among them. [kubectl wedding](kubectl-wedding.md) shows progress and reports.

## Spec

A duration has a unit, as in \`90s\`, \`3m\` or \`1h30m\`, is at most \`720h\`, and is in wedding time. A team with \`available\` has \`ceil(available × (working + idle) / idle)\` workers, in \`ceil(workers / workersPerPod)\` pods.

${fields(specOpenApi())}

\`kubectl apply\` and \`marry-me simulate\` accept and refuse the same manifests, except for these faults, which the API server's CEL rules cannot find. It stores such a Wedding, and the operator then reports \`InvalidSpec\` in the command line's words.

${BEYOND_CEL.map((fault) => `- ${fault}`).join('\n')}

## When runs start and repeat

Simulations run one after another. A run starts once its topics, its organizer, every team pod and its ConfigMap are ready. Each run has the next number, and its result stays in MongoDB whatever becomes of the Wedding. The status lists the latest ${MAX_LISTED_RUNS}.

${table(
  ['what happens', 'simulations', 'a live wedding'],
  [
    [
      `An edit to ${RULE_FIELDS.map(code).join(', ')}`,
      'The open run finishes under the spec that it started with. Then all run again.',
      "The open run takes the change, once any new team's topic is ready. One that has ended stays ended.",
    ],
    ['A simulation is added or edited', 'That one runs.', ''],
    [
      `\`kubectl wedding rerun\`, or a new value of the annotation ${code(RERUN_ANNOTATION)}`,
      'All run again, after the open one.',
      'A new run starts, if none is open.',
    ],
    [
      '`suspend: true`',
      'The open run ends as `Stopped`. With `suspend: false` it starts afresh, as a new run.',
      'The same.',
    ],
    [
      '`live` is added or removed',
      'The open run finishes, and then the live one starts.',
      'The open run ends as `Stopped`.',
    ],
    ["The guests' pod or Job is lost", 'The run resumes.', ''],
    [
      'The event file is unreadable, or the Job fails five times',
      'The run ends as `Failed`, with the reason, and the next one starts. Mend the cause and rerun.',
      '',
    ],
    [
      "Anything else: an edit to the ConfigMap or to `workersPerPod`, a finished Job's removal, a restart or an upgrade",
      'Nothing repeats.',
      'Nothing repeats.',
    ],
  ],
)}

## Deletion

While a run is open, the finalizer ${code(FINALIZER)} holds a deleted Wedding until the organizer has closed the open events and recorded the end, or for 60 seconds. The finalizer stays while the operator restarts, is upgraded or is scaled to zero: the deletion waits for the next operator, and the 60 seconds start then. Use the default kind of deletion, since with \`--cascade=foreground\` Kubernetes removes the pods and topics at once, whatever the finalizer, and the organizer may not hear of the end in time.

An operator lifts its finalizers only if it stops because its Deployment or its namespace is being deleted, so that neither \`helm uninstall\` nor the deletion of the namespace hangs. End a run that matters before you do either. If no operator was running at that moment, lift the finalizer yourself:

\`\`\`sh
kubectl patch wedding garden --type=merge -p '{"metadata":{"finalizers":null}}'
\`\`\`

## Phases

${glossary('phase', PHASES)}

## Conditions

\`Ready\` says whether the Wedding has what it needs. It is false unless its reason says otherwise.

${glossary('reason', READY_REASONS)}

\`Completed\` is true once every run that the current spec asks for has completed. Until then it has the reason of \`Ready\` if that is false, and otherwise the phase. A failed run keeps it false.

Each new reason of \`Ready\` is a Kubernetes Event, and so are \`RunRequested\`, \`RunStarted\`, \`Restaffed\`, \`RunCompleted\`, \`RunStopped\` and \`RunFailed\`.

## Status

${fields(statusOpenApi())}
`;
