// The simulation's enumerations, as the relay names them.

// generated: buttons, by tools/generate
export const Button = {
  run: 1,
  jump: 2,
  slide: 4,
  roll: 8,
  attack: 16,
  lock: 32,
  weapon1: 64,
  weapon2: 128,
  crouch: 256,
  grab: 512,
} as const;
// end of generated

// generated: states, by tools/generate
export type State =
  | 'idle'
  | 'rest'
  | 'walk'
  | 'run'
  | 'slide'
  | 'roll'
  | 'crouch'
  | 'land'
  | 'jump'
  | 'fall'
  | 'hit'
  | 'dead'
  | 'wall_grab'
  | 'wall_jump'
  | 'ledge_hang'
  | 'mantle'
  | 'ladder'
  | 'grab'
  | 'grabbed';
// end of generated

// generated: directions, by tools/generate
export type Direction =
  | 'none'
  | 'front'
  | 'back'
  | 'left'
  | 'right';
// end of generated

// generated: actions, by tools/generate
export type Action =
  | 'none'
  | 'equip'
  | 'unequip'
  | 'windup'
  | 'punch';
// end of generated

// generated: events, by tools/generate
export type EventType =
  | 'join'
  | 'leave'
  | 'jump'
  | 'land'
  | 'equip'
  | 'punch'
  | 'projectile_spawn'
  | 'projectile_bounce'
  | 'projectile_hit'
  | 'hit'
  | 'death'
  | 'respawn'
  | 'trigger_enter'
  | 'trigger_leave'
  | 'teleport'
  | 'shot'
  | 'swing'
  | 'explosion'
  | 'footfall';
// end of generated
