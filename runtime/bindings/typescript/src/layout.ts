// Where the fields of kinecue.h's structs lie in WebAssembly, in bytes. Later releases only add to their ends.

export const valueLayout = {count: 0, numbers: 8, size: 40} as const;
export const parameterLayout = {name: 0, value: 8, size: 48} as const;
export const roleLayout = {name: 0, target: 4, size: 12} as const;
export const numberLayout = {name: 0, value: 8, size: 16} as const;
export const variableLayout = {name: 0, value: 8, isBoolean: 16, size: 24} as const;
export const bufferLayout = {name: 0, bytes: 4, byteCount: 8, size: 12} as const;

export const diagnosticLayout = {
  code: 4,
  message: 8,
  hint: 12,
  file: 16,
  line: 20,
  column: 24,
  length: 28,
  isError: 32,
  size: 36,
} as const;
export const cellLayout = {text: 4, value: 8, size: 56} as const;
export const rowLayout = {id: 0, name: 4, filePath: 8, group: 12, resType: 16, repeatCount: 20, library: 24} as const;
export const poseLayout = {position: 0, size: 60} as const;
export const changeLayout = {object: 0, number: 8, instance: 16, type: 24, pose: 28, size: 88} as const;
export const backendLayout = {
  changeSize: 4,
  context: 8,
  create: 12,
  apply: 16,
  length: 20,
  resType: 24,
  size: 28,
} as const;
export const eventLayout = {
  time: 0,
  userValue: 8,
  nameHash: 16,
  name: 24,
  message: 28,
  numbers: 32,
  type: 40,
  reason: 44,
  target: 48,
  playback: 56,
  machine: 64,
  effect: 72,
  instance: 80,
  position: 88,
  size: 104,
} as const;
export const hostCallLayout = {machine: 8, target: 16, numbers: 24} as const;
export const countersLayout = {created: 8, stolen: 16, rejected: 24, live: 32, free: 36, peak: 40, size: 48} as const;

// In these, a list is an address with its count after it.
export const worldOptionsLayout = {backends: 4, seed: 16, skipPrewarm: 48, size: 56} as const;
export const playOptionsLayout = {
  parameters: 4,
  roles: 12,
  tags: 20,
  speed: 32,
  delay: 40,
  keep: 48,
  exactSpeed: 49,
  size: 56,
} as const;
export const moveOptionsLayout = {
  ease: 4,
  name: 8,
  tags: 12,
  speed: 24,
  delay: 32,
  keep: 40,
  exactSpeed: 41,
  unscaled: 42,
  size: 48,
} as const;
export const selectionLayout = {tween: 4, tag: 8, target: 12, everything: 20, size: 24} as const;
export const startOptionsLayout = {variables: 4, roles: 12, size: 20} as const;
export const spawnOptionsLayout = {
  parameters: 4,
  roles: 12,
  userValue: 24,
  scale: 32,
  parent: 72,
  position: 80,
  orientation: 92,
  size: 112,
} as const;

/** By their numbers in C. */
export const propertyTypes = ['none', 'float', 'int', 'vec2', 'vec3', 'vec4', 'quat', 'color', 'bool'] as const;
export const propertyWidths = [0, 1, 1, 2, 3, 4, 4, 4, 1] as const;
