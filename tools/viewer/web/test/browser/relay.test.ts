// Numbers from a page that do not fit the integers that the relay keeps them in.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Page } from 'playwright-core';
import { writeLevel } from './fixtures';
import { Bench, frameWith, latest } from './harness';

/** Sends the messages on a new socket. True if a `reply` comes, and false if the relay closes the socket first. */
function isAnswered(page: Page, reply: string, ...messages: object[]): Promise<boolean> {
  return page.evaluate(([wanted, sent]) => new Promise<boolean>((resolve) => {
    const socket = new WebSocket(`ws://${location.host}/relay`);
    socket.onopen = () => sent.forEach((message) => socket.send(JSON.stringify(message)));
    socket.onclose = () => resolve(false);
    socket.onmessage = ({ data }) => {
      if (typeof data !== 'string' || (JSON.parse(data) as { type: string }).type !== wanted) return;
      resolve(true);
      socket.close();
    };
  }), [reply, messages] as const);
}

async function assertTakesOnly32Bits(field: string, takes: (value: number) => Promise<boolean>): Promise<void> {
  for (const value of [0, 2 ** 32 - 1]) assert.equal(await takes(value), true, `${field} = ${value}`);
  for (const value of [-1, 0.5, 2 ** 32, 1e40]) assert.equal(await takes(value), false, `${field} = ${value}`);
}

test('a replay takes only a player\'s id that fits', () => Bench.run(async (bench) => {
  const page = await bench.open(await bench.view(bench.record('ticks = 10\n[[player]]\nposition = [0, 0, 0]')));
  await assertTakesOnly32Bits('survey', (player) => isAnswered(page, 'survey', { type: 'survey', player }));
  await assertTakesOnly32Bits('seek', (player) => isAnswered(page, 'frame', { type: 'seek', tick: 0, player }));
}));

const gauge = `
  local match = state.match { positive = "int", negative = "int" }
  message("measure", { size = "number" })
  function on.message(p, name, fields)
    local sign = fields.size > 0 and "positive" or "negative"
    match[sign] = match[sign] + 1
  end
`;

test('a live game', (t) => Bench.run(async (bench) => {
  const page = await bench.open(await bench.view('--game', bench.write('game.lua', gauge), '--level', writeLevel(bench, 'floor.gltf', 20)));
  await frameWith(page, (_, own) => own);

  await t.test('takes only buttons that fit', async () => {
    const input = { type: 'input', seconds: 0, right: 0, forward: 0, yaw: 0, pitch: 0, held: 0, pressed: 0 };
    for (const field of ['held', 'pressed']) {
      await assertTakesOnly32Bits(field, (bits) =>
        isAnswered(page, 'frame', { type: 'join', spectate: false }, { ...input, [field]: bits }));
    }
  });

  await t.test('keeps the sign of a typed number between 2^63 and 2^64', async () => {
    await page.keyboard.press('Slash');
    await page.keyboard.insertText('measure 1e19');
    await page.keyboard.press('Enter');
    await frameWith(page, ({ game }) => game && (game.match.positive !== 0 || game.match.negative !== 0));
    assert.deepEqual((await latest(page)).game?.match, { positive: 1, negative: 0 });
  });
}));
