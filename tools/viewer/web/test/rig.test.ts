import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Vector3 } from 'three';
import { degToRad, turn, vec } from '../src/math';
import type { Player, State } from '../src/messages';
import { Animator, poseOf } from '../src/rig/animator';
import type { Ground } from '../src/rig/ground';
import { type Skeleton, solveSkeleton } from '../src/rig/skeleton';
import { clips } from '../src/rig/states';
import { type Limb, solveLimb } from '../src/rig/two_bone';
import { directions, foot, player, tuning } from './fixtures';

const forward = vec(0, 0, -1);
const bones = { upper: 0.5, lower: 0.4 };

function near(actual: Vector3, expected: Vector3, within: number): void {
  const gap = actual.distanceTo(expected);
  assert.ok(gap <= within, `${actual.toArray().join()} is ${gap} from ${expected.toArray().join()}`);
}

/** From the straight line between a limb's ends to its joint. */
function bulge({ root, joint, end }: Limb): Vector3 {
  return joint.clone().sub(root).projectOnPlane(end.clone().sub(root).normalize());
}

function skeletonOf(changes: Partial<Player>, rules = tuning): Skeleton {
  const posed = player(changes);
  return solveSkeleton(posed, poseOf(posed, rules), rules);
}

function jointsOf({ head, pelvis, legs, arms }: Skeleton): Vector3[] {
  return [head.position, pelvis.position, ...[...legs, ...arms].flatMap(({ joint, end }) => [joint, end])];
}

test('a limb reaches every target in range, keeps its lengths, and bends the way it is told', () => {
  const root = vec(3, 1, -2);
  for (const direction of directions(200)) {
    for (const distance of [0.11, 0.3, 0.6, 0.899]) {
      const target = root.clone().addScaledVector(direction, distance);
      const limb = solveLimb(root, target, forward, bones);
      near(limb.end, target, 1e-6);
      assert.ok(Math.abs(limb.joint.distanceTo(root) - bones.upper) < 1e-6);
      assert.ok(Math.abs(limb.joint.distanceTo(limb.end) - bones.lower) < 1e-6);
      assert.ok(bulge(limb).dot(forward) > 0);
    }
  }
});

test('a limb points straight at a target out of reach, and survives one with no direction', () => {
  near(solveLimb(vec(), vec(0, -5, 0), forward, bones).end, vec(0, -0.9, 0), 1e-6);
  for (const target of [vec(), vec(0, 0, -0.5)]) {
    const { joint } = solveLimb(vec(), target, forward, bones);
    assert.ok(Math.abs(joint.length() - bones.upper) < 1e-5);
  }
});

test('ankles are within 1 cm of their targets on stairs, with the knees forward', () => {
  const position = vec(40, 3, -7);
  for (const height of [1.8, 1.4, 2.4]) {
    for (const yaw of [0, 70, 180, -115]) {
      for (const [pelvis, offset, swing] of [[0, 0, 0], [-0.18, 0.18, 0.3], [-0.4, 0.45, -0.35]] as const) {
        const place = (x: number, y: number, z: number) =>
          vec(x, y, z).applyQuaternion(turn(0, yaw)).add(position).toArray();
        const targets = [place(-0.12, pelvis + 0.05, swing), place(0.12, pelvis + offset + 0.05, -swing)] as const;
        const ankle = (0.05 * height) / 1.8;
        const { legs, toWorld } = skeletonOf(
          { position: position.toArray(), yaw, pelvis, feet: [foot(targets[0], 0, yaw), foot(targets[1], 0, yaw)] },
          { ...tuning, 'capsule.height': height, 'ik.ankle': ankle });
        for (const side of [0, 1] as const) {
          near(legs[side].end.clone().applyMatrix4(toWorld), vec(...targets[side]), 0.01);
          const { x, z } = bulge(legs[side]).normalize();
          assert.ok(z < 0 && Math.abs(x) < 0.2, `the knee bends along x ${x}, z ${z}`);
        }
      }
    }
  }
});

