import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { get, type OutgoingHttpHeaders } from 'node:http';
import { join } from 'node:path';
import { test } from 'node:test';
import type { Page } from 'playwright-core';
import { vec } from '../../src/math';
import type { Vec3 } from '../../src/messages';
import { Bench, draw, firstMessage, footfall, latest, seek, shows, upgrade } from './harness';

interface TraceLine {
  tick: number;
  players: { position: Vec3; state: string }[];
  events: { type: string }[];
}

const markup = '<img src=x onerror=alert(1)>';

/** Walks, jumps and throws, and gives where the player has come to rest. */
async function play(page: Page): Promise<Vec3> {
  await shows(page, 'name', markup);
  await page.keyboard.down('KeyW');
  await page.waitForFunction(() => (window.footfall.latest?.players[0]?.stateSeconds ?? 0) > 0.7 &&
    window.footfall.latest?.players[0]?.state === 'walk');
  await page.keyboard.up('KeyW');
  await page.keyboard.press('Space');
  await page.keyboard.press('Digit1');
  await shows(page, 'weapon', 'Ice ball');
  await page.waitForFunction(() => window.footfall.latest?.players[0]?.action === 'none');
  await page.keyboard.press('KeyF');
  await page.waitForFunction(() => (window.footfall.latest?.players[0]?.stateSeconds ?? 0) > 1.5);
  return (await latest(page)).players[0]?.position ?? assert.fail('the player is gone');
}

test('keys move a player on the server, and its recording replays to the same place', () =>
  Bench.run(async (bench) => {
    const server = await bench.serve('--record', bench.folder, '--drain-timeout', '0');
    const viewer = await bench.view('--connect', server.address, '--name', markup);
    const page = await bench.open(viewer);
    const rest = await play(page);

    const spectator = await bench.open(await bench.view('--connect', server.address, '--spectate'));
    await shows(spectator, 'name', markup);
    assert.equal((await latest(spectator)).own, 0);
    assert.equal(await spectator.locator('img').count(), 1, 'the only image is the logo');
    await spectator.close();

    await draw(page);
    await server.stop();
    await shows(page, 'message', /shut/);

    const recording = join(bench.folder, readdirSync(bench.folder)[0] ?? '');
    const trace = footfall('replay', 'export', recording).trim().split('\n')
      .map((line) => JSON.parse(line) as TraceLine).filter(({ players }) => players.length > 0);
    const events = trace.flatMap((line) => line.events.map(({ type }) => type));
    assert.equal(events.filter((type) => type === 'jump').length, 1);
    assert.equal(events.filter((type) => type === 'projectile_spawn').length, 1);
    const placeIn = (line?: TraceLine) => vec(...(line?.players[0]?.position ?? assert.fail()));
    assert.ok(placeIn(trace[0]).distanceTo(placeIn(trace.at(-1))) > 1);
    assert.ok(placeIn(trace.at(-1)).distanceTo(vec(...rest)) < 0.001);

    const replay = await bench.open(await bench.view(recording), 'tick=0');
    await shows(replay, 'verdict', 'Replays exactly');
    for (const line of [trace.at(-1), trace.find(({ players }) => players[0]?.state === 'jump')]) {
      await seek(replay, line?.tick ?? assert.fail());
      const [shown] = (await latest(replay)).players;
      assert.ok(placeIn(line).distanceTo(vec(...(shown?.position ?? assert.fail()))) < 1e-4);
    }
    await shows(replay, 'command', /buttons\s*jump/);
    const { tick } = await latest(replay);
    await replay.keyboard.press('Comma');
    await replay.waitForFunction((before) => window.footfall.latest?.tick === before - 1, tick);
  }));

