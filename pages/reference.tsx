// The OpenAPI document, to read.
import type { JSX } from 'preact';
import type { JsonSchema, OpenApi, Operation } from '../services/coordinator/http/openapi.ts';
import { callApi } from './shared/api.ts';
import { useFetched } from './shared/follow.ts';
import { Frame, Panel, Tag } from './shared/layout.tsx';

const BOUNDS = { minimum: 'from', maximum: 'up to', maxLength: 'length up to', maxItems: 'up to', default: 'default' };

function kindOf(schema: JsonSchema): string {
  if (schema.anyOf) return [...new Set(schema.anyOf.map(kindOf))].join(' or ');
  if (schema.enum) return schema.enum.join(' | ');
  const bounds = Object.entries(BOUNDS)
    .filter(([key]) => schema[key] !== undefined && Math.abs(Number(schema[key])) !== Number.MAX_SAFE_INTEGER)
    .map(([key, words]) => `${words} ${JSON.stringify(schema[key])}`);
  return `${[schema.type ?? 'any JSON'].flat().join(' or ')}${bounds.length > 0 ? ` (${bounds.join(', ')})` : ''}`;
}

/** Each object that the schema allows, alone or in an array, once. */
function objectsIn(schema: JsonSchema): JsonSchema[] {
  const found = schema.anyOf?.flatMap(objectsIn) ?? (schema.items ? objectsIn(schema.items as JsonSchema) : [schema]);
  return [...new Map(found.filter(({ properties }) => properties).map((one) => [JSON.stringify(one), one])).values()];
}

const Shape = ({ schema }: { schema: JsonSchema }): JSX.Element => (
  <>
    <small>{kindOf(schema)}</small> {schema.description}
    {objectsIn(schema).map(({ properties, required }, index) => (
      <ul key={index} class="shape">
        {Object.entries(properties as Record<string, JsonSchema>).map(([name, inner]) => (
          <li key={name}>
            <code>{required?.includes(name) ? name : `${name}?`}</code> <Shape schema={inner} />
          </li>
        ))}
      </ul>
    ))}
  </>
);

function Entry({ method, path, operation }: { method: string; path: string; operation: Operation }): JSX.Element {
  const [status, { content }] = Object.entries(operation.responses)[0]!;
  const body = operation.requestBody?.content['application/json']?.schema;
  const answer = content['application/json']?.schema;
  const parameters = operation.parameters.filter((parameter) => parameter.in !== 'path');
  return (
    <details>
      <summary>
        <Tag kind={method === 'get' ? 'low' : method === 'delete' ? 'high' : 'medium'}>{method.toUpperCase()}</Tag>{' '}
        <code>{path}</code>
        <span class="soft">{operation.summary}</span>
      </summary>
      <p>{operation.description}</p>
      {parameters.length > 0 && <h3>Parameters</h3>}
      {parameters.map(({ name, in: place, description, schema }) => (
        <div key={name}>
          <code>{name}</code> <small>in {place},</small> <Shape schema={{ ...schema, description }} />
        </div>
      ))}
      {body && <h3>Body</h3>}
      {body && <Shape schema={body} />}
      <h3>Answer: {status}</h3>
      {answer ? <Shape schema={answer} /> : Object.keys(content).join(', ')}
    </details>
  );
}

export function ReferencePage(): JSX.Element {
  const { value: api, error } = useFetched(() => callApi<OpenApi>('GET', '/openapi.json', { token: '' }));
  const entries = Object.entries(api?.paths ?? {}).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ method, path, operation })),
  );
  return (
    <Frame wide title="API reference" error={error} menu={<a href="/api/v1/openapi.json">OpenAPI document</a>}>
      <p class="lead">
        Paths are below <code>/api/v1</code>. {api?.info.description}
      </p>
      {api?.tags.map(({ name }) => (
        <Panel key={name} title={name}>
          {entries
            .filter(({ operation }) => operation.tags[0] === name)
            .map((entry) => (
              <Entry key={entry.method + entry.path} {...entry} />
            ))}
        </Panel>
      ))}
    </Frame>
  );
}
