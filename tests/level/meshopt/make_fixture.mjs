// Writes hills.glb: a terrain whose positions meshoptimizer's own encoder has packed in version 1
// of KHR_meshopt_compression. gltf_test.cpp has the same formula.
// Run it in a folder with `npm install meshoptimizer`: node make_fixture.mjs hills.glb
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";

const { MeshoptEncoder } = await import(createRequire(`${process.cwd()}/`).resolve("meshoptimizer/encoder"));
await MeshoptEncoder.ready;

const side = 20;
// Each view holds the same grid, in numbers that lead the encoder to another channel mode.
const views = [
    { Type: Uint8Array, componentType: 5121, width: 4, scale: 1 },
    { Type: Uint16Array, componentType: 5123, width: 4, scale: 129 },
    { Type: Float32Array, componentType: 5126, width: 3, scale: 0.375 },
    { Type: Float32Array, componentType: 5126, width: 16, scale: -1.25 },
];
const height = (x, z) => (z < 5 ? 0 : z < 15 ? (x * x + z) % (z - 3) : (x * x * 37 + z * 101) % 251);
const indices = [];
for (let i = 0; i < side * (side - 1); ++i) {
    if (i % side < side - 1) indices.push(i, i + side, i + 1, i + 1, i + side, i + side + 1);
}

const extensions = ["KHR_meshopt_compression", "KHR_mesh_quantization"];
const json = {
    asset: { version: "2.0" }, extensionsUsed: extensions, extensionsRequired: extensions,
    bufferViews: [], accessors: [], meshes: [], nodes: [],
};
let binary = Buffer.alloc(0);
let unpacked = 0;
const padded = (bytes, fill) => Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3, fill)]);

function addAccessor(array, count, mode, componentType, type) {
    const byteStride = array.byteLength / count;
    const bytes = new Uint8Array(array.buffer);
    const packed = mode === "ATTRIBUTES"
        ? MeshoptEncoder.encodeVertexBufferLevel(bytes, count, byteStride, 3, 1)
        : MeshoptEncoder.encodeIndexBuffer(bytes, count, byteStride);
    const packing = { buffer: 0, byteOffset: binary.length, byteLength: packed.length, byteStride, count, mode };
    const bufferView = json.bufferViews.push({
        buffer: 1, byteOffset: unpacked, byteLength: bytes.length, ...(mode === "ATTRIBUTES" && { byteStride }),
        extensions: { KHR_meshopt_compression: packing },
    }) - 1;
    binary = padded(Buffer.concat([binary, packed]), 0);
    unpacked += bytes.length;
    return json.accessors.push({ bufferView, count, componentType, type }) - 1;
}

const triangles = addAccessor(new Uint16Array(indices), indices.length, "TRIANGLES", 5123, "SCALAR");
for (const [mesh, { Type, componentType, width, scale }] of views.entries()) {
    const array = new Type(side * side * width);
    for (let i = 0; i < side * side; ++i) {
        const [x, z] = [i % side, Math.floor(i / side)];
        array.set([x, height(x, z), z].map((value) => value * scale), i * width);
    }
    const POSITION = addAccessor(array, side * side, "ATTRIBUTES", componentType, "VEC3");
    json.meshes.push({ primitives: [{ attributes: { POSITION }, indices: triangles }] });
    json.nodes.push({ mesh, scale: [1, 1, 1].fill(1 / scale), translation: [side * mesh, 0, 0] });
}
json.nodes.push({ name: "spawn" });
json.buffers = [{ byteLength: binary.length },
    { byteLength: unpacked, extensions: { KHR_meshopt_compression: { fallback: true } } }];

const words = (...numbers) => Buffer.from(new Uint32Array(numbers).buffer);
const text = padded(Buffer.from(JSON.stringify(json)), " ");
writeFileSync(process.argv[2], Buffer.concat([
    Buffer.from("glTF"), words(2, 28 + text.length + binary.length),
    words(text.length), Buffer.from("JSON"), text, words(binary.length), Buffer.from("BIN\0"), binary,
]));
