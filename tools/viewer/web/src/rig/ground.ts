// Lays a sliding or fallen body on a slope. The server's IK is for feet alone, so this looks at the
// level itself, as a game would with its own collision.

import { Quaternion, type Vector3 } from 'three';
import { turn, up, vec } from '../math';
import type { Player, Tuning } from '../messages';
import type { Pose } from './pose';
import { modelHeight } from './skeleton';

export interface Ground {
  /** How far below a point the ground is, if it is within reach. */
  drop(from: Vector3, reach: number): number | undefined;
}

/** The rays are this far from the model's axis, and start low enough to fit under any roof it can. */
const span = 0.5;
const rayStart = 0.55;
const rayLength = 1.3;

/** The ground in the model's space: its height under the body in `y`, its rise along X and Z in the others. */
export type Slope = Vector3;

export function flat(): Slope {
  return vec();
}

export function slopeUnder(player: Player, tuning: Tuning, ground: Ground): Slope {
  if (!player.grounded) return flat();
  const scale = tuning['capsule.height'] / modelHeight;
  const heightAt = (x: number, z: number) => {
    const from = vec(x, rayStart, z).multiplyScalar(scale).applyQuaternion(turn(0, player.yaw));
    const drop = ground.drop(from.add(vec(...player.position)), rayLength * scale);
    return drop === undefined ? undefined : rayStart - drop / scale;
  };
  // Beside a wall or over an edge, a ray finds nothing.
  const rise = (before?: number, after?: number) =>
    (before === undefined || after === undefined ? 0 : (after - before) / (2 * span));
  return vec(
    rise(heightAt(-span, 0), heightAt(span, 0)), heightAt(0, 0) ?? 0, rise(heightAt(0, -span), heightAt(0, span)));
}

export function laidOn(slope: Slope, pose: Pose): Pose {
  const { x, y, z } = slope.clone().multiplyScalar(pose.lying);
  const tilt = new Quaternion().setFromUnitVectors(up, vec(-x, 1, -z).normalize());
  return {
    ...pose,
    hips: pose.hips.clone().applyQuaternion(tilt).add(vec(0, y, 0)),
    pelvis: tilt.multiply(pose.pelvis),
  };
}
