// Lends JavaScript values to the WebAssembly module by number. `src/binding/wasm/value.rs` is the other side.

const KINDS = ["undefined", "null", "boolean", "number", "string", "array", "object", "function"];

/** In the order of the core's `Keys`. @type {((object: any) => string[])[]} */
const KEYS = [
  Object.keys,
  Object.getOwnPropertyNames,
  (object) => {
    const names = [];
    for (const name in object) names.push(name);
    return names;
  },
];

/**
 * @param {(start: number, length: number) => string} decode Reads the module's memory.
 * @param {(text: string) => number} announce Holds bytes for the module to collect, and returns their number.
 */
export function valueTable(decode, announce) {
  /** @type {any[]} */
  const table = [undefined];
  /** @type {object | undefined} */
  let failure;
  /** @type {(value: unknown) => number} */
  const keep = (value) => (value === undefined ? 0 : table.push(value) - 1);
  /**
   * An exception must not unwind through the module, so it becomes the complement of its number.
   * @type {(make: (a: number, b: number, c: number) => unknown) => (a: number, b: number, c: number) => number}
   */
  const lend = (make) => (a, b, c) => {
    try {
      return keep(make(a, b, c));
    } catch (error) {
      return ~keep(error);
    }
  };
  /** @type {Record<string, (a: number, b: number, c: number) => unknown>} */
  const values = {
    kind: (at) =>
      KINDS.indexOf(table[at] === null ? "null" : Array.isArray(table[at]) ? "array" : typeof table[at]),
    number: (at) => +table[at],
    encode: (at) => announce(table[at]),
    is: (a, b) => table[a] === table[b],
    decode: lend(decode),
    fromNumber: keep,
    fromFlag: (flag) => keep(flag !== 0),
    global: () => keep(globalThis),
    toText: lend((at) => `${table[at]}`),
    property: lend((object, key) => table[object][table[key]]),
    prototype: lend((object) => Object.getPrototypeOf(table[object])),
    keys: lend((object, which) => KEYS[which](table[object])),
    call: lend((callee, first, second) => table[callee].call(undefined, table[first], table[second])),
    fail(code, message, cause) {
      failure = { code: table[code], message: table[message], cause: table[cause] };
    },
  };

  /** @type {(operation: (...handles: number[]) => number, args: unknown[]) => { reply: unknown, failure?: object }} */
  function call(operation, args) {
    failure = undefined;
    const reply = table[operation(...args.map(keep))];
    table.length = 1;
    return { reply, failure };
  }
  return { values, call };
}
