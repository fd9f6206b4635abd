// Poses for the states in which a player holds on, or is held. The body is hung from the hands'
// targets, so it suits any reach and any spacing of rungs.

import type { Vector3 } from 'three';
import { clamp, degToRad, lerp, smoothstep, turn, vec } from '../math';
import type { Player, Tuning } from '../messages';
import { type Clip, keyframed, mirrored, pair, type Pose, progress, standing } from './pose';
import { modelHeight } from './skeleton';

/** Between the hands' targets, in the model's space. Nothing if they hold nothing. */
function gripOf(player: Player, tuning: Tuning): Vector3 | undefined {
  const [left, right] = player.hands;
  if (left.weight === 0 || right.weight === 0) return undefined;
  return vec(...left.target).lerp(vec(...right.target), 0.5).sub(vec(...player.position))
    .applyQuaternion(turn(0, -player.yaw)).multiplyScalar(modelHeight / tuning['capsule.height']);
}

/** How far the hips are below an edge while the arms are straight. */
const hangingDrop = 0.97;

function hanging(changes: Partial<Pose>): Pose {
  return standing({
    chest: turn(-6),
    head: turn(28),
    hands: mirrored(0, 0.48, -0.2),
    feet: [vec(0, -0.85, -0.04), vec(0.02, -0.8, 0.06)],
    planted: 0,
    ...changes,
  });
}

export const ledgeHang: Clip = (player, tuning) => {
  const grip = gripOf(player, tuning) ?? vec(0, 2.1, -0.3);
  const shimmy = smoothstep(player.groundSpeed, 0, 0.6);
  const toward = -Math.sin(degToRad(player.moveAngle)) * shimmy;
  const sway = Math.sin(player.stateSeconds * 9) * shimmy;
  return hanging({
    hips: vec(0.03 * sway, grip.y - hangingDrop, grip.z + 0.26),
    pelvis: turn(0, 0, 4 * sway),
    head: turn(28 - 16 * shimmy, -50 * toward),
    feet: pair((side, sign) => vec(sign * (0.03 + 0.07 * sway), -0.85 + 0.05 * side, -0.04 + 0.1 * side)),
  });
};

/** Pulls up, presses down on the edge, brings one knee over and then the other, and stands. */
export const mantle: Clip = (player, tuning) => {
  const low = 1 - smoothstep(player.height / tuning['capsule.height'], 0.6, 0.95);
  const pressing = { head: turn(35), hands: mirrored(0.02, -0.3, -0.38) };
  const pose = keyframed(
    progress(player, tuning['ledge.mantle_time']),
    hanging({ hips: vec(0, 1.13, -0.04) }),
    [0.25, hanging({ hips: vec(0, 0.95, 0.04), chest: turn(-18), head: turn(20) })],
    [0.46, hanging({
      ...pressing, hips: vec(0, 0.5, 0.02), chest: turn(-54), feet: [vec(0, -0.84, 0.1), vec(0.06, -0.7, 0.16)],
    })],
    [0.66, hanging({
      ...pressing, hips: vec(0, 0.26, 0), chest: turn(-66), feet: [vec(0, -0.72, 0.36), vec(0.12, -0.24, 0.08)],
    })],
    [0.76, hanging({
      ...pressing, hips: vec(0, 0.34, 0.04), chest: turn(-64), feet: [vec(0, -0.32, 0.46), vec(0.04, -0.28, -0.14)],
    })],
    [0.88, standing({ ...pressing, hips: vec(0, 0.52, 0.08), chest: turn(-48) })],
    [1, standing({ hips: vec(0, lerp(0.78, 0.5, low), 0.08), chest: turn(lerp(-22, -50, low)), head: turn(18) })],
  );
  // The capsule rises faster than a body could, so the hips trail it while the hands hold on.
  const grip = gripOf(player, tuning);
  if (!grip) return pose;
  const risen = clamp((2.1 - grip.y) / 1.74, 0, 1);
  return { ...pose, hips: pose.hips.clone().setY(grip.y + lerp(-hangingDrop, 0.14, risen)) };
};

export const ladder: Clip = (player, tuning) => {
  // Near the top the hands stay on the last rung, and the body bends over them.
  const bent = 1 - smoothstep(gripOf(player, tuning)?.y ?? 0.5, 0.5, 1.3);
  const [left, right] = player.feet;
  const step = clamp((left.target[1] - right.target[1]) / 0.3, -1, 1);
  return standing({
    hips: vec(0.02 * step, lerp(1, 0.74, bent), lerp(0.08, 0.14, bent)),
    pelvis: turn(0, 0, -3 * step),
    chest: turn(lerp(-4, -46, bent), 0, 5 * step),
    head: turn(lerp(player.velocity[1] < 0 ? -25 : 20, 32, bent)),
    hands: mirrored(0.03, -0.28, -0.3),
    climbing: 1,
  });
};

export const grabbed: Clip = (player) => {
  const kick = Math.sin(player.stateSeconds * 10);
  return standing({
    hips: vec(0, 0.92, 0.04),
    pelvis: turn(-4),
    chest: turn(8),
    head: turn(12, 14 * Math.sin(player.stateSeconds * 4)),
    hands: mirrored(-0.12, -0.02, -0.26),
    feet: pair((_, sign) => vec(sign * 0.03, -0.77 + 0.05 * sign * kick, 0.14 + 0.16 * sign * kick)),
    planted: 0,
  });
};
