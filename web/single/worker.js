// One worker: the host of sim/workbench/browser/main.cpp. Emscripten's own script comes before this one.

/**
 * @typedef {{call: Uint8Array, rank: number, ranks: number, learned: Record<string, string>}} Task
 * @typedef {{module: WebAssembly.Module} | {task: Task} | {gathered: Uint8Array}} ToWorker
 * @typedef {{told: string, learned?: Record<string, string>} | {message: Uint8Array} | {crash: string}} FromWorker
 */

const CACHE = '/home/web_user/.cache/lifesim';
const {Suspending, promising} = /** @type {any} */ (WebAssembly);
const {makeEngine, postMessage: send} = /** @type {any} */ (globalThis);

/** @type {any} */
let compiled;
/** @type {Promise<any>} */
let engine;
/** @type {Uint8Array} For the engine to take. */
let waiting;
/** @type {(size: number) => void} */
let resume;
let reply = '';

/** @param {number} start @param {number} size */
const bytesAt = (start, size) => new Uint8Array(compiled.memory.buffer, start >>> 0, size);

/** @param {number} start @param {number} size */
function exchange(start, size) {
  send({message: bytesAt(start, size).slice()});
  return new Promise((resolve) => (resume = resolve));
}

const host = {
  exchange: Suspending ? new Suspending(exchange) : exchange,
  take: (/** @type {number} */ start) => bytesAt(start, waiting.length).set(waiting),
  /** @param {number} start @param {number} size */
  tell(start, size) {
    const told = new TextDecoder().decode(bytesAt(start, size));
    if (told.startsWith('{"progress"')) send({told});
    else reply = told;
  },
};

/** @param {WebAssembly.Module} module */
const start = (module) =>
  makeEngine({
    /** @param {WebAssembly.Imports} imports @param {Function} ready */
    instantiateWasm(imports, ready) {
      const instance = new WebAssembly.Instance(module, {...imports, host});
      compiled = instance.exports;
      ready(instance, module);
    },
  });

/**
 * Every rank starts from the same cache, or some would learn while others did not.
 * @param {Task} task
 */
async function run({call, rank, ranks, learned}) {
  const {FS} = await engine;
  /** @returns {string[]} */
  const cached = () => FS.readdir(CACHE).filter((/** @type {string} */ name) => name.endsWith('.learned'));
  FS.mkdirTree(CACHE);
  for (const name of cached()) FS.unlink(`${CACHE}/${name}`);
  for (const [name, text] of Object.entries(learned)) FS.writeFile(`${CACHE}/${name}`, text);
  waiting = call;
  await (promising ? promising(compiled.answer) : compiled.answer)(call.length, rank, ranks, Boolean(promising));
  const now = cached().map((name) => [name, FS.readFile(`${CACHE}/${name}`, {encoding: 'utf8'})]);
  send({told: reply, learned: Object.fromEntries(now.filter(([name, text]) => learned[name] !== text))});
}

onmessage = (/** @type {MessageEvent<ToWorker>} */ {data}) => {
  if ('module' in data) engine = start(data.module);
  if ('task' in data) run(data.task).catch((error) => send({crash: String(error)}));
  if ('gathered' in data) resume((waiting = data.gathered).length);
};

export {};
