// Draws strips of frames of the mannequin into a folder, to judge its poses by eye.

import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { Bench, closeBrowser, footfall, seek } from './harness';

interface Strip {
  /** In the built-in level, as a scenario's tables. */
  players: string;
  /** The camera, as the page's address gives it. */
  view: string;
  ticks: number[];
}

const columns = 6;
const frame = { width: 300, height: 380 };

function every(step: number, first: number): number[] {
  return Array.from({ length: 2 * columns }, (_, i) => first + i * step);
}

const strips: Record<string, Strip> = {
  stairs: {
    players: `[[player]]
      position = [-11.6, 0, -16.4]
      input = [{ tick = 5, move = [0, 1] }]`,
    view: 'yaw=90&pitch=-6&zoom=3',
    ticks: every(4, 72),
  },
  mantle: {
    players: `[[player]]
      position = [-4.95, 0, -15]
      yaw = -90
      input = [
        { tick = 5, look = [-90, 0], move = [0, 1], press = ["jump"] },
        { tick = 70, move = [0, 0] },
        { tick = 90, press = ["jump"] },
      ]`,
    view: 'yaw=-10&pitch=-12&zoom=3.4',
    ticks: [80, 94, 98, 102, 105, 108, 111, 114, 117, 120, 124, 136],
  },
  ladder: {
    players: `[[player]]
      position = [4, 0, -13.4]
      input = [{ tick = 5, move = [0, 1] }, { tick = 142, move = [0, 0] }]`,
    view: 'yaw=70&pitch=-10&zoom=3',
    ticks: [28, 40, 58, 62, 66, 70, 74, 100, 116, 126, 134, 146],
  },
  grab: {
    players: `[[player]]
      position = [0, 0, -8]
      input = [
        { tick = 20, press = ["grab"] },
        { tick = 50, move = [0, 1] },
        { tick = 100, move = [0, 0], press = ["attack"] },
      ]
      [[player]]
      position = [0, 0, -8.85]
      yaw = 180`,
    view: 'yaw=90&pitch=-8&zoom=3',
    ticks: [18, 22, 26, 34, 44, 62, 72, 82, 98, 102, 106, 112],
  },
};

const [folder = 'strips', ...wanted] = process.argv.slice(2);
mkdirSync(folder, { recursive: true });

await Bench.run(async (bench) => {
  for (const [name, { players, view, ticks }] of Object.entries(strips)) {
    if (wanted.length > 0 && !wanted.includes(name)) continue;
    const scenario = bench.write(`${name}.toml`, `rules = 2\nticks = 200\ntuning.preset = "adventure"\n${players}`);
    const recording = join(bench.folder, `${name}.ffr`);
    footfall('run', scenario, '--record', recording);
    const page = await bench.open(await bench.view(recording), `tick=0&player=1&layers=&${view}`);
    await page.setViewportSize(frame);
    const pictures: string[] = [];
    for (const tick of ticks) {
      await seek(page, tick);
      // The camera eases to its new height in real time.
      await page.waitForTimeout(250);
      const picture = await page.locator('#view').evaluate((canvas: HTMLCanvasElement) => {
        window.footfall.draw(0);
        return canvas.toDataURL();
      });
      pictures.push(`<div style="height:${frame.height}px;background:url(${picture})">${tick}</div>`);
    }
    await page.close();
    const sheet = await bench.blankPage();
    await sheet.setViewportSize({ width: columns * frame.width, height: 2 * frame.height });
    await sheet.setContent(`<body style="margin:0;display:grid;grid:auto/repeat(${columns},1fr)">${pictures.join('')}`);
    await sheet.screenshot({ path: join(folder, `${name}.png`) });
  }
}).finally(closeBrowser);
