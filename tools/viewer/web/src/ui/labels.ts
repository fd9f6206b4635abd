import type { PerspectiveCamera } from 'three';
import type { Obstacles } from '../camera';
import { vec } from '../math';
import type { Player } from '../messages';
import { make, nameOf, part, setText } from './dom';

const maxLabels = 12;
const range = 18;

function makeLabel() {
  const [name, health] = [make('span'), make('i')];
  const element = make('div', name, make('b', health));
  part('labels').append(element);
  return { element, name, health };
}

/** The name and health over each of the nearest players in sight. */
export class Labels {
  private readonly labels = Array.from({ length: maxLabels }, makeLabel);

  show(players: Player[], fullHealth: number, camera: PerspectiveCamera, obstacles: Obstacles): void {
    const inSight = players
      .filter(({ state }) => state !== 'dead')
      .map((player) => {
        const above = vec(0, player.height + 0.12, 0).add(vec(...player.position));
        const distance = above.distanceTo(camera.position);
        return { player, above, distance, screen: above.clone().project(camera) };
      })
      .filter(({ distance, screen }) => distance < range && screen.z < 1 && Math.abs(screen.x) < 1)
      .filter(({ above }) => obstacles.clearance(camera.position, above) === 1)
      .sort((a, b) => a.distance - b.distance);

    this.labels.forEach(({ element, name, health }, index) => {
      const seen = inSight[index];
      element.hidden = !seen;
      if (!seen) return;
      setText(name, nameOf(seen.player));
      health.style.width = `${(100 * seen.player.health) / fullHealth}%`;
      element.style.left = `${50 + 50 * seen.screen.x}%`;
      element.style.top = `${50 - 50 * seen.screen.y}%`;
      element.style.opacity = String(Math.min(1, (range - seen.distance) / 5));
    });
  }
}
