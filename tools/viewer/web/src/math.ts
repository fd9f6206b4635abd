import { Euler, MathUtils, Quaternion, Vector3 } from 'three';

export const { clamp, lerp, smoothstep, degToRad, radToDeg } = MathUtils;

export const up: Readonly<Vector3> = new Vector3(0, 1, 0);

export function vec(x = 0, y = 0, z = 0): Vector3 {
  return new Vector3(x, y, z);
}

/** In degrees: pitch lifts the front, yaw turns left and roll lifts the right edge. */
export function turn(pitch = 0, yaw = 0, roll = 0): Quaternion {
  const angles = new Euler(degToRad(pitch), degToRad(yaw), degToRad(roll), 'YXZ');
  return new Quaternion().setFromEuler(angles);
}

/** The same angle, from -180 up to 180. */
export function wrapped(degrees: number): number {
  return MathUtils.euclideanModulo(degrees + 180, 360) - 180;
}

export function yawOf(direction: Vector3): number {
  return radToDeg(Math.atan2(-direction.x, -direction.z));
}

/** The part of a gap to close in this frame, so that easing looks the same at any frame rate. */
export function easing(ratePerSecond: number, seconds: number): number {
  return 1 - Math.exp(-ratePerSecond * seconds);
}
