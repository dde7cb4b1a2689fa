// Forms of the registry for the main entry.

/**
 * The markers that give high confidence by being `1`, as `[variable, id, name, score]`.
 * @param {any[]} agents
 */
export const flagMarkers = (agents) =>
  agents.flatMap(({ id, name, env = [] }) => {
    const isFlag = (/** @type {any} */ it) =>
      it.role === "marker" && it.value === "1" && !it.with && it.score >= 0.85;
    const flag = env.find(isFlag);
    return flag ? [[flag.name, id, name, flag.score]] : [];
  });

/** The paths that count without `includeHints`. @param {any[]} agents */
export const markerFiles = (agents) =>
  agents
    .flatMap(({ files = [] }) => files)
    .flatMap((file) => (file.role === "hint" ? [] : [file.path ?? file]));

/**
 * What `src/js/default-agents.mjs` reads: each distinct value once, the whole last. An array lists its items'
 * positions after a -1. An object lists them after the position of the array of its keys.
 * @param {unknown} data
 */
export function packJson(data) {
  /** @type {Map<string, number>} */
  const positions = new Map();
  /** @type {(value: unknown) => number} */
  function pack(value) {
    let entry = value;
    if (Array.isArray(value)) entry = [-1, ...value.map(pack)];
    else if (value instanceof Object) entry = [pack(Object.keys(value)), ...Object.values(value).map(pack)];
    const json = JSON.stringify(entry);
    if (!positions.has(json)) positions.set(json, positions.size);
    return Number(positions.get(json));
  }
  pack(data);
  return `[${[...positions.keys()]}]`;
}
