import type { Vector3 } from 'three';
import { clamp, vec } from '../math';

/** A hip, knee and ankle, or a shoulder, elbow and wrist. */
export interface Limb {
  root: Vector3;
  joint: Vector3;
  end: Vector3;
}

export interface Bones {
  upper: number;
  lower: number;
}

const tiny = 1e-6;

/** The part of `direction` that is square to the unit vector `axis`, at length 1. */
function across(axis: Vector3, direction: Vector3): Vector3 {
  const rest = direction.clone().projectOnPlane(axis);
  if (rest.length() > tiny) return rest.normalize();
  return across(axis, Math.abs(axis.y) < 0.9 ? vec(0, 1, 0) : vec(0, 0, -1));
}

/**
 * Puts a limb's end on the target, or as near as its bones allow, with the joint bent toward the
 * direction `bend`.
 */
export function solveLimb(root: Vector3, target: Vector3, bend: Vector3, bones: Bones): Limb {
  const { upper, lower } = bones;
  const toTarget = target.clone().sub(root);
  const axis = toTarget.length() > tiny ? toTarget.clone().normalize() : vec(0, -1, 0);
  const span = clamp(toTarget.length(), Math.abs(upper - lower) + tiny, upper + lower);

  // The law of cosines gives how far along the axis the joint lies.
  const along = (span * span + upper * upper - lower * lower) / (2 * span);
  const out = Math.sqrt(Math.max(0, upper * upper - along * along));
  return {
    root,
    joint: root.clone().addScaledVector(axis, along).addScaledVector(across(axis, bend), out),
    end: root.clone().addScaledVector(axis, span),
  };
}
