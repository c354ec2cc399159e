// A wedding's first planner has nobody to invite them but the holder of the admin secret.
import { Command } from 'commander';
import { print, tell } from '../print.ts';
import { callApi, pathOf } from './api.ts';
import { connect } from './connect.ts';
import { type ClusterOptions, withClusterOptions } from './kubectl.ts';

const FORWARDED = 'http://localhost:8080';

async function invite(wedding: string, { team, ...options }: ClusterOptions & { team?: string }): Promise<void> {
  const connection = await connect(options);
  const path = pathOf('invitations', wedding);
  const role = team === undefined ? 'planner' : 'staff';
  const { url } = await callApi<{ url: string }>(connection, path, 'POST', { role, team });
  // With no public URL the link leads into this command's own tunnel, which is about to close.
  if (process.env.MARRY_ME_URL || !url.startsWith(`${connection.url}/`)) return print([`${url}\n`]);
  const namespace = options.namespace ? ` -n ${options.namespace}` : '';
  const forward = `kubectl${namespace} port-forward service/marry-me-coordinator 8080`;
  tell('warning', `the chart has no coordinator.publicUrl, so the link works only here, while this runs: ${forward}`);
  return print([`${url.replace(connection.url, FORWARDED)}\n`]);
}

export const inviteCommand = (): Command =>
  withClusterOptions(new Command('invite'))
    .description('print a link by which one person makes their account at a wedding, as its planner')
    .argument('<wedding>', 'its name')
    .option('--team <name>', 'invite a staff member of this team instead')
    .action(invite);
