import {
  type BufferGeometry, type Color, Group, InstancedBufferAttribute, InstancedMesh, type Material,
  type Matrix4,
} from 'three';

/** Copies of one shape that are listed anew in each frame and drawn in one call. */
export class Batch extends Group {
  private mesh: InstancedMesh;

  constructor(geometry: BufferGeometry, material: Material, private readonly shadows = false) {
    super();
    this.mesh = this.makeMesh(geometry, material, 16);
  }

  reset(): void {
    this.mesh.count = 0;
    this.mesh.visible = false;
  }

  put(matrix: Matrix4, colour: Color): void {
    if (this.mesh.count === this.mesh.instanceMatrix.count) this.grow();
    const { mesh } = this;
    mesh.setMatrixAt(mesh.count, matrix);
    mesh.setColorAt(mesh.count, colour);
    mesh.count += 1;
    mesh.visible = true;
    mesh.instanceMatrix.needsUpdate = true;
    if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
  }

  private makeMesh(geometry: BufferGeometry, material: Material | Material[], capacity: number) {
    const mesh = new InstancedMesh(geometry, material, capacity);
    mesh.instanceColor = new InstancedBufferAttribute(new Float32Array(3 * capacity), 3);
    mesh.count = 0;
    mesh.visible = mesh.frustumCulled = false;
    mesh.castShadow = mesh.receiveShadow = this.shadows;
    this.add(mesh);
    return mesh;
  }

  private grow(): void {
    const full = this.mesh;
    this.mesh = this.makeMesh(full.geometry, full.material, 2 * full.count);
    this.mesh.count = full.count;
    this.mesh.instanceMatrix.set(full.instanceMatrix.array);
    this.mesh.instanceColor?.set(full.instanceColor?.array ?? []);
    this.remove(full);
    full.dispose();
  }
}
