// Runs every browser test in one process, so that they share one browser.

import { test } from 'node:test';
import './connection.test';
import './demo.test';
import './game.test';
import './layout.test';
import './playing.test';
import './relay.test';
import './reloading.test';
import './replays.test';
import './serving.test';
import './timeline.test';
import { closeBrowser } from './harness';

// Tests run in order. Node 18 would run an `after` hook only once the browser had let the process end.
test('the browser closes', closeBrowser);
