import { Button, type Command, type Frame, type Level, type Player } from '../messages';
import { playerColour } from '../scene/colours';
import { type Layer, layerLabels } from '../scene/layers';
import { byId, make, nameOf, part, setRows, setText } from './dom';

const weaponNames = ['Fists', 'Ice ball', 'Stone'];
const feedLength = 5;
const feedMilliseconds = 5000;

function fixed(value: number, digits = 2): string {
  return value.toFixed(digits).replace(/^-(?=[0.]*$)/, '');
}

function describePlayer(player: Player, level: Level): [string, string][] {
  const detail = player.direction === 'none' ? '' : ` ${player.direction}`;
  const variant = player.state === 'rest' ? ` ${player.variant}` : '';
  return [
    ['state', `${player.state}${detail}${variant}, ${fixed(player.stateSeconds)} s`],
    ['position', player.position.map((value, axis) => fixed(value + (level.origin[axis] ?? 0))).join(' ')],
    ['velocity', player.velocity.map((value) => fixed(value)).join(' ')],
    ['yaw', `${fixed(player.yaw, 1)}°`],
    ['grounded', player.grounded ? 'yes' : 'no'],
    ['action', player.action],
    ['target', player.target ? String(player.target) : 'none'],
    ['pelvis', fixed(player.pelvis)],
    ['feet', player.feet.map(({ planted, swing }) => (planted ? 'planted' : fixed(swing))).join(' ')],
    ['foot pitch', player.feet.map(({ pitch }) => `${fixed(pitch, 0)}°`).join(' ')],
    ['foot roll', player.feet.map(({ roll }) => `${fixed(roll, 0)}°`).join(' ')],
  ];
}

function describeCommand(command: Command): [string, string][] {
  const buttons = Object.entries(Button).filter(([, bit]) => command.buttons & bit);
  return [
    ['move', `${fixed(command.right)} ${fixed(command.forward)}`],
    ['look', `${fixed(command.yaw, 1)}° ${fixed(command.pitch, 1)}°`],
    ['buttons', buttons.map(([name]) => name).join(' ') || 'none'],
  ];
}

/** The panels around the picture. */
export class Hud {
  /** Called with 0 for the free camera. */
  onChoose: (player: number) => void = () => undefined;
  private readonly chooser = byId('chooser', HTMLSelectElement);
  private roster = '';

  constructor(layers: Set<Layer>) {
    for (const [layer, text] of Object.entries(layerLabels) as [Layer, string][]) {
      const box = Object.assign(make('input'), { type: 'checkbox', checked: layers.has(layer) });
      box.onchange = () => (box.checked ? layers.add(layer) : layers.delete(layer));
      part('layers').append(make('label', box, text));
    }
    this.chooser.onchange = () => this.onChoose(Number(this.chooser.value));
    part('retry').onclick = () => location.reload();
    // After a click the keys go back to the game, or Space would press the same control again.
    let byPointer = false;
    const release = ({ target }: Event) => byPointer && target instanceof HTMLElement && target.blur();
    addEventListener('pointerdown', () => (byPointer = true));
    addEventListener('keydown', () => (byPointer = false));
    addEventListener('change', release);
    for (const control of document.querySelectorAll('button, summary, #seek')) {
      control.addEventListener('click', release);
    }
  }

  /** Covers the picture with a message, or with none uncovers it. */
  announce(message: string, failed = false): void {
    part('notice').hidden = message === '';
    part('retry').hidden = !failed;
    setText(part('message'), message);
  }

  show(frame: Frame, level: Level, player: Player | undefined, online: boolean): void {
    const network: [string, string][] = [
      ['ping', `${fixed(1000 * frame.roundTrip, 0)} ms`],
      ['loss', `${fixed(100 * frame.loss, 0)} %`],
      ['corrections', frame.predicting ? String(frame.corrections) : 'not predicting'],
    ];
    setRows(part('figures'), [
      ['players', String(frame.players.length)], ['tick', String(frame.tick)], ...(online ? network : []),
    ]);
    setRows(part('state'), player ? describePlayer(player, level) : []);
    setRows(part('command'), player && frame.command ? describeCommand(frame.command) : []);
    this.showRoster(frame.players, player?.id ?? 0);
    part('vitals').hidden = !player;
    if (player) this.showVitals(player, player.classTuning?.['combat.health'] ?? level.tuning['combat.health']);
  }

  /** Reports who fell to whom. */
  report(frame: Frame): void {
    const named = (id: number) => {
      const who = frame.players.find((player) => player.id === id) ?? { id, name: '' };
      const name = make('b', nameOf(who));
      name.style.color = playerColour(who).offsetHSL(0, 0, 0.15).getStyle();
      return name;
    };
    const feed = part('feed');
    for (const { player, other } of frame.events.filter(({ type }) => type === 'death')) {
      const line = other ? make('p', named(other), ' defeated ', named(player)) : make('p', named(player), ' fell');
      feed.append(line);
      setTimeout(() => line.remove(), feedMilliseconds);
      if (feed.childElementCount > feedLength) feed.firstElementChild?.remove();
    }
  }

  private showVitals(player: Player, fullHealth: number): void {
    setText(part('name'), nameOf(player));
    setText(part('health'), String(Math.ceil(player.health)));
    setText(part('weapon'), weaponNames[player.weapon] ?? `Weapon ${player.weapon}`);
    part('bar').style.width = `${(100 * player.health) / fullHealth}%`;
    part('bar').style.background = playerColour(player).getStyle();
  }

  private showRoster(players: Player[], chosen: number): void {
    const roster = players.map((player) => `${player.id} ${player.name}`).join();
    if (roster !== this.roster) {
      this.roster = roster;
      const options = players.map((player) => new Option(`${player.id}: ${nameOf(player)}`, String(player.id)));
      this.chooser.replaceChildren(new Option('Free camera', '0'), ...options);
    }
    if (this.chooser.value !== String(chosen)) this.chooser.value = String(chosen);
  }
}
