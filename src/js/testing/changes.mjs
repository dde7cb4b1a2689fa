// Changes to variables and streams that can overlap, and can be undone in any order.

/** @typedef {{ target: object, key: PropertyKey, restore: () => void }} Change */

/** @type {(env: NodeJS.ProcessEnv, name: string, value: string | null) => Change} `null` removes it. */
export function changeVariable(env, name, value) {
  /** @param {string | null} text */
  const set = (text) => (text === null ? delete env[name] : Reflect.set(env, name, text));
  const before = env[name] ?? null;
  set(value);
  return { target: env, key: name, restore: () => set(before) };
}

/** @type {(target: object, values: Record<PropertyKey, unknown>) => Change[]} */
export function changeProperties(target, values) {
  return Reflect.ownKeys(values).map((key) => {
    const before = Object.getOwnPropertyDescriptor(target, key);
    const value = values[key];
    Object.defineProperty(target, key, { value, writable: true, configurable: true, enumerable: true });
    const restore = () =>
      before ? Object.defineProperty(target, key, before) : Reflect.deleteProperty(target, key);
    return { target, key, restore };
  });
}

/**
 * A key that has been changed again since keeps its value. The later change restores it, when that is undone.
 * @param {Change[]} changes
 * @param {Change[]} laterChanges Those that are still in force, oldest first.
 */
export function undoChanges(changes, laterChanges) {
  for (const { target, key, restore } of [...changes].reverse()) {
    const later = laterChanges.find((change) => change.target === target && change.key === key);
    if (later) later.restore = restore;
    else restore();
  }
}
