// A pose for each locomotion state, from the animator's values in a snapshot and nothing else.

import { Quaternion, type Vector3 } from 'three';
import { degToRad, lerp, smoothstep, turn, vec } from '../math';
import type { Direction, State } from '../messages';
import { grabbed, ladder, ledgeHang, mantle } from './holds';
import { blend, type Clip, mirrored, pair, progress, standing } from './pose';

const directions: Record<Direction, Vector3> = {
  none: vec(0, 0, -1),
  front: vec(0, 0, -1),
  back: vec(0, 0, 1),
  left: vec(-1, 0, 0),
  right: vec(1, 0, 0),
};

/** Tips the top of the body toward a horizontal direction. */
function tipped(toward: Vector3, degrees: number): Quaternion {
  return new Quaternion().setFromAxisAngle(vec(toward.z, 0, -toward.x), degToRad(degrees));
}

const idle: Clip = (player) => {
  const breath = Math.sin(player.stateSeconds * 2);
  if (player.target === 0) return standing({ chest: turn(breath) });
  return standing({
    hips: vec(0, 0.87 + 0.01 * breath, 0),
    chest: turn(-8, -12),
    head: turn(4, 12),
    hands: [vec(0.06, -0.02, -0.32), vec(-0.05, -0.08, -0.22)],
  });
};

const rest: Clip = (player) => {
  const sway = Math.sin(player.stateSeconds * 1.4);
  switch (player.variant) {
    case 0: // Hands on hips, looking about.
      return standing({
        hips: vec(0.04, 0.91, 0),
        chest: turn(3, 10 * sway),
        head: turn(4, 45 * sway),
        hands: mirrored(0.01, -0.38, -0.02),
      });
    case 1: // A stretch.
      return standing({
        chest: turn(8, 0, 14 * sway),
        head: turn(16),
        hands: mirrored(-0.12, 0.52, 0),
      });
    default: // Arms folded, tapping a foot.
      return standing({
        hips: vec(-0.04, 0.91, 0),
        head: turn(-14, 0, 8),
        hands: [vec(0.27, -0.17, -0.17), vec(-0.27, -0.23, -0.19)],
        lift: [0, 0.04 * Math.max(0, Math.sin(player.stateSeconds * 9))],
      });
  }
};

/** The server steps the feet. The lift, the bob, the lean and the arms are the animation's. */
const gait: Clip = (player) => {
  const effort = smoothstep(player.groundSpeed, 0, 1.5);
  const running = smoothstep(player.groundSpeed, 2.2, 4.5);
  const heading = vec(0, 0, -1).applyQuaternion(turn(0, player.moveAngle));
  const phase = (sign: number) => 2 * Math.PI * player.stride + (sign > 0 ? Math.PI : 0);
  const twist = Math.sin(phase(-1)) * lerp(5, 11, running) * effort * -heading.z;
  const lean = lerp(3, 13, running) * effort;
  // A runner's foot is off the ground for more than half of the stride.
  const flight = 0.6 * running;
  const stepped = player.feet.some(({ planted, swing }) => planted || swing > 0);
  return standing({
    // `pelvis` is low enough for the longest step. Between steps the hips rise as the legs allow.
    hips: vec(0, lerp(0.915, 0.88, running) + (stepped ? 0.055 * effort : 0), 0),
    pelvis: turn(0, -0.6 * twist),
    chest: tipped(heading, lean).multiply(turn(0, 1.6 * twist)),
    head: tipped(heading, -0.6 * lean).multiply(turn(0, -twist)),
    // Under rules 1 no foot says how far it has swung, so the stride must.
    lift: pair((_, sign) => {
      if (stepped) return 0;
      const swing = Math.max(0, (Math.cos(phase(sign) + 0.45 * running) + flight) / (1 + flight));
      return swing * lerp(0.1, 0.36, running) * effort;
    }),
    hands: pair((_, sign) => {
      const swing = -Math.sin(phase(sign)) * effort * -heading.z;
      const loose = vec(sign * 0.06, -0.51 + 0.03 * Math.abs(swing), -0.04 - 0.18 * swing);
      return loose.lerp(vec(sign * 0.03, -0.27 + 0.12 * swing, -0.1 - 0.21 * swing), running);
    }),
  });
};

const slide: Clip = (player) =>
  standing({
    hips: vec(0, 0.15, 0),
    pelvis: turn(76, player.moveAngle),
    chest: turn(-12, 14),
    head: turn(-42, -10),
    hands: [vec(-0.3, -0.3, 0.06), vec(0.16, -0.32, -0.28)],
    feet: [vec(0.06, -0.46, -0.05), vec(0.02, -0.84, -0.16)],
    planted: 0,
    lying: 1,
  });

const roll: Clip = (player, tuning) => {
  const t = progress(player, tuning['roll.duration']);
  const spin = tipped(directions[player.direction], 360 * lerp(t, smoothstep(t, 0, 1), 0.6));
  return standing({
    // The curled body turns about its own middle, which is in front of the hips and above them.
    hips: vec(0, -0.16, 0.24).applyQuaternion(spin).add(vec(0, 0.47, 0)),
    pelvis: spin.clone().multiply(turn(-18)),
    chest: turn(-42),
    head: turn(-42),
    hands: mirrored(-0.02, -0.3, -0.24),
    feet: mirrored(0.03, -0.14, -0.3),
    planted: 0,
  });
};

