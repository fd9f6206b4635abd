import {
  CircleGeometry, Color, ConeGeometry, Float32BufferAttribute, Group, IcosahedronGeometry, Matrix4,
  MeshBasicMaterial, MeshPhongMaterial, Quaternion, TorusGeometry, type Vector3,
} from 'three';
import { turn, up, vec } from '../math';
import type { Frame, Player, Projectile } from '../messages';
import { Batch } from './batch';
import { weaponColour } from './colours';
import type { Terrain } from './terrain';

const sparkSeconds = 0.35;
const sparkColours = new Map([
  ['projectile_hit', new Color('#ffffff')],
  ['projectile_bounce', new Color('#d8c8b0')],
  ['shot', new Color('#ffffff')],
  ['swing', new Color('#fff2b0')],
  ['land', new Color('#e8e2d6')],
]);
const blastColour = new Color('#ff9a3c');
const tracerColour = new Color('#fff2b0');
const black = new Color('#000000');
const lockColour = new Color('#ff4d4d');

/** A disc that is opaque in the middle and clear at the rim. */
function softDisc(): CircleGeometry {
  const disc = new CircleGeometry(1, 16).rotateX(-Math.PI / 2);
  const count = disc.getAttribute('position').count;
  const colours = Array.from({ length: count }, (_, i) => [1, 1, 1, i === 0 ? 1 : 0]).flat();
  return disc.setAttribute('color', new Float32BufferAttribute(colours, 4));
}

function placed(position: Vector3, rotation: Quaternion, width: number, height = width): Matrix4 {
  return new Matrix4().compose(position, rotation, vec(width, height, width));
}

function pointing(direction: Vector3): Quaternion {
  return new Quaternion().setFromUnitVectors(up, direction);
}

/** Projectiles, tracers, blasts, sparks, the lock-on ring, and the shade under each player. */
export class Effects extends Group {
  private readonly shots = new Batch(
    new IcosahedronGeometry(1, 1), new MeshPhongMaterial({ flatShading: true }), true);
  private readonly trails = new Batch(
    new ConeGeometry(1, 1, 8, 1, true).translate(0, 0.5, 0),
    new MeshBasicMaterial({ transparent: true, opacity: 0.35, depthWrite: false }));
  private readonly sparks = new Batch(new IcosahedronGeometry(1), new MeshBasicMaterial());
  private readonly rings = new Batch(
    new TorusGeometry(1, 0.05, 6, 32).rotateX(Math.PI / 2), new MeshBasicMaterial());
  private readonly shades = new Batch(softDisc(), new MeshBasicMaterial({
    transparent: true, opacity: 0.5, vertexColors: true, depthWrite: false,
  }));
  private readonly blasts = new Batch(
    new IcosahedronGeometry(1, 2), new MeshBasicMaterial({ transparent: true, opacity: 0.3, depthWrite: false }));
  private readonly batches = [this.shots, this.trails, this.sparks, this.rings, this.shades, this.blasts];
  /** Each draws itself at a share of its short life. */
  private flashes: { draw: (t: number) => void; age: number }[] = [];

  constructor(private readonly terrain: Terrain) {
    super();
    this.add(...this.batches);
  }

  notice({ events, players }: Frame): void {
    const flash = (draw: (t: number) => void) => this.flashes.push({ draw, age: 0 });
    for (const { type, player, amount, position } of events) {
      const place = vec(...position);
      const colour = sparkColours.get(type);
      const shooter = type === 'shot' ? players.find(({ id }) => id === player) : undefined;
      if (colour) flash((t) => { this.drawBurst(place, colour, t); });
      if (shooter) flash((t) => { this.drawTracer(shooter, place, t); });
      if (type === 'explosion') flash((t) => { this.blasts.put(placed(place, turn(), amount * Math.sqrt(t)), blastColour); });
    }
  }

  show(frame: Frame, lockedOn: Player | undefined, seconds: number): void {
    for (const batch of this.batches) batch.reset();
    for (const projectile of frame.projectiles) this.drawShot(projectile);
    for (const player of frame.players) this.drawShade(player);
    for (const flash of this.flashes) flash.age += seconds;
    this.flashes = this.flashes.filter(({ age }) => age < sparkSeconds);
    for (const { draw, age } of this.flashes) draw(age / sparkSeconds);
    if (lockedOn) {
      this.rings.put(placed(vec(0, 0.06, 0).add(vec(...lockedOn.position)), turn(), 0.55), lockColour);
    }
  }

  private drawShot({ position, velocity, radius, weapon }: Projectile): void {
    const backward = vec(...velocity).negate();
    const length = 0.05 * backward.length();
    const rotation = pointing(backward.normalize()).normalize();
    this.shots.put(placed(vec(...position), rotation, radius), weaponColour(weapon));
    this.trails.put(placed(vec(...position), rotation, 0.9 * radius, length), weaponColour(weapon));
  }

  /** The sun's shadow vanishes under a roof; this one shows where a jump will land anywhere. */
  private drawShade(player: Player): void {
    const hit = this.terrain.cast(vec(0, 0.3, 0).add(vec(...player.position)), vec(0, -1, 0), 8, true);
    if (!hit) return;
    const centre = hit.point.addScaledVector(hit.normal, 0.012);
    this.shades.put(placed(centre, pointing(hit.normal), 0.45 / (1 + 0.1 * hit.distance)), black);
  }

  private drawTracer(shooter: Player, end: Vector3, t: number): void {
    const back = vec(0, 0.75 * shooter.height, 0).add(vec(...shooter.position)).sub(end);
    this.trails.put(placed(end, pointing(back.clone().normalize()), 0.05 * (1 - t), back.length()), tracerColour);
  }

  private drawBurst(centre: Vector3, colour: Color, t: number): void {
    for (let i = 0; i < 9; i++) {
      const rotation = turn(10 + 7 * i, 137.5 * i);
      const position = vec(0, 0, -0.6 * Math.sqrt(t)).applyQuaternion(rotation).add(centre);
      this.sparks.put(placed(position, rotation, 0.045 * (1 - t)), colour);
    }
  }
}