test('a diverging replay goes to the tick, with a ghost; a damaged one says so', () =>
  Bench.run(async (bench) => {
    const scenario = bench.write('jump.toml', `ticks = 900
      [[player]]
      position = [5, 0, 0]
      [[player]]
      position = [0, 0, 0]
      input = [{ tick = 100, press = ["jump"] }, { tick = 110, move = [0, 1] }]`);
    const recording = join(bench.folder, 'jump.ffr');
    footfall('run', scenario, '--record', recording);
    const changes = bench.write('changes.toml', 'jump.height = 2\nmove.walk_speed = 1');
    const layers = 'layers=capsules,normals,ik,markers,slopes,navmesh,names';
    const page = await bench.open(await bench.view(recording, '--tuning', changes), layers);
    await shows(page, 'verdict', 'Diverges at tick 100: player 2');
    await page.waitForFunction(() => window.footfall.latest?.tick === 100);
    await shows(page, 'name', 'Player 2');
    await page.waitForFunction(() => window.footfall.picture?.debug.navmesh.children.length === 1);

    const timed = await bench.open(await bench.view(recording), 'tick=0:12.5');
    await timed.waitForFunction(() => window.footfall.latest?.tick === 12.5 * 60);
    await timed.close();

    // Two keyframes on, each has walked for ten seconds at its own speed.
    await seek(page, 710);
    await page.waitForFunction(() => Math.abs((window.footfall.latest?.players[1]?.position[2] ?? 0) + 10) < 0.3);
    const { ghosts = [] } = await latest(page);
    assert.deepEqual(ghosts.map(({ id }) => id), [2]);
    assert.ok(Math.abs((ghosts[0]?.position[2] ?? 0) + 20) < 0.3);
    await draw(page);

    const bytes = readFileSync(recording);
    bytes.writeUInt8(bytes.readUInt8(bytes.length >> 1) ^ 1, bytes.length >> 1);
    const broken = await bench.view(bench.write('damaged.ffr', bytes));
    const failure = await firstMessage(broken);
    assert.match(failure, /"type":"failure"/);
    assert.match(failure, /"message":".*damaged\.ffr: chunk/);
    assert.equal(await broken.stop(), 2);
    assert.throws(() => footfall('view', join(bench.folder, 'damaged.ffr'), '--json', '--listen', '127.0.0.1:0'),
      ({ stdout }: { stdout: string }) => (JSON.parse(stdout) as { error: string }).error.includes('damaged'));
  }));

test('a gamepad plays in a local world, and a click captures the mouse', () =>
  Bench.run(async (bench) => {
    const page = await bench.open(await bench.view(), 'yaw=0');
    await shows(page, 'name', 'Player 1');
    await page.evaluate(() => {
      const buttons = Array.from({ length: 16 }, (_, index) => ({ pressed: index === 6 || index === 15 }));
      navigator.getGamepads = () => [{ connected: true, axes: [1, 0, 0, 0], buttons } as unknown as Gamepad];
    });
    await page.waitForFunction(() => (window.footfall.latest?.players[0]?.velocity[0] ?? 0) > 5);
    await shows(page, 'weapon', 'Stone');
    await page.mouse.click(400, 200);
    await page.waitForFunction(() => document.pointerLockElement?.id === 'view');
  }));

test('the viewer refuses a foreign Host or Origin, and any address but loopback', () =>
  Bench.run(async (bench) => {
    const { address } = await bench.view();
    const status = (path: string, headers: OutgoingHttpHeaders) => new Promise((resolve, reject) => {
      get(address + path, { headers }, (response) => resolve(response.resume().statusCode))
        .on('upgrade', (response, socket) => resolve(socket.destroy().destroyed && response.statusCode))
        .on('error', reject);
    });
    assert.equal(await status('', {}), 200);
    assert.equal(await status('', { host: 'localhost:8000' }), 200);
    assert.equal(await status('nothing', {}), 404);
    assert.equal(await status('relay', { ...upgrade, origin: address.slice(0, -1) }), 101);
    for (const host of ['example.org', 'localhost.example.org:80', '127.0.0.1.example.org', '192.0.2.1']) {
      assert.equal(await status('', { host }), 403);
      assert.equal(await status('relay', { ...upgrade, host, origin: `http://${host}` }), 403);
    }
    for (const origin of ['http://example.org', 'null', 'http://127.0.0.1:1']) {
      assert.equal(await status('relay', { ...upgrade, origin }), 403);
    }
    // With no such recording, it could not start even if this guard were gone.
    assert.throws(() => footfall('view', 'none.ffr', '--listen', '0.0.0.0:0'), /--insecure/);
  }));

test('with --connect, a game of the viewer\'s own is refused', () => {
  assert.throws(() => footfall('view', '--game', 'none', '--connect', '127.0.0.1:1'), /the server decides/);
});

test('with --watch a page plays on under each saved edit, and shows a broken one', () =>
  Bench.run(async (bench) => {
    const floor = (height: number) => [[-9, -9], [-9, 9], [9, 9], [9, -9]]
      .map(([x, z]) => `v ${x} ${height} ${z}\n`).join('') + 'f 1 2 3 4\n';
    const level = bench.write('floor.obj', floor(0));
    const script = bench.write('game.lua', 'function on.join(p) p.health = 40 end');
    const page = await bench.open(await bench.view('--game', script, '--level', level, '--watch'));
    await shows(page, 'health', '40');
    await draw(page);

    bench.write('game.lua', `${markup}\n`);
    await shows(page, 'problem', /game\.lua:1/);
    bench.write('game.lua', 'function on.join(p) p.health = 10 end');
    await page.locator('#problem').waitFor({ state: 'hidden' });

    bench.write('floor.obj', floor(-1));
    await page.waitForFunction(() => {
      const player = window.footfall.latest?.players[0];
      return player?.grounded && Math.abs(player.position[1] + 1) < 0.01;
    });
    await shows(page, 'health', '40');
    await draw(page);
  }));

test('with --watch a replay follows a saved tuning, and stays at its tick', () =>
  Bench.run(async (bench) => {
    const scenario = bench.write('walk.toml',
      'ticks = 60\n[[player]]\nposition = [0, 0, 0]\ninput = [{ tick = 0, move = [0, 1] }]');
    const recording = join(bench.folder, 'walk.ffr');
    footfall('run', scenario, '--record', recording);
    const tuning = bench.write('tuning.toml', '[move]\nrun_speed = 7\n');
    const page = await bench.open(await bench.view(recording, '--tuning', tuning, '--watch'), 'tick=0');
    await seek(page, 40);
    assert.equal((await latest(page)).ghosts, undefined);
    bench.write('tuning.toml', '[move]\nwalk_speed = 1\n');
    await page.waitForURL(/tick=40/);
    await page.waitForFunction(() => 'footfall' in window && window.footfall.latest?.ghosts?.length === 1);
    assert.equal((await latest(page)).tick, 40);
  }));
