import { Color, SRGBColorSpace } from 'three';
import type { Player } from '../messages';

/** Red, blue, green and yellow. */
const teamHues = [0, 0.6, 0.33, 0.14];

/** A team has one hue. Steps of the golden angle keep neighbouring ids far apart in hue. */
export function playerColour({ id, team }: Pick<Player, 'id' | 'team'>): Color {
  const hue = (team ? teamHues[team - 1] : undefined) ?? (0.435 + (team ?? id) * 0.618034) % 1;
  return new Color().setHSL(hue, 0.8, 0.57, SRGBColorSpace);
}

const ice = new Color('#8fe6ff');
const stone = new Color('#7d6a58');

export function weaponColour(weapon: number): Color {
  return weapon === 1 ? ice : stone;
}
