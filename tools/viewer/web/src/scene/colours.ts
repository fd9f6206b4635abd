import { Color, SRGBColorSpace } from 'three';

/** Steps of the golden angle keep neighbouring ids far apart in hue. */
export function playerColour(id: number): Color {
  return new Color().setHSL((0.435 + id * 0.618034) % 1, 0.8, 0.57, SRGBColorSpace);
}

const ice = new Color('#8fe6ff');
const stone = new Color('#7d6a58');

export function weaponColour(weapon: number): Color {
  return weapon === 1 ? ice : stone;
}
