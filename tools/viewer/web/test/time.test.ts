import assert from 'node:assert/strict';
import { test } from 'node:test';
import { tickNamed } from '../src/time';

void test('a time names the tick that is so many seconds in', () => {
  assert.equal(tickNamed('2:35', 60), 155 * 60);
  assert.equal(tickNamed('2:35', 30), 155 * 30);
  assert.equal(tickNamed('1:02:03.5', 60), 3723.5 * 60);
  assert.equal(tickNamed('90:00', 60), 5400 * 60);
  assert.equal(tickNamed('12.5s', 60), 750);
  assert.equal(tickNamed('1200', 30), 1200);
});

void test('what is neither a tick nor a time names nothing', () => {
  for (const text of ['', '2:5', '2:60', '1:2:03', '2:', '-1', 'soon']) assert.equal(tickNamed(text, 60), undefined, text);
});
