import { clamp, easing, smoothstep, turn, vec } from '../math';
import type { Player, Tuning } from '../messages';
import { flat, type Ground, laidOn, slopeUnder } from './ground';
import { blend, type Pose } from './pose';
import { clipFor } from './states';

const carrying: ReadonlySet<string> = new Set(['idle', 'walk', 'run']);

/** Weapon actions run beside locomotion, so they move only the right arm and the chest. */
function withAction(pose: Pose, player: Player, tuning: Tuning): Pose {
  const [left, right] = pose.hands;
  const over = (seconds: number) => (seconds > 0 ? clamp(player.actionSeconds / seconds, 0, 1) : 1);
  const twisted = (yaw: number) => ({
    chest: pose.chest.clone().multiply(turn(0, yaw)),
    head: pose.head.clone().multiply(turn(0, -yaw)),
  });
  switch (player.action) {
    case 'equip':
    case 'unequip': {
      const reach = Math.sin(Math.PI * over(tuning['combat.equip_time']));
      return { ...pose, hands: [left, right.clone().lerp(vec(-0.06, -0.36, 0.2), reach)] };
    }
    case 'windup': {
      const t = over(tuning[player.weapon === 2 ? 'weapon2.windup' : 'weapon1.windup']);
      const release = smoothstep(t, 0.55, 1);
      const hand = vec(0.16, 0.24, 0.2).lerp(vec(0.12, 0.02, -0.48), release);
      return { ...pose, ...twisted(-32 + 50 * release), hands: [vec(-0.06, -0.16, -0.36), hand] };
    }
    case 'punch': {
      const lead = player.hands[1].weight - player.hands[0].weight;
      return { ...pose, ...twisted(30 * lead), hands: [vec(0.06, -0.06, -0.24), vec(0, -0.1, -0.2)] };
    }
    case 'none':
      if (player.weapon === 0 || !carrying.has(player.state)) return pose;
      return { ...pose, hands: [left, right.clone().lerp(vec(0.1, -0.24, -0.28), 0.75)] };
  }
}

/** The pose that one snapshot of a player calls for. */
export function poseOf(player: Player, tuning: Tuning): Pose {
  return withAction(clipFor(player.state)(player, tuning), player, tuning);
}

/** One player's pose over time: it cross-fades whenever the state or the action changes. */
export class Animator {
  private clip = '';
  private state = 'idle';
  private shown: Pose | undefined;
  private readonly slope = flat();
  private fade: { from: Pose; elapsed: number; seconds: number } | undefined;

  /** `seconds` is the game time since the last call; Infinity after a cut. */
  advance(player: Player, tuning: Tuning, ground: Ground, seconds: number): Pose {
    const clip = [player.state, player.action, player.nearGround, player.target !== 0].join();
    if (clip !== this.clip && this.shown) {
      const slow = player.state === 'rest' || (this.state === 'rest' && player.state === 'idle');
      const respawned = this.state === 'dead' && player.state !== 'dead';
      const length = slow ? 0.5 : 0.12;
      this.fade = respawned ? undefined : { from: this.shown, elapsed: 0, seconds: length };
    }
    this.clip = clip;
    this.state = player.state;
    this.shown = poseOf(player, tuning);
    if (this.fade) {
      this.fade.elapsed += seconds;
      const t = smoothstep(this.fade.elapsed, 0, this.fade.seconds);
      this.shown = blend(this.fade.from, this.shown, t);
    }
    if (this.shown.lying === 0) {
      this.slope.copy(flat());
      return this.shown;
    }
    // Easing hides the steps of a staircase.
    this.slope.lerp(slopeUnder(player, tuning, ground), easing(20, seconds));
    return laidOn(this.slope, this.shown);
  }
}
