import {
  type ColorRepresentation, DoubleSide, Mesh, MeshDepthMaterial, MeshLambertMaterial,
  type BufferGeometry, Uniform,
} from 'three';

/** Shared by every surface. While it is above 0, it is the cosine of the steepest walkable slope. */
export const slopeLimit = new Uniform(0);

const vertexEnd = /* glsl */ `
  #include <project_vertex>
  vLocal = position;
  vWorld = (modelMatrix * vec4(position, 1.0)).xyz;`;

const varyings = 'varying vec3 vLocal;\nvarying vec3 vWorld;\n';

const fragmentStart = /* glsl */ `
  uniform float slopeLimit;

  // Lines a pixel wide, which fade out before they crowd together.
  float gridLines(vec2 place, float spacing) {
    vec2 cell = place / spacing;
    vec2 pixel = max(fwidth(cell), 1e-6);
    vec2 gap = abs(fract(cell - 0.5) - 0.5) / pixel;
    vec2 line = (1.0 - min(gap, 1.0)) * (1.0 - smoothstep(0.05, 0.3, pixel));
    return max(line.x, line.y);
  }

  vec3 faceNormal(vec3 place) {
    return normalize(cross(dFdx(place), dFdy(place)));
  }
`;

const fragmentColour = /* glsl */ `
  vec3 axis = abs(faceNormal(vLocal));
  // The thresholds are off the common angles, where rounding would pick a plane for each pixel.
  vec2 place = axis.y > 0.62 ? vLocal.xz : axis.x > 1.03 * axis.z ? vLocal.zy : vLocal.xy;
  float rise = faceNormal(vWorld).y;
  // Floors are plain, slopes warm and walls cool, so that shapes read even in flat light.
  vec3 sloped = mix(vec3(0.62, 0.8, 1.1), vec3(1.1, 0.8, 0.52), smoothstep(0.2, 0.5, rise));
  diffuseColor.rgb *= mix(sloped, vec3(1.0), smoothstep(0.975, 0.999, abs(rise)));
  if (slopeLimit > 0.0) {
    vec3 walkable = mix(vec3(0.75, 0.62, 0.08), vec3(0.16, 0.55, 0.22), smoothstep(slopeLimit, 1.0, rise));
    vec3 blocked = mix(vec3(0.4), vec3(0.75, 0.12, 0.1), step(0.05, rise));
    diffuseColor.rgb = rise >= slopeLimit - 1e-4 ? walkable : blocked;
  }
  float blur = smoothstep(0.05, 0.4, length(fwidth(place)));
  float checker = mix(mod(floor(place.x + 1e-3) + floor(place.y + 1e-3), 2.0), 0.5, blur);
  diffuseColor.rgb *= 1.0 - 0.06 * checker - 0.2 * gridLines(place, 1.0) - 0.2 * gridLines(place, 5.0);`;

/** A metre grid that needs no texture coordinates or normals, since a level has neither. */
function gridMaterial(colour: ColorRepresentation): MeshLambertMaterial {
  const material = new MeshLambertMaterial({ color: colour, flatShading: true, side: DoubleSide });
  material.onBeforeCompile = (shader) => {
    shader.uniforms.slopeLimit = slopeLimit;
    shader.vertexShader = varyings + shader.vertexShader.replace('#include <project_vertex>', vertexEnd);
    shader.fragmentShader =
      varyings + fragmentStart + shader.fragmentShader.replace('#include <color_fragment>', fragmentColour);
  };
  return material;
}

// Windings are mixed, so the usual cures for shadow acne, which use normals, do not work.
const shadowCaster = new MeshDepthMaterial({
  polygonOffset: true,
  polygonOffsetFactor: 3,
  polygonOffsetUnits: 8,
});

export type Surface = Mesh<BufferGeometry, MeshLambertMaterial>;

export function makeSurface(geometry: BufferGeometry, colour: ColorRepresentation): Surface {
  const mesh = new Mesh(geometry, gridMaterial(colour));
  mesh.customDepthMaterial = shadowCaster;
  mesh.castShadow = mesh.receiveShadow = true;
  return mesh;
}
