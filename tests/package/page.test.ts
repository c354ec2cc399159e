import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { renderHtml } from '../../simulation/report/html.ts';
import { MISCHIEF, liveRun, smallRun } from '../../simulation/report/report.fixture.ts';
import { tool } from '../lab/tools.ts';
import { marryMe } from './command.ts';

let browser;
beforeAll(async () => {
  browser = await chromium.launch({ executablePath: await tool('chromium') });
});
afterAll(() => browser.close());

async function open(html, options) {
  const page = await browser.newPage(options);
  const noise = [];
  page.on('console', (message) => noise.push(message.text()));
  page.on('request', (request) => noise.push(request.url()));
  await page.setContent(html);
  return { page, noise };
}

test.each([
  ['light', 1280, 'rgb(250, 247, 242)'],
  ['dark', 360, 'rgb(23, 21, 26)'],
])('the %s page fits %i pixels, within its own policy and with nothing fetched', async (colorScheme, width, paper) => {
  const { stdout } = marryMe(['simulate', '-f', 'k8s/five-simulations.yaml', '-o', 'html']);
  const { page, noise } = await open(stdout, { colorScheme, viewport: { width, height: 800 } });
  expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe(paper);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  expect(await page.locator('.runs tbody tr').count()).toBe(5);
  expect(await page.locator('#run-1 svg.lane').count()).toBe(32);
  expect(noise).toEqual([]);
});

test("with scripts off it counts events by type, and shows users' text as text", async () => {
  const html = [...renderHtml({ wedding: 'garden', runs: [smallRun(), liveRun()] })].join('');
  const { page } = await open(html, { javaScriptEnabled: false });
  const brawls = await page.locator('#run-1 .types tr', { hasText: 'Brawl' }).locator('td').allTextContents();
  expect(brawls.slice(0, 2)).toEqual(['3', '3']);
  expect(await page.locator('#run-1 .types tbody th').allTextContents()).toContain(MISCHIEF);
  expect(await page.locator('#run-2 .lead').textContent()).toContain('1 still open');
});
