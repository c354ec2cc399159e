// What each service costs while a live standard wedding is open and nothing happens.
import { setTimeout as sleep } from 'node:timers/promises';
import setUpServers from '../tests/lab/servers.ts';
import { startPlatform } from '../tests/platform/platform.ts';
import { startWedding } from '../tests/platform/wedding.ts';
import { measureAtRest } from './rest.ts';

const SETTLE_FOR = 30_000;

await setUpServers();
const platform = await startPlatform();
const publisher = await platform.start('publisher');
const wedding = await startWedding(platform, 'idle', { live: {} });
const services = [platform.coordinator, wedding.organizer, wedding.pods[0]!, platform.recorder, publisher];

// An idle coordinator has been used before, and so has its connection to MongoDB.
await wedding.call('POST', '/events', { body: { event_type: 'brawl', priority: 'low' } });
await wedding.call('GET', '/runs');
await sleep(SETTLE_FOR);
await Promise.all(services.map(({ name, pid }) => measureAtRest(name, pid)));
await platform.stop();
process.exit();
