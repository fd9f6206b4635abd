import { CameraRig, maxZoom, minZoom } from './camera';
import { type Controls, Devices } from './controls';
import { Link, type Listener } from './link';
import { clamp, vec } from './math';
import type { Frame, Hello, Level, Navmesh, Survey } from './messages';
import type { Layer } from './scene/layers';
import { Picture } from './scene/picture';
import { Stage } from './scene/stage';
import { Live, Replay } from './sources';
import { tickNamed } from './time';
import { byId, part, setText } from './ui/dom';
import { Hud } from './ui/hud';
import { Labels } from './ui/labels';
import { Timeline } from './ui/timeline';

type Mode = 'play' | 'watch' | 'replay';

/** A jump in game time longer than this is a cut: nothing eases across it. */
const longestStepSeconds = 0.5;

/** Joins the relay, the devices, the picture and the panels. */
export class App implements Listener {
  latest: Frame | undefined;
  picture: Picture | undefined;
  readonly rig: CameraRig;
  private readonly stage: Stage;
  private readonly devices: Devices;
  private readonly layers: Set<Layer>;
  private readonly hud: Hud;
  private readonly labels = new Labels();
  private readonly link = new Link(this);
  private source: Live | Replay | undefined;
  private mode: Mode = 'play';
  private online = false;
  private failed = false;
  /** The player to follow: 0 is the free camera, and undefined whoever comes first. */
  private chosen: number | undefined;
  private facedPlayer = false;
  private askedForNavmesh = false;
  private drawnAt = -Infinity;

  /** The address's query sets the opening view; docs/viewer.md lists its keys. */
  constructor(private readonly query: URLSearchParams) {
    const canvas = byId('view', HTMLCanvasElement);
    this.stage = new Stage(canvas);
    this.rig = new CameraRig(this.stage.camera);
    this.rig.yaw = this.number('yaw') ?? 0;
    this.rig.pitch = this.number('pitch') ?? this.rig.pitch;
    this.rig.zoom = clamp(this.number('zoom') ?? this.rig.zoom, minZoom, maxZoom);
    this.chosen = this.number('player');
    this.layers = new Set((query.get('layers') ?? 'names').split(',') as Layer[]);
    this.hud = new Hud(this.layers);
    this.hud.onChoose = (player) => (this.chosen = player);
    this.devices = new Devices(canvas);
    this.devices.onKey = (code) => this.handleKey(code);
    part('play').onclick = () => this.join('play');
    part('watch').onclick = () => this.join('watch');
  }

  hello({ source, title, spectate }: Hello): void {
    setText(part('title'), title);
    document.title = `${title} · Footfall`;
    document.body.dataset.source = source;
    this.online = source === 'server';
    if (source !== 'recording') {
      this.join(spectate ? 'watch' : 'play');
      return;
    }
    const timeline = new Timeline();
    const tick = this.openingTick(timeline.tickRate);
    timeline.tick = tick ?? 0;
    timeline.playing = tick === undefined;
    timeline.onDivergence = (player) => (this.chosen = player || this.chosen);
    this.source = new Replay(this.link, timeline, tick === undefined);
    this.setMode('replay');
  }

  level(level: Level, mesh: ArrayBuffer): void {
    if (this.source instanceof Replay) {
      this.source.timeline.tickRate = level.tickRate;
      // A time means a tick only once the rate is known.
      if (!this.picture) this.source.timeline.tick = this.openingTick(level.tickRate) ?? this.source.timeline.tick;
    }
    const old = this.picture;
    old?.discard();
    // That frame has the old level's platforms and props.
    this.latest = undefined;
    this.picture = new Picture(level, mesh);
    this.askedForNavmesh = false;
    this.stage.scene.add(this.picture);
    this.stage.fit(this.picture.terrain.bounds.getSize(vec()).length());
    if (!old) this.rig.survey(this.picture.terrain.bounds);
  }

  frame(frame: Frame): void {
    this.latest = frame;
    this.picture?.effects.notice(frame);
    this.hud.report(frame);
    if (this.failed) return;
    if (frame.phase === 'connecting') this.hud.announce('Connecting…');
    else if (frame.phase === 'loading') this.hud.announce(`Loading the level: ${Math.floor(100 * frame.progress)} %`);
    else this.hud.announce('');
  }

  survey(survey: Survey): void {
    if (this.source instanceof Replay) this.source.learn(survey);
  }

  navmesh(navmesh: Navmesh): void {
    this.picture?.debug.takeNavmesh(navmesh);
  }

  failure(message: string): void {
    // The first message has the cause.
    if (!this.failed) this.hud.announce(message, true);
    this.failed = true;
    document.exitPointerLock();
  }

