// Where frames come from. The page asks for each one, so it draws at its own rate and the relay
// never runs ahead of it.

import type { CameraRig } from './camera';
import type { Controls } from './controls';
import type { Link } from './link';
import type { Survey } from './messages';
import type { Timeline } from './ui/timeline';

/** More frames than this on their way mean that the relay is busy. */
const maxAwaited = 3;
const surveyIntervalSeconds = 0.4;

/** A session on a server, or a local world. */
export class Live {
  private pressed = 0;

  constructor(private readonly link: Link) {}

  request(controls: Controls, rig: CameraRig, now: number): void {
    this.pressed |= controls.pressed;
    if (this.link.awaited >= maxAwaited) return;
    // The camera rests a little above the horizon, where a level throw looks right.
    const pitch = Math.min(90, rig.pitch + 12);
    const { move, held } = controls;
    this.link.send({ type: 'input', seconds: now, ...move, yaw: rig.yaw, pitch, held, pressed: this.pressed });
    this.pressed = 0;
  }
}

export class Replay {
  private shown = { tick: NaN, player: NaN };
  private surveyed = { player: NaN, at: 0 };
  private survey: Survey | undefined;

  /** With `findDivergence`, the playhead goes to the first divergence as soon as one is found. */
  constructor(private readonly link: Link, readonly timeline: Timeline, private findDivergence: boolean) {}

  learn(survey: Survey): void {
    this.survey = survey;
    this.timeline.learn(survey);
    // What the relay has found since may change this tick's picture, as by adding ghosts.
    this.shown.tick = NaN;
    if (survey.divergence && this.findDivergence) {
      this.findDivergence = false;
      this.timeline.goToDivergence();
    }
  }

  request(player: number, now: number, seconds: number): void {
    const due = this.survey?.finished === false && now > this.surveyed.at + surveyIntervalSeconds;
    if (due || player !== this.surveyed.player) {
      this.surveyed = { player, at: now };
      this.link.send({ type: 'survey', player });
    }
    this.timeline.advance(seconds);
    const { tick } = this.timeline;
    if (!this.survey || this.link.awaited > 0) return;
    if (tick === this.shown.tick && player === this.shown.player) return;
    this.shown = { tick, player };
    this.link.send({ type: 'seek', tick, player });
  }
}
