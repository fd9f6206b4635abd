import { type BufferGeometry, Group, InstancedMesh, type Material, MeshLambertMaterial, MeshPhongMaterial } from 'three';
import type { Frame, Level, Player } from '../messages';
import { Effects } from './effects';
import { DebugLayers, type Layer } from './layers';
import { Mannequins } from './mannequins';
import { Terrain } from './terrain';

export interface Focus {
  player: Player | undefined;
  /** The camera is inside the player, who would only block the view. */
  hidden: boolean;
}

/** A level and everything in it. */
export class Picture extends Group {
  readonly terrain: Terrain;
  readonly effects: Effects;
  readonly debug: DebugLayers;
  private readonly players: Mannequins;
  private readonly ghosts: Mannequins;

  constructor(readonly level: Level, mesh: ArrayBuffer) {
    super();
    this.terrain = new Terrain(level, mesh);
    this.effects = new Effects(this.terrain);
    this.debug = new DebugLayers(level, this.terrain);
    this.players = new Mannequins(this.terrain, new MeshPhongMaterial({ shininess: 40, specular: '#333' }));
    this.ghosts = new Mannequins(this.terrain, new MeshLambertMaterial({
      transparent: true, opacity: 0.5, emissive: '#303848', polygonOffset: true, polygonOffsetFactor: 1,
    }));
    this.add(this.terrain, this.effects, this.debug, this.players, this.ghosts);
  }

  /** Leaves the stage, and frees the GPU's memory. */
  discard(): void {
    this.removeFromParent();
    this.traverse((object) => {
      const { geometry, material } = object as { geometry?: BufferGeometry; material?: Material | Material[] };
      geometry?.dispose();
      for (const each of [material ?? []].flat()) each.dispose();
      if (object instanceof InstancedMesh) object.dispose();
    });
  }

  /** `seconds` is the game time since the last call; Infinity after a cut. */
  show(frame: Frame, focus: Focus, layers: ReadonlySet<Layer>, seconds: number): void {
    const visible = frame.players.filter((player) => !focus.hidden || player !== focus.player);
    this.players.show(visible, this.level.tuning, seconds);
    this.ghosts.show(frame.ghosts ?? [], this.level.tuning, seconds);
    this.effects.show(frame, frame.players.find(({ id }) => id === focus.player?.target), seconds);
    this.debug.show(frame, layers);
  }
}