  problem(message: string): void {
    part('problem').hidden = message === '';
    setText(part('problem'), message);
  }

  /** Opens the page again, with the same moment in view. */
  refresh(): void {
    const tick = this.source instanceof Replay ? Math.floor(this.source.timeline.tick) : undefined;
    const { yaw, pitch, zoom } = this.rig;
    const query = new URLSearchParams(this.query);
    for (const [key, value] of Object.entries({ tick, player: this.chosen, yaw, pitch, zoom })) {
      if (value !== undefined) query.set(key, String(value));
    }
    query.set('layers', [...this.layers].join());
    location.replace(`?${query.toString()}`);
  }

  /** Reads the devices, asks for the next frame, and moves the camera and the panels. */
  update(now: number, seconds: number): void {
    const controls = this.devices.poll(seconds);
    this.rig.steer(controls);
    if (this.source instanceof Replay) this.source.request(this.focus()?.id ?? 0, now, seconds);
    else if (!this.failed) this.source?.request(controls, this.rig, now);
    document.body.classList.toggle('captured', this.devices.captured);
    if (!this.picture || !this.latest) return;
    if (this.layers.has('navmesh') && !this.askedForNavmesh) {
      this.askedForNavmesh = true;
      this.link.send({ type: 'navmesh' });
    }
    this.picture.terrain.show(this.latest);
    this.moveCamera(this.latest, this.picture, controls, seconds);
    this.hud.show(this.latest, this.picture.level, this.focus(), this.online);
  }

  draw(now: number): void {
    const { picture, latest } = this;
    if (!picture || !latest) return;
    const gameTime = this.source instanceof Replay ? this.source.timeline.tick / picture.level.tickRate : now;
    const step = gameTime - this.drawnAt;
    this.drawnAt = gameTime;
    const focus = { player: this.focus(), hidden: this.rig.insidePlayer };
    picture.show(latest, focus, this.layers, step >= 0 && step < longestStepSeconds ? step : Infinity);
    this.stage.render();
    const named = this.layers.has('names') ? latest.players.filter((player) => player !== focus.player) : [];
    this.labels.show(named, picture.level.tuning['combat.health'], this.stage.camera, picture.terrain);
  }

  private openingTick(tickRate: number): number | undefined {
    return tickNamed(this.query.get('tick') ?? '', tickRate);
  }

  private number(key: string): number | undefined {
    const value = Number.parseFloat(this.query.get(key) ?? '');
    return Number.isFinite(value) ? value : undefined;
  }

  private focus() {
    const { players = [], own = 0 } = this.latest ?? {};
    const wanted = this.mode === 'play' ? own : this.chosen;
    const found = players.find(({ id }) => id === wanted);
    return found ?? (this.mode === 'play' || wanted === 0 ? undefined : players[0]);
  }

  private moveCamera(frame: Frame, picture: Picture, controls: Controls, seconds: number): void {
    const player = this.focus();
    if (!player) {
      this.rig.fly(controls, seconds);
      return;
    }
    if (!this.facedPlayer) this.rig.yaw = this.number('yaw') ?? player.yaw;
    this.facedPlayer = true;
    // Someone who only watches keeps control of the camera.
    const target = this.mode === 'play' ? frame.players.find(({ id }) => id === player.target) : undefined;
    this.rig.follow(player, target, picture.terrain, seconds);
  }

  private join(mode: 'play' | 'watch'): void {
    if (this.failed || (this.source && mode === this.mode)) return;
    this.setMode(mode);
    this.facedPlayer = false;
    this.source = new Live(this.link);
    this.link.send({ type: 'join', spectate: mode === 'watch' });
  }

  private setMode(mode: Mode): void {
    this.mode = document.body.dataset.mode = mode;
    this.devices.capturesMouse = mode === 'play';
    byId('details', HTMLDetailsElement).open = mode !== 'play';
  }

  private handleKey(code: string): void {
    if (code === 'KeyH') document.body.classList.toggle('bare');
    if (this.source instanceof Replay) this.source.timeline.handleKey(code);
    if (this.mode === 'play') return;
    const players = this.latest?.players ?? [];
    const index = players.findIndex((player) => player === this.focus());
    if (code === 'KeyN' || code === 'Pad15') this.chosen = players[(index + 1) % players.length]?.id;
    if (code === 'KeyB' || code === 'Pad14') this.chosen = players.at(Math.max(0, index) - 1)?.id;
    if (code === 'KeyG' || code === 'Pad3') this.chosen = this.chosen === 0 ? undefined : 0;
  }
}
