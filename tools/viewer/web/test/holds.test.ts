import assert from 'node:assert/strict';
import { test } from 'node:test';
import { vec } from '../src/math';
import type { Player, Vec3 } from '../src/messages';
import { poseOf } from '../src/rig/animator';
import { type Skeleton, solveSkeleton } from '../src/rig/skeleton';
import { foot, player, tuning } from './fixtures';

function skeletonOf(changes: Partial<Player>): Skeleton {
  const posed = player(changes);
  return solveSkeleton(posed, poseOf(posed, tuning), tuning);
}

function holding(left: Vec3, right: Vec3): Player['hands'] {
  return [{ target: left, weight: 1 }, { target: right, weight: 1 }];
}

function assertHandsHold(changes: Partial<Player> & Pick<Player, 'hands'>): Skeleton {
  const skeleton = skeletonOf(changes);
  for (const side of [0, 1] as const) {
    const gap = skeleton.arms[side].end.distanceTo(vec(...changes.hands[side].target));
    assert.ok(gap < 0.01, `${JSON.stringify(changes)}: a hand is ${gap} m from its target`);
  }
  return skeleton;
}

function assertClearOfWall({ pelvis, legs }: Skeleton, z: number, top: number): void {
  for (const joint of [pelvis.position, ...legs.flatMap((leg) => [leg.joint, leg.end])]) {
    assert.ok(joint.z > z || joint.y > top, `${joint.toArray().join()} is inside the wall`);
  }
}

test('a hanging body has its hands on the edge at any reach, and stays out of the wall', () => {
  for (const reach of [1.7, 2.1, 2.5]) {
    for (const groundSpeed of [0, 1]) {
      const hands = holding([-0.2, reach, -0.3], [0.2, reach, -0.3]);
      const skeleton = assertHandsHold({ state: 'ledge_hang', hands, groundSpeed, moveAngle: 90, stateSeconds: 0.2 });
      assertClearOfWall(skeleton, -0.3, reach);
    }
  }
});

test('a mantle keeps its hands on the edge as the body rises past it', () => {
  for (let share = 0; share < 0.42; share += 0.03) {
    const eased = (share / 0.7) ** 2 * (3 - (2 * share) / 0.7);
    const edge = 2.1 * (1 - eased);
    const hands = holding([-0.2, edge, -0.3], [0.2, edge, -0.3]);
    assertClearOfWall(assertHandsHold({ state: 'mantle', stateSeconds: 0.6 * share, hands }), -0.3, edge);
  }
});

test('on a ladder the hands and the balls of the feet are on their rungs', () => {
  for (const up of [0, 0.15, 0.3]) {
    const feet: Player['feet'] = [foot([-0.12, 0.05 + up, -0.3]), foot([0.12, 0.35 - up, -0.3])];
    const hands = holding([-0.2, 1.5 - up, -0.3], [0.2, 1.2 + up, -0.3]);
    const skeleton = assertHandsHold({ state: 'ladder', pelvis: -0.09, hands, feet });
    assertClearOfWall(skeleton, -0.3, Infinity);
    for (const side of [0, 1] as const) {
      assert.ok(skeleton.legs[side].end.distanceTo(vec(0, 0, 0.11).add(vec(...feet[side].target))) < 0.01);
    }
  }
});

test("a holder's hands are on the collar, and its victim's on its wrists", () => {
  assertHandsHold({ state: 'grab', hands: holding([-0.056, 1.59, -0.548], [0.056, 1.59, -0.548]) });
  assertHandsHold({ state: 'grabbed', hands: holding([-0.11, 1.44, -0.224], [0.11, 1.44, -0.224]) });
});

test('a planted foot is on its target at any stride, and a swinging one is lifted over its own', () => {
  for (const [state, groundSpeed] of [['idle', 0], ['walk', 2], ['run', 5.335], ['crouch', 1]] as const) {
    for (let stride = 0; stride < 1; stride += 1 / 8) {
      const feet: Player['feet'] = [
        { ...foot([-0.12, 0.05, 0.4 - 0.8 * stride]), planted: true }, { ...foot([0.12, 0.05, 0]), swing: 0.5 },
      ];
      const [left, right] = skeletonOf({ state, groundSpeed, stride, pelvis: -0.08, feet }).legs;
      assert.ok(left.end.distanceTo(vec(...feet[0].target)) < 0.005);
      assert.ok(right.end.y > 0.09 && Math.hypot(right.end.x - 0.12, right.end.z) < 0.005);
    }
  }
});

test('a state with no clip looks like the one that suits how the player moves', () => {
  const cases: [string, Partial<Player>][] = [
    ['idle', {}], ['run', { groundSpeed: 6 }], ['crouch', { height: 1 }],
    ['jump', { grounded: false, velocity: [0, 3, 0] }], ['fall', { grounded: false }],
  ];
  for (const [like, changes] of cases) {
    for (const state of ['dash', 'unknown', 'constructor']) {
      assert.deepEqual(skeletonOf({ ...changes, state }), skeletonOf({ ...changes, state: like }));
    }
  }
});
