import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Frustum, Matrix4, PerspectiveCamera, type Vector3 } from 'three';
import { CameraRig } from '../src/camera';
import { vec } from '../src/math';
import { player } from './fixtures';

const open = { clearance: () => 1 };

/** The floor, and a wall at z = 0.3, which a player at the origin all but touches. */
const corner = {
  clearance(from: Vector3, to: Vector3) {
    const crossing = (a: number, b: number) => (a * b < 0 ? a / (a - b) : 1);
    return Math.min(crossing(from.y, to.y), crossing(from.z - 0.3, to.z - 0.3));
  },
};

function makeRig() {
  const camera = new PerspectiveCamera(60, 16 / 9, 0.08, 100);
  return { camera, rig: Object.assign(new CameraRig(camera), { pitch: 0 }) };
}

test('the camera zooms from 0.5 to 5 m, and pulls back in a far fall', () => {
  const { camera, rig } = makeRig();
  const distance = (zoom: number, farFall = false) => {
    rig.steer({ look: { yaw: 0, pitch: 0 }, zoom });
    rig.follow(player({ farFall }), undefined, open, Infinity);
    return Math.round(1000 * camera.position.z) / 1000;
  };
  assert.equal(distance(-9), 0.5);
  assert.equal(distance(9), 5);
  assert.ok(distance(0, true) > 6);
});

test('the camera stays out of a wall and the floor, wherever it looks', () => {
  const { camera, rig } = makeRig();
  for (rig.yaw = -180; rig.yaw < 180; rig.yaw += 5) {
    for (rig.pitch = -85; rig.pitch <= 80; rig.pitch += 5) {
      rig.follow(player(), undefined, corner, Infinity);
      const { y, z } = camera.position;
      assert.ok(y > 0.1 && z < 0.3 - 0.1, `yaw ${rig.yaw}, pitch ${rig.pitch}: y ${y}, z ${z}`);
    }
  }
});

test('the camera turns to frame a locked target, at the same pace at any frame rate', () => {
  const target = player({ id: 2, position: [4, 0, 6] });
  const yaws = [30, 240].map((rate) => {
    const { camera, rig } = makeRig();
    for (let frame = 0; frame < rate / 2; frame++) rig.follow(player(), target, open, 1 / rate);
    camera.updateMatrixWorld();
    const seen = new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
    const frustum = new Frustum().setFromProjectionMatrix(seen);
    assert.ok(frustum.containsPoint(vec(4, 1, 6)) && frustum.containsPoint(vec(0, 1, 0)));
    return rig.yaw;
  });
  assert.ok(Math.max(...yaws) - Math.min(...yaws) < 0.01);
});
