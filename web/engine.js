// The page's one way to lifesim: here, the program that served it.
import {Failure, wasCancelled} from './calls.js';

const STOPPED =
  'lifesim has stopped. Your changes are kept in this browser: start “lifesim workbench” again, and ' +
  'open the address that it prints.';

/** @param {string} address @param {RequestInit} [how] */
async function ask(address, how) {
  const response = await fetch(address, how);
  if (!response.ok) throw new Failure(await response.text());
  return response;
}

/** @param {unknown} error */
const explained = (error) => (error instanceof Failure || wasCancelled(error) ? error : new Failure(STOPPED));

/** @param {Response} response */
async function* linesOf(response) {
  const reader = /** @type {ReadableStream} */ (response.body).pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const lines = read.value.split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? '';
    yield* lines;
  }
}

/**
 * Rejects with a Failure, or with the reason of `controls.cancel`.
 * @param {import('./calls.js').Call} request
 * @param {import('./calls.js').Controls} controls
 * @returns {Promise<any>}
 */
export async function call(request, {cancel, stop, onProgress} = {}) {
  const id = crypto.randomUUID();
  const askToStop = () => void fetch(`stop?id=${id}`, {method: 'POST'}).catch(() => {});
  for (const signal of [cancel, stop]) signal?.addEventListener('abort', askToStop);
  try {
    let reply;
    const response = await ask(`call?id=${id}`, {method: 'POST', body: JSON.stringify(request), signal: cancel});
    for await (const line of linesOf(response)) {
      reply = JSON.parse(line);
      if (reply.progress && stop?.aborted) askToStop(); // the first request may have come before the call
      if (reply.progress) onProgress?.(reply.progress);
    }
    cancel?.throwIfAborted();
    if (!reply || reply.progress) throw new Failure(STOPPED);
    if (reply.error) throw new Failure(reply.error, reply.faults);
    return reply;
  } catch (error) {
    throw explained(error);
  } finally {
    for (const signal of [cancel, stop]) signal?.removeEventListener('abort', askToStop);
  }
}

/**
 * Its files are left out while they still have that stamp.
 * @param {string} stamp
 * @returns {Promise<import('./calls.js').Opened>}
 */
export async function opened(stamp) {
  try {
    return await (await ask(`opened?stamp=${stamp}`)).json();
  } catch (error) {
    throw explained(error);
  }
}

/** The workbench as one file, if `opened` has said that it can copy. */
export async function singleFile() {
  try {
    return await (await ask('single-file')).text();
  } catch (error) {
    throw explained(error);
  }
}
