// Applies the server's IK targets to a pose. This is the part that a game would copy: lower the
// hips by `pelvis`, lift each foot by its `swing`, solve each leg to its foot's target, lay the
// sole by its rotation, and draw each hand to its target by its weight.

import { Matrix4, Quaternion, type Vector3 } from 'three';
import { lerp, smoothstep, turn, vec } from '../math';
import type { Player, Tuning, Vec3 } from '../messages';
import { pair, type Pair, type Pose, type Side } from './pose';
import { type Bones, type Limb, solveLimb } from './two_bone';

export const modelHeight = 1.8;
export const legBones: Bones = { upper: 0.44, lower: 0.44 };
export const armBones: Bones = { upper: 0.28, lower: 0.28 };
const hipWidth = 0.1;
const ankleHeight = 0.05;
const ankleToBall = 0.11;

export interface Joint {
  position: Vector3;
  rotation: Quaternion;
}

/** Joints are in the model's own space, which `toWorld` places and scales. */
export interface Skeleton {
  toWorld: Matrix4;
  pelvis: Joint;
  chest: Joint;
  head: Joint;
  legs: Pair<Limb>;
  feet: Pair<Joint>;
  arms: Pair<Limb>;
}

function attached(parent: Joint, offset: Vector3, rotation = turn()): Joint {
  return {
    position: offset.clone().applyQuaternion(parent.rotation).add(parent.position),
    rotation: parent.rotation.clone().multiply(rotation),
  };
}

/** How far a foot is raised above its target. A runner's heel comes up high, and early. */
function liftOf(player: Player, pose: Pose, side: Side): number {
  const running = smoothstep(player.groundSpeed, 2.2, 4.5);
  const height = lerp(0.05, 0.1, smoothstep(player.groundSpeed, 0, 1.5)) + 0.24 * running;
  const arc = Math.sin(Math.PI * player.feet[side].swing ** lerp(1, 0.75, running));
  return pose.lift[side] + height * arc * (1 - pose.climbing);
}

/** The highest that the hips can be with both ankles still in reach. */
function hipCeiling(pelvis: Joint, ankles: Pair<Vector3>): number {
  const reach = 0.995 * (legBones.upper + legBones.lower);
  const ceilings = pair((side, sign) => {
    const toHip = attached(pelvis, vec(sign * hipWidth, 0, 0)).position.sub(ankles[side]);
    const rise = Math.sqrt(Math.max(0, reach ** 2 - toHip.x ** 2 - toHip.z ** 2));
    return pelvis.position.y - toHip.y + rise;
  });
  return Math.min(...ceilings);
}

function solveLeg(pelvis: Joint, pose: Pose, side: Side, sign: number, planted: Joint, lift: number) {
  const hip = attached(pelvis, vec(sign * hipWidth, 0, 0));
  const target = attached(hip, pose.feet[side]).position.lerp(planted.position, pose.planted);
  // A knee is a hinge about the pelvis's X axis, so it points square to that and to the leg.
  const hinge = vec(1, 0, 0).applyQuaternion(pelvis.rotation);
  const bend = hinge.clone().cross(target.clone().sub(hip.position)).normalize();
  const leg = solveLimb(hip.position, target, bend.addScaledVector(hinge, lerp(0.12, 0.8, pose.climbing) * sign), legBones);

  const shin = leg.end.clone().sub(leg.joint).normalize();
  const down = vec(0, -1, 0).applyQuaternion(pelvis.rotation);
  const dangling = new Quaternion().setFromUnitVectors(down, shin).multiply(pelvis.rotation);
  const onGround = pose.planted * Math.max(0, 1 - lift / 0.2);
  const rotation = dangling.multiply(turn(-15)).slerp(planted.rotation, onGround);
  return { leg, foot: { position: leg.end, rotation } };
}

export function solveSkeleton(player: Player, pose: Pose, tuning: Tuning): Skeleton {
  const scale = tuning['capsule.height'] / modelHeight;
  const facing = turn(0, player.yaw);
  const toWorld = new Matrix4().compose(vec(...player.position), facing, vec(scale, scale, scale));
  const toModel = toWorld.clone().invert();
  const inModel = (place: Vec3) => vec(...place).applyMatrix4(toModel);

  const lifts = pair((side) => liftOf(player, pose, side));
  const ankles = pair((side): Joint => {
    const { target, rotation } = player.feet[side];
    const raised = lifts[side] + ankleHeight - tuning['ik.ankle'] / scale;
    return {
      position: inModel(target).add(vec(0, raised, ankleToBall * pose.climbing)),
      rotation: facing.clone().invert().multiply(new Quaternion(...rotation)),
    };
  });

  const pelvis: Joint = { position: pose.hips.clone(), rotation: pose.pelvis };
  pelvis.position.y += player.pelvis / scale;
  const ceiling = hipCeiling(pelvis, pair((side) => ankles[side].position));
  pelvis.position.y -= pose.planted * Math.max(0, pelvis.position.y - ceiling);

  const chest = attached(pelvis, vec(0, 0.14, 0), pose.chest);
  const lower = pair((side, sign) => solveLeg(pelvis, pose, side, sign, ankles[side], lifts[side]));
  const arms = pair((side, sign) => {
    const shoulder = attached(chest, vec(sign * 0.205, 0.37, 0));
    const { target, weight } = player.hands[side];
    const wrist = attached(shoulder, pose.hands[side]).position.lerp(inModel(target), weight);
    const elbow = vec(sign * 0.3, -0.55, 0.6).applyQuaternion(chest.rotation);
    return solveLimb(shoulder.position, wrist, elbow, armBones);
  });
  return {
    toWorld,
    pelvis,
    chest,
    head: attached(chest, vec(0, 0.47, 0), pose.head),
    legs: pair((side) => lower[side].leg),
    feet: pair((side) => lower[side].foot),
    arms,
  };
}
