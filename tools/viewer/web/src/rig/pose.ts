import type { Quaternion, Vector3 } from 'three';
import { clamp, lerp, smoothstep, turn, vec } from '../math';
import type { Player, Tuning } from '../messages';

/** Left, then right. */
export type Pair<T> = [T, T];
export type Side = 0 | 1;

/** Calls `make` for each side. `sign` is that side's direction along X. */
export function pair<T>(make: (side: Side, sign: number) => T): Pair<T> {
  return [make(0, -1), make(1, 1)];
}

/** A vector on the right side of the body, and its mirror image. */
export function mirrored(x: number, y: number, z: number): Pair<Vector3> {
  return pair((_, sign) => vec(sign * x, y, z));
}

/**
 * What an animation clip would give a game: a body 1.8 m tall, before IK. It stands at the origin
 * and faces -Z.
 */
export interface Pose {
  hips: Vector3;
  pelvis: Quaternion;
  /** Relative to the pelvis. */
  chest: Quaternion;
  /** Relative to the chest. */
  head: Quaternion;
  /** From each shoulder, in the chest's frame. */
  hands: Pair<Vector3>;
  /** From each hip, in the pelvis's frame. They count only while the feet are not planted. */
  feet: Pair<Vector3>;
  /** 1 puts the feet on the server's targets. */
  planted: number;
  /** How far each planted foot is raised for its swing. */
  lift: Pair<number>;
  /** 1 puts the balls of the feet on their targets, as on rungs, and turns the knees out. */
  climbing: number;
  /** 1 lays the whole body along the ground's slope. */
  lying: number;
}

export type Clip = (player: Player, tuning: Tuning) => Pose;

/** The share of so many seconds that the player has been in its state. */
export function progress(player: Player, seconds: number): number {
  return seconds > 0 ? clamp(player.stateSeconds / seconds, 0, 1) : 1;
}

export function standing(changes: Partial<Pose> = {}): Pose {
  return {
    hips: vec(0, 0.915, 0),
    pelvis: turn(),
    chest: turn(),
    head: turn(),
    hands: mirrored(0.07, -0.52, -0.04),
    feet: mirrored(0.02, -0.85, 0),
    planted: 1,
    lift: [0, 0],
    climbing: 0,
    lying: 0,
    ...changes,
  };
}

export function blend(from: Pose, to: Pose, t: number): Pose {
  if (t >= 1) return to;
  return {
    hips: from.hips.clone().lerp(to.hips, t),
    pelvis: from.pelvis.clone().slerp(to.pelvis, t),
    chest: from.chest.clone().slerp(to.chest, t),
    head: from.head.clone().slerp(to.head, t),
    hands: pair((side) => from.hands[side].clone().lerp(to.hands[side], t)),
    feet: pair((side) => from.feet[side].clone().lerp(to.feet[side], t)),
    planted: lerp(from.planted, to.planted, t),
    lift: pair((side) => lerp(from.lift[side], to.lift[side], t)),
    climbing: lerp(from.climbing, to.climbing, t),
    lying: lerp(from.lying, to.lying, t),
  };
}

/** Eases from `first`, at time 0, through each key pose at its time. */
export function keyframed(time: number, first: Pose, ...keys: [number, Pose][]): Pose {
  return keys.reduce((pose, [at, key], i) => blend(pose, key, smoothstep(time, keys[i - 1]?.[0] ?? 0, at)), first);
}
