// The page's one way to lifesim: here, WebAssembly in this very file. It takes the place of ../engine.js.
import {Failure} from '../calls.js';
import {carried} from '../carried.js';
import {keptForAll} from '../storage.js';
import {canWait, cores, loaded, runTeam} from './team.js';

const ALONE_MS = 250; // a call that takes longer starts again on every core
const LONG_COMMANDS = ['audit', 'compare', 'explain', 'learn', 'simulate']; // which start on every core
const MOST_LEARNED = 64;

const page = `<!DOCTYPE html>\n${document.documentElement.outerHTML}`; // before any view has been put on it
document.getElementById('too-old')?.remove();

/** @type {Promise<import('./team.js').Learned>} */
let cache = keptForAll.get('learned').then((kept) => kept ?? {});

/** @param {import('./team.js').Learned} fresh */
function remember(fresh) {
  if (!Object.keys(fresh).length) return;
  cache = Promise.all([cache, keptForAll.get('learned')]).then(([own, ofOtherTabs]) => {
    const all = Object.fromEntries(Object.entries({...ofOtherTabs, ...own, ...fresh}).slice(-MOST_LEARNED));
    keptForAll.set('learned', all);
    return all;
  });
}

/** @type {typeof import('../engine.js').call} */
export async function call(request, {cancel, stop, onProgress} = {}) {
  await loaded();
  const bytes = new TextEncoder().encode(JSON.stringify(request));
  // What a copy brings is used here, but is not kept for other files: it is somebody else's word.
  const learned = {...carried?.learned, ...(await cache)};
  const ending = new AbortController();
  const tooLong = new AbortController();
  for (const signal of canWait ? [cancel] : [cancel, stop]) {
    signal?.throwIfAborted();
    signal?.addEventListener('abort', () => [ending, tooLong].forEach((one) => one.abort()));
  }
  const timer = cores() > 1 ? setTimeout(() => tooLong.abort(), ALONE_MS) : 0;
  if (cores() > 1 && LONG_COMMANDS.includes(request.command)) tooLong.abort();
  const ended = await runTeam(1, bytes, learned, {cancel: tooLong.signal, stop, onProgress})
    .catch((error) => {
      if (error !== tooLong.signal.reason) throw error;
      return runTeam(cores(), bytes, learned, {cancel: ending.signal, stop, onProgress});
    })
    .finally(() => clearTimeout(timer));
  remember(ended.learned);
  if (ended.reply.error) throw new Failure(ended.reply.error, ended.reply.faults);
  return ended.reply;
}

/** @type {typeof import('../engine.js').opened} */
export async function opened() {
  await loaded();
  return {can_copy: true};
}

/** @type {typeof import('../engine.js').singleFile} */
export const singleFile = async () => page;

// For tests and benchmarks, which ask what the page does not.
Object.assign(window, {lifesim: {call}});
