import { clamp } from '../math';
import type { Mark, Survey } from '../messages';
import { tickNamed } from '../time';
import { byId, part, setText } from './dom';

/** Each kind of event has a row of the strip and a colour. */
const lanes = new Map<string, [row: number, colour: string]>([
  ['join', [0, '#5ad17f']], ['leave', [0, '#98a2b3']], ['respawn', [0, '#5ad17f']],
  ['death', [0, '#ff5d5d']], ['hit', [1, '#ffa14a']], ['punch', [1, '#ffe066']],
  ['projectile_spawn', [1, '#8fe6ff']], ['jump', [2, '#b69cff']],
  ['trigger_enter', [2, '#ffcc00']], ['trigger_leave', [2, '#ffcc00']],
]);
const speeds = [0.1, 0.25, 0.5, 1, 2, 4, 8];

function clock(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${(Math.floor(100 * (seconds % 60)) / 100).toFixed(2).padStart(5, '0')}`;
}

function verdictOf(survey: Survey): string {
  if (survey.divergence) return survey.divergence.description;
  if (survey.problem) return survey.problem;
  if (!survey.finished) return `Checking: tick ${survey.checkedTick}`;
  return survey.truncated ? 'Replays exactly, but was cut short' : 'Replays exactly';
}

/** A replay's playhead, and the controls that move it. */
export class Timeline {
  /** May be between two ticks while playing. */
  tick = 0;
  playing = false;
  tickRate = 60;
  onDivergence: (player: number) => void = () => undefined;
  private survey: Survey | undefined;
  private readonly slider = byId('seek', HTMLInputElement);
  private readonly speed = byId('speed', HTMLSelectElement);
  private readonly strip = byId('strip', HTMLCanvasElement);
  private readonly tickField = byId('tick', HTMLInputElement);

  constructor() {
    this.speed.append(...speeds.map((speed) => new Option(`${speed}×`, String(speed), false, speed === 1)));
    this.slider.oninput = () => this.seek(this.slider.valueAsNumber);
    this.tickField.onchange = () => this.pauseAt(tickNamed(this.tickField.value, this.tickRate) ?? this.tick);
    this.strip.onmousemove = ({ offsetX }) => {
      const mark = this.markAt(offsetX);
      this.strip.title = mark ? `${mark.type}, tick ${mark.tick}` : '';
    };
    this.strip.onclick = ({ offsetX }) => this.pauseAt(this.markAt(offsetX)?.tick ?? this.tickAt(offsetX));
    part('toggle').onclick = () => this.toggle();
    part('back').onclick = () => this.step(-1);
    part('forth').onclick = () => this.step(1);
    part('diverge').onclick = () => this.goToDivergence();
    addEventListener('resize', () => this.drawStrip());
  }

  learn(survey: Survey): void {
    this.survey = survey;
    this.slider.min = String(survey.firstTick);
    this.slider.max = String(survey.lastTick);
    this.seek(this.tick);
    setText(part('verdict'), verdictOf(survey));
    part('verdict').classList.toggle('bad', survey.divergence !== null || survey.problem !== '');
    part('diverge').hidden = survey.divergence === null;
    this.drawStrip();
  }

  advance(seconds: number): void {
    if (!this.survey) return;
    if (this.playing) this.seek(this.tick + seconds * this.tickRate * Number(this.speed.value));
    if (this.tick >= this.survey.lastTick) this.playing = false;
    this.slider.valueAsNumber = this.tick;
    if (document.activeElement !== this.tickField) this.tickField.value = String(Math.floor(this.tick));
    setText(part('toggle'), this.playing ? 'Pause' : 'Play');
    setText(part('clock'), `${clock(this.tick / this.tickRate)} / ${clock(this.survey.lastTick / this.tickRate)}`);
  }

  handleKey(code: string): void {
    const faster = (steps: number) =>
      (this.speed.selectedIndex = clamp(this.speed.selectedIndex + steps, 0, speeds.length - 1));
    if (code === 'Space' || code === 'Pad0') this.toggle();
    else if (code === 'Comma') this.step(-1);
    else if (code === 'Period') this.step(1);
    else if (code === 'KeyJ') this.seek(this.tick - 5 * this.tickRate);
    else if (code === 'KeyL') this.seek(this.tick + 5 * this.tickRate);
    else if (code === 'BracketLeft') faster(-1);
    else if (code === 'BracketRight') faster(1);
  }

  pauseAt(tick: number): void {
    this.playing = false;
    this.seek(Math.floor(tick));
  }

  goToDivergence(): void {
    if (!this.survey?.divergence) return;
    this.pauseAt(this.survey.divergence.tick);
    this.onDivergence(this.survey.divergence.player);
  }

  private seek(tick: number): void {
    this.tick = this.survey ? clamp(tick, this.survey.firstTick, this.survey.lastTick) : tick;
  }

  private step(ticks: number): void {
    this.pauseAt(Math.floor(this.tick) + ticks);
  }

  private toggle(): void {
    if (this.playing) {
      this.pauseAt(this.tick);
      return;
    }
    if (this.survey && this.tick >= this.survey.lastTick) this.seek(this.survey.firstTick);
    this.playing = true;
  }

  private xOf(tick: number): number {
    const { firstTick = 0, lastTick = 0 } = this.survey ?? {};
    return ((tick - firstTick) / Math.max(1, lastTick - firstTick)) * (this.strip.clientWidth - 2);
  }

  private tickAt(x: number): number {
    const { firstTick = 0, lastTick = 0 } = this.survey ?? {};
    return firstTick + (x / this.strip.clientWidth) * (lastTick - firstTick);
  }

  private markAt(x: number): Mark | undefined {
    const gap = (mark: Mark) => Math.abs(this.xOf(mark.tick) + 1 - x);
    return this.survey?.marks.filter((mark) => lanes.has(mark.type) && gap(mark) < 4).sort((a, b) => gap(a) - gap(b))[0];
  }

  private drawStrip(): void {
    const pen = this.strip.getContext('2d');
    if (!pen || !this.survey) return;
    this.strip.width = this.strip.clientWidth;
    const { width, height } = this.strip;
    if (this.survey.divergence) {
      pen.fillStyle = '#ff5d5d40';
      pen.fillRect(this.xOf(this.survey.divergence.tick), 0, width, height);
    }
    for (const { tick, type } of this.survey.marks) {
      const lane = lanes.get(type);
      if (!lane) continue;
      pen.fillStyle = lane[1];
      pen.fillRect(Math.round(this.xOf(tick)), (lane[0] * height) / 3, 2, height / 3 - 1);
    }
  }
}
