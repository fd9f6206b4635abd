// Runs the program that FOOTFALL names, and a headless Chromium (CHROMIUM, or the one on PATH).

import assert from 'node:assert/strict';
import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Browser, chromium, type Page } from 'playwright-core';
import type {} from '../../src/main';

const program = process.env.FOOTFALL ?? '../../../build/footfall';

export function footfall(...args: string[]): string {
  return execFileSync(program, args, { encoding: 'utf8', maxBuffer: 1 << 28 });
}

export interface Running {
  address: string;
  /** Gives the exit status. */
  stop(): Promise<number | null>;
}

/** Owns a folder, the processes and the browser, and collects the pages' errors. */
export class Bench {
  readonly folder = mkdtempSync(join(tmpdir(), 'footfall-'));
  private readonly errors: string[] = [];
  private readonly children: ChildProcess[] = [];
  private browser: Browser | undefined;

  write(name: string, contents: string | Buffer): string {
    writeFileSync(join(this.folder, name), contents);
    return join(this.folder, name);
  }

  serve(...args: string[]): Promise<Running> {
    return this.start(['serve', '--admin', 'off', ...args], /listening on (\S+)\n/);
  }

  view(...args: string[]): Promise<Running> {
    return this.start(['view', '--no-open', ...args], /(http:\S+)\n/);
  }

  /** The page draws only when `draw` is called, since drawing without a GPU is slow. */
  async open(viewer: Running, query = ''): Promise<Page> {
    this.browser ??= await chromium.launch({
      executablePath: process.env.CHROMIUM ?? execFileSync('which', ['chromium']).toString().trim(),
      args: ['--enable-unsafe-swiftshader', '--disable-quic'],
    });
    const page = await this.browser.newPage({ viewport: { width: 800, height: 500 } });
    page.setDefaultTimeout(120_000);
    page.on('pageerror', (error) => this.errors.push(error.message));
    page.on('console', (message) => message.type() === 'error' && this.errors.push(message.text()));
    await page.goto(`${viewer.address}?still&${query}`);
    return page;
  }

  static async run(body: (bench: Bench) => Promise<void>): Promise<void> {
    const bench = new Bench();
    try {
      await body(bench);
      assert.deepEqual(bench.errors, []);
    } finally {
      await bench.browser?.close();
      for (const child of bench.children) child.kill('SIGKILL');
      rmSync(bench.folder, { recursive: true });
    }
  }

  private async start(args: string[], announcement: RegExp): Promise<Running> {
    const child = spawn(program, [...args, '--listen', '127.0.0.1:0']);
    this.children.push(child);
    const exited = once(child, 'exit');
    let output = '';
    const address = await new Promise<string>((resolve, reject) => {
      child.on('close', () => reject(new Error(`footfall ${args.join(' ')} ended: ${output}`)));
      for (const stream of [child.stdout, child.stderr]) {
        stream.on('data', (bytes: Buffer) => {
          output += bytes.toString();
          const found = announcement.exec(output)?.[1];
          if (found) resolve(found);
        });
      }
    });
    return {
      address,
      async stop() {
        child.kill('SIGTERM');
        await exited;
        return child.exitCode;
      },
    };
  }
}

export const upgrade = {
  connection: 'Upgrade', upgrade: 'websocket',
  'sec-websocket-version': '13', 'sec-websocket-key': Buffer.alloc(16).toString('base64'),
};

/** What the relay first tells a page, with its frame's header. A browser may take seconds to ask. */
export function firstMessage(viewer: Running): Promise<string> {
  return new Promise((resolve, reject) => {
    get(`${viewer.address}relay`, { headers: upgrade }).on('error', reject).on('upgrade', (_, socket, head) => {
      let text = '';
      const take = (bytes: Buffer) => {
        text += bytes.toString();
        if (text.endsWith('}')) socket.destroy();
      };
      socket.on('data', take).on('error', reject).on('close', () => resolve(text));
      take(head);
    });
  });
}

export async function draw(page: Page): Promise<void> {
  await page.evaluate(() => window.footfall.draw(performance.now() / 1000));
}

export async function latest(page: Page) {
  return (await page.evaluate(() => window.footfall.latest)) ?? assert.fail('no frame has come');
}

/** Waits until the element's text holds these words. */
export async function shows(page: Page, id: string, words: string | RegExp): Promise<void> {
  await page.locator(`#${id}`, { hasText: words }).waitFor();
}

/** Moves the slider as a hand would, and gives the seconds until that tick's frame has come. */
export async function seek(page: Page, tick: number): Promise<number> {
  await page.locator('#seek[max]').waitFor();
  return page.locator('#seek').evaluate(async (slider: HTMLInputElement, wanted) => {
    const started = performance.now();
    slider.valueAsNumber = wanted;
    slider.dispatchEvent(new Event('input'));
    while (window.footfall.latest?.tick !== wanted) await new Promise(requestAnimationFrame);
    return (performance.now() - started) / 1000;
  }, tick);
}
