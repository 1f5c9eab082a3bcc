// The Python kernel, as scripts/browser_kernel.py compiled it. The module describes its own
// entries, structs and constants, so nothing here knows the game.

/**
 * @typedef {[offset: number, type: string, length?: number]} Field
 * @typedef {object} Layout
 * @property {Record<string, { takes: string[], gives: string | null }>} entries
 * @property {Record<string, { size: number, fields: Record<string, Field> }>} structs
 * @property {Record<string, any>} constants
 * @typedef {Record<string, any>} Struct Fields are properties. A list of numbers reads as a copy.
 */

const PAGE = 65536;
/** The module's own constants lie at the bottom, and its stack grows down towards them. */
const STACK_TOP = 8 * PAGE;
/** Where an entry leaves its result, and after it the exception that it may raise. */
const RESULT = STACK_TOP;
const ALIGNMENT = 16;
/** @type {Record<string, any>} */
const ARRAYS = {
  int64: BigInt64Array,
  int32: Int32Array,
  int16: Int16Array,
  int8: Int8Array,
  uint8: Uint8Array,
  float32: Float32Array,
  float64: Float64Array,
};
/** An empty module with one type, a function of a vector. */
const NEEDS_VECTORS = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 123, 0];

export function canRunKernel() {
  return typeof WebAssembly === "object" && WebAssembly.validate(new Uint8Array(NEEDS_VECTORS));
}

/**
 * @param {string} name Of a file in static/device.
 * @param {(bytes: number) => void} [onprogress]
 */
export async function download(name, onprogress) {
  const reply = await fetch(new URL(`../../device/${name}`, import.meta.url)).catch((error) => {
    throw Object.assign(new Error(`${name} could not be reached`, { cause: error }), {
      code: "offline",
    });
  });
  if (!reply.ok || !reply.body) throw new Error(`${name} could not be loaded: ${reply.status}`);
  let arrived = 0;
  const counter = new TransformStream({
    transform(chunk, next) {
      arrived += chunk.length;
      onprogress?.(arrived);
      next.enqueue(chunk);
    },
  });
  return new Uint8Array(await new Response(reply.body.pipeThrough(counter)).arrayBuffer());
}

/** @param {string} name Of a file in static/device. */
export async function readJson(name) {
  return JSON.parse(new TextDecoder().decode(await download(name)));
}

/** @type {Promise<Engine> | undefined} */
let loading;

/** This thread's engine. After a failure, the next call tries again. */
export function loadEngine() {
  if (!loading) {
    loading = download("kernel.wasm").then(Engine.of);
    loading.catch(() => {
      loading = undefined;
    });
  }
  return loading;
}

/** @param {bigint | number} value */
function exactly(value) {
  if (typeof value === "number" || Number.isSafeInteger(Number(value))) return Number(value);
  throw new RangeError(`${value} does not fit in a number`);
}

export class Engine {
  /** @type {Record<string, (...args: (Struct | number | boolean)[]) => number>} */
  call = {};
  #memory;
  #structs;
  #free = RESULT + ALIGNMENT;
  /** @type {WeakMap<Struct, { type: string, address: number }>} */
  #places = new WeakMap();

  /** @param {BufferSource} bytes */
  static async of(bytes) {
    const module = await WebAssembly.compile(bytes);
    const memory = new WebAssembly.Memory({ initial: STACK_TOP / PAGE + 1 });
    const stack = new WebAssembly.Global({ value: "i32", mutable: true }, STACK_TOP);
    const env = { __linear_memory: memory, __stack_pointer: stack };
    const { exports } = await WebAssembly.instantiate(module, { env });
    const [layout] = WebAssembly.Module.customSections(module, "layout");
    return new Engine(JSON.parse(new TextDecoder().decode(layout)), memory, exports);
  }

  /**
   * @param {Layout} layout
   * @param {WebAssembly.Memory} memory
   * @param {Record<string, any>} functions
   */
  constructor(layout, memory, functions) {
    this.constants = layout.constants;
    this.#memory = memory;
    this.#structs = layout.structs;
    for (const [name, { takes, gives }] of Object.entries(layout.entries)) {
      this.call[name] = (...args) => {
        const passed = takes.map((type, index) => this.#argument(name, type, args[index]));
        // Numba's statuses: 0 with a result, -2 with none, and any other for an exception.
        const status = functions[name](RESULT, RESULT + 8, ...passed);
        if (status !== 0 && status !== -2) throw new Error(`${name} failed in the kernel`);
        return gives ? exactly(this.#array(gives === "bool" ? "uint8" : gives, RESULT, 1)[0]) : 0;
      };
    }
  }

  /**
   * A struct of zeros. It is never freed, so make few and use them again.
   * @param {string} type
   */
  make(type) {
    const address = this.#free;
    this.#free += Math.ceil(this.#structs[type].size / ALIGNMENT) * ALIGNMENT;
    const lacking = this.#free - this.#memory.buffer.byteLength;
    if (lacking > 0) this.#memory.grow(Math.ceil(lacking / PAGE));
    return this.#struct(type, address);
  }

  /**
   * The struct's own memory, until the next `make`.
   * @param {Struct} struct
   * @returns {Uint8Array}
   */
  bytes(struct) {
    const place = this.#places.get(struct);
    if (!place) throw new TypeError("this is not one of the engine's structs");
    return this.#array("uint8", place.address, this.#structs[place.type].size);
  }

  /** @param {string} entry @param {string} type @param {any} value */
  #argument(entry, type, value) {
    if (type === "int64") return BigInt(value);
    const place = this.#places.get(value);
    if (place?.type !== type) throw new TypeError(`${entry} was not given its ${type}`);
    return place.address;
  }

  /** @param {string} type @param {number} address @param {number} length */
  #array(type, address, length) {
    return new ARRAYS[type](this.#memory.buffer, address, length);
  }

  /** @param {string} type @param {number} address @returns {Struct} */
  #struct(type, address) {
    const struct = {};
    for (const [name, [offset, element, length]] of Object.entries(this.#structs[type].fields)) {
      const access =
        element in ARRAYS
          ? this.#numbers(element, address + offset, length)
          : this.#inner(element, address + offset, length);
      Object.defineProperty(struct, name, { ...access, enumerable: true });
    }
    this.#places.set(struct, { type, address });
    return Object.seal(struct);
  }

  /** @param {string} type @param {number} address @param {number | undefined} length */
  #numbers(type, address, length) {
    const stored = type === "int64" ? BigInt : Number;
    const array = () => this.#array(type, address, length ?? 1);
    return {
      get: () => (length ? Array.from(array(), exactly) : exactly(array()[0])),
      set: (/** @type {any} */ value) =>
        array()
          .fill(stored(0))
          .set(Array.from(length ? value : [value], (/** @type {number} */ n) => stored(n))),
    };
  }

  /** @param {string} type @param {number} address @param {number | undefined} length */
  #inner(type, address, length) {
    const nth = (index = 0) => this.#struct(type, address + index * this.#structs[type].size);
    /** @type {Struct | undefined} */
    let made;
    return { get: () => (made ??= length ? Array.from({ length }, (_, at) => nth(at)) : nth()) };
  }
}