test('through a stride, a foot is over its target, and on it while it bears the weight', () => {
  for (const [state, groundSpeed] of [['walk', 2], ['run', 5.335]] as const) {
    for (let stride = 0; stride < 1; stride += 1 / 16) {
      const swing = 0.35 * Math.sin(2 * Math.PI * stride);
      const feet: Player['feet'] = [foot([-0.12, 0.05, -swing]), foot([0.12, 0.05, swing])];
      const [left] = skeletonOf({ state, groundSpeed, stride, feet }).legs;
      near(left.end.clone().setY(0), vec(-0.12, 0, -swing), 0.01);
      assert.ok(left.end.y > 0.04 && bulge(left).dot(forward) > 0);
      if (stride === 0.5) near(left.end, vec(...feet[0].target), 0.01);
    }
  }
});

test('a sole lies on a slope, and a punching hand is at its target', () => {
  const hands: Player['hands'] = [{ target: [0, 0, 0], weight: 0 }, { target: [0.2, 1.4, -0.5], weight: 1 }];
  const { feet, arms } = skeletonOf({
    action: 'punch', hands, feet: [foot([-0.12, 0.05, 0], -25), foot([0.12, 0.05, 0], -25)],
  });
  const toes = vec(0, -Math.sin(degToRad(25)), -Math.cos(degToRad(25)));
  near(forward.clone().applyQuaternion(feet[0].rotation), toes, 0.001);
  near(arms[1].end, vec(0.2, 1.4, -0.5), 0.01);
});

test('each state, each rest and each roll has a pose of its own', () => {
  const speeds: Partial<Record<State, number>> = { walk: 2, run: 5.335 };
  const cases: Partial<Player>[] = [
    ...(Object.keys(clips) as State[]).map((state) => ({ state, groundSpeed: speeds[state] ?? 0 })),
    ...[1, 2].map((variant) => ({ state: 'rest' as const, variant })),
    ...(['back', 'left', 'right'] as const).map((direction) => ({ state: 'roll' as const, direction })),
  ];
  const poses = cases.map((changes) => jointsOf(skeletonOf({ ...changes, stateSeconds: 0.15 })));
  poses.forEach((a, i) => poses.slice(0, i).forEach((b, j) => {
    const gap = Math.max(...a.map((joint, k) => joint.distanceTo(b[k] ?? joint)));
    assert.ok(gap > 0.08, `${JSON.stringify([cases[i], cases[j]])} differ by only ${gap} m`);
  }));
});

test('a slide and a roll stay above the floor and inside the height of their capsules', () => {
  for (const [state, height] of [['slide', 0.6], ['roll', 1]] as const) {
    for (const direction of ['front', 'back', 'left', 'right'] as const) {
      for (let stateSeconds = 0; stateSeconds < 0.6; stateSeconds += 0.03) {
        const heights = jointsOf(skeletonOf({ state, height, direction, stateSeconds })).map(({ y }) => y);
        assert.ok(Math.min(...heights) > 0 && Math.max(...heights) < height, `${state}: ${heights.join()}`);
      }
    }
  }
});

test('a body that slides or lies on a slope is as far above it as above a flat floor', () => {
  for (const state of ['slide', 'dead'] as const) {
    const level = jointsOf(skeletonOf({ state, stateSeconds: 1 }));
    for (const [degrees, yaw] of [[30, 0], [-30, 0], [44, 90], [20, -130]] as const) {
      // The capsule's lower sphere touches the slope, so the capsule's bottom is above it.
      const normal = vec(0, 1, 0).applyQuaternion(turn(degrees));
      const aboveSlope = (place: Vector3) => place.clone().sub(vec(0, 0.28, 0)).dot(normal) + 0.28;
      const ground: Ground = {
        drop(from, reach) {
          const distance = aboveSlope(from) / normal.y;
          return distance >= 0 && distance <= reach ? distance : undefined;
        },
      };
      const posed = player({ state, stateSeconds: 1, yaw });
      const skeleton = solveSkeleton(posed, new Animator().advance(posed, tuning, ground, Infinity), tuning);
      jointsOf(skeleton).forEach((joint, index) => {
        const gap = aboveSlope(joint.clone().applyMatrix4(skeleton.toWorld)) - (level[index]?.y ?? NaN);
        assert.ok(Math.abs(gap) < 0.01, `${state} at ${degrees} degrees: joint ${index} is off by ${gap} m`);
      });
    }
  }
});