const crouch: Clip = (player, tuning) => {
  const low = 1 - smoothstep(player.height / tuning['capsule.height'], 0.33, 0.7);
  return {
    ...gait(player, tuning),
    hips: vec(0, lerp(0.52, 0.3, low), 0.2),
    pelvis: turn(lerp(-25, -55, low)),
    chest: turn(-28),
    head: turn(lerp(35, 50, low)),
    hands: mirrored(0.04, -0.16, -0.32),
  };
};

const land: Clip = (player, tuning) => {
  const squat = standing({
    hips: vec(0, 0.5, 0.14),
    pelvis: turn(-20),
    chest: turn(-22),
    head: turn(25),
    hands: mirrored(0.22, -0.26, -0.34),
  });
  return blend(squat, standing(), 0.6 * smoothstep(progress(player, tuning['land.duration']), 0.4, 1));
};

const jump: Clip = () =>
  standing({
    chest: turn(-6),
    hands: [vec(-0.16, -0.3, 0.26), vec(0.06, 0.14, -0.32)],
    feet: [vec(0, -0.46, -0.16), vec(0, -0.76, 0.26)],
    planted: 0,
  });

const fall: Clip = (player) => {
  const flail = player.farFall ? Math.sin(player.stateSeconds * 11) : 0;
  const spread = standing({
    chest: turn(-8),
    head: turn(-16),
    hands: pair((_, sign) => vec(sign * 0.44, 0.12, sign * 0.16 * flail)),
    feet: [vec(-0.08, -0.66, -0.1 + 0.15 * flail), vec(0.08, -0.7, 0.18 - 0.15 * flail)],
    planted: 0,
  });
  if (!player.nearGround) return spread;
  return { ...spread, hands: mirrored(0.38, -0.24, -0.12), feet: mirrored(0.04, -0.8, -0.06) };
};

const hit: Clip = (player, tuning) => {
  const away = directions[player.direction].clone().negate();
  const force = 1 - 0.7 * smoothstep(progress(player, tuning['combat.stagger']), 0.3, 1);
  return standing({
    hips: vec(0, 0.85, 0).addScaledVector(away, 0.08 * force),
    chest: tipped(away, 28 * force),
    head: tipped(away, 22 * force),
    hands: pair((_, sign) => vec(sign * 0.26, -0.24, 0).addScaledVector(away, -0.24 * force)),
    planted: player.grounded ? 1 : 0,
  });
};

const dead: Clip = (player) => {
  const lying = standing({
    hips: vec(0, 0.12, 0),
    pelvis: turn(90),
    head: turn(0, 40),
    hands: [vec(-0.42, 0.2, 0.04), vec(0.34, -0.36, 0.04)],
    feet: [vec(-0.14, -0.85, 0.04), vec(0.1, -0.66, 0.04)],
    planted: 0,
    lying: 1,
  });
  return blend(standing({ planted: 0 }), lying, progress(player, 0.45) ** 2);
};

const wallGrab: Clip = () =>
  standing({
    hips: vec(0, 0.9, 0.08),
    chest: turn(-6),
    head: turn(18, 35),
    hands: mirrored(0.05, 0.2, -0.24),
    feet: [vec(-0.06, -0.5, -0.18), vec(0.06, -0.72, -0.18)],
    planted: 0,
  });

const wallJump: Clip = () =>
  standing({
    pelvis: turn(-24),
    chest: turn(12),
    head: turn(16),
    hands: mirrored(0.14, 0.42, -0.26),
    feet: [vec(0, -0.8, 0.3), vec(0, -0.5, 0.12)],
    planted: 0,
  });

const grab: Clip = (player, tuning) => {
  const walking = gait(player, tuning);
  return {
    ...walking,
    hips: vec(0, -0.01, -0.02).add(walking.hips),
    pelvis: turn(-3),
    chest: turn(-7),
    head: turn(18),
    hands: mirrored(-0.12, 0.14, -0.44),
  };
};

/** For a state that has no clip, such as a script's move: whichever suits how the player moves. */
const improvised: Clip = (player, tuning) => {
  if (!player.grounded) return (player.velocity[1] > 0 ? jump : fall)(player, tuning);
  if (player.height < 0.8 * tuning['capsule.height']) return crouch(player, tuning);
  return (player.groundSpeed > 0.1 ? gait : idle)(player, tuning);
};

export const clips: Record<State, Clip> = {
  idle, rest, walk: gait, run: gait, slide, roll, crouch, land, jump, fall, hit, dead,
  wall_grab: wallGrab, wall_jump: wallJump,
  ledge_hang: ledgeHang, mantle, ladder, grab, grabbed,
};

export function clipFor(state: string): Clip {
  return Object.hasOwn(clips, state) ? clips[state as State] : improvised;
}
