// Workers that run one call as ranks. They share no memory, so all that they tell each other passes through here.
import {fromBase64} from '../bytes.js';
import {Failure} from '../calls.js';

/** @typedef {Record<string, string>} Learned  The files of the engine's cache, by name. */

const TOO_OLD = 'This browser is too old to run lifesim. Open this file in a current Chrome, Edge, Firefox or Safari.';
const NO_MEMORY = 'There is not enough memory for this. Close other tabs, or open a smaller game, and try again.';
const MOST_CORES = 16;

/** Ranks must wait for each other, which an older browser's WebAssembly cannot. */
export const canWait = 'Suspending' in WebAssembly;
export const cores = () => (canWait ? Math.min(navigator.hardwareConcurrency || 1, MOST_CORES) : 1);

/** @param {string} id */
async function unpacked(id) {
  const packed = fromBase64(document.getElementById(id)?.textContent ?? '');
  const unzip = new /** @type {any} */ (window).DecompressionStream('gzip');
  return new Response(/** @type {any} */ (new Blob([packed]).stream()).pipeThrough(unzip)).arrayBuffer();
}

/** @param {unknown} error */
const failureOf = (error) =>
  new Failure(/memory|allocat|OOM/i.test(String(error)) ? NO_MEMORY : `lifesim has met a fault of its own: ${error}`);

const loading = (async () => ({
  module: await WebAssembly.compile(await unpacked('engine')),
  script: URL.createObjectURL(new Blob([await unpacked('worker')], {type: 'text/javascript'})),
}))().catch((error) => (error instanceof RangeError ? failureOf(error) : new Failure(TOO_OLD)));

/** @type {Worker[]} */
const idle = [];

/** Rejects with a Failure if the engine cannot run here. */
export async function loaded() {
  const engine = await loading;
  if (engine instanceof Failure) throw engine;
  return engine;
}

/** @param {{module: WebAssembly.Module, script: string}} engine */
function newWorker({module, script}) {
  try {
    const worker = new Worker(script);
    worker.postMessage({module});
    return worker;
  } catch (error) {
    throw failureOf(error);
  }
}

/**
 * As sim/run/packing.h reads them.
 * @param {Uint8Array[]} parts
 */
function packed(parts) {
  const bytes = new Uint8Array(parts.reduce((size, part) => size + 4 + part.length, 0));
  let at = 0;
  for (const part of parts) {
    new DataView(bytes.buffer).setUint32(at, part.length, true);
    bytes.set(part, at + 4);
    at += 4 + part.length;
  }
  return bytes;
}

/**
 * Gives the first rank's reply, or the first error of any, and what was learned on the way.
 * @param {number} ranks @param {Uint8Array} call @param {Learned} learned
 * @param {import('../calls.js').Controls} controls
 * @returns {Promise<{reply: any, learned: Learned}>}
 */
export async function runTeam(ranks, call, learned, {cancel, stop, onProgress}) {
  const engine = await loaded();
  cancel?.throwIfAborted();
  const team = Array.from({length: ranks}, () => idle.pop() ?? newWorker(engine));
  const busy = new Set(team);
  const over = new AbortController();
  /** @type {Map<Worker, Uint8Array>} */
  const messages = new Map();
  return new Promise((resolve, reject) => {
    cancel?.addEventListener('abort', () => reject(cancel.reason), {signal: over.signal});
    team.forEach((worker, rank) => {
      worker.onerror = ({message}) => reject(failureOf(message));
      worker.onmessage = (/** @type {MessageEvent<import('./worker.js').FromWorker>} */ {data}) => {
        if ('crash' in data) return reject(failureOf(data.crash));
        if ('message' in data) messages.set(worker, data.message);
        if ('told' in data) {
          const reply = JSON.parse(data.told);
          if (reply.progress) return onProgress?.(reply.progress);
          busy.delete(worker);
          if (rank === 0 || reply.error) return resolve({reply, learned: data.learned ?? {}});
        }
        if (!messages.size || messages.size < busy.size) return;
        if (busy.size < ranks) return reject(failureOf('its workers are out of step'));
        const gathered = packed([
          ...team.map((one) => messages.get(one) ?? new Uint8Array()),
          new Uint8Array(stop?.aborted ? 1 : 0),
        ]);
        messages.clear();
        for (const one of team) one.postMessage({gathered});
      };
      worker.postMessage({task: {call, rank, ranks, learned}});
    });
  }).finally(() => {
    over.abort();
    for (const worker of team) {
      worker.onmessage = worker.onerror = null;
      if (busy.has(worker) || idle.length > cores()) worker.terminate();
      else idle.push(worker);
    }
    while (idle.length < 2) idle.push(newWorker(engine)); // so that the next call need not wait for one
  });
}
