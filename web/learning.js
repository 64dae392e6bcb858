// Learns the unchanged game in the background, once, for all the views that want `learned`.
import {wasCancelled} from './calls.js';
import {call} from './engine.js';
import {BEFORE, earlierFile, onThisGame, work} from './work.js';

/**
 * @typedef {import('./calls.js').Progress} Progress
 * @typedef {{hash: string, isDone: boolean, ended: Promise<void>, watchers: Set<(progress: Progress) => void>,
 *   cancel: AbortController}} Learning
 */

/** @type {Learning | null} */
let current = null;

export function learnUnchangedGame() {
  const earlier = earlierFile();
  const hash = earlier?.hash ?? work.original?.hash ?? '';
  if (current?.hash === hash) return current;
  current?.cancel.abort();
  /** @type {import('./calls.js').Argument[]} The least that needs the player. */
  const oneGame = [
    ['only', 'length'],
    ['games', '1'],
  ];
  /** @type {import('./calls.js').Call} */
  const request = earlier
    ? {command: 'overview', arguments: [['edition', BEFORE], ...oneGame], files: {[BEFORE]: earlier.file}}
    : onThisGame('overview', oneGame, {}, []);
  /** @type {Learning} */
  const learning = (current = {
    hash,
    isDone: false,
    ended: Promise.resolve(),
    watchers: new Set(),
    cancel: new AbortController(),
  });
  /** @param {Progress} progress */
  const onProgress = (progress) => learning.watchers.forEach((watcher) => watcher(progress));
  // After a failure, whatever next wants the player will meet it too, and say so.
  learning.ended = call(request, {cancel: learning.cancel.signal, onProgress})
    .catch((error) => {
      if (!wasCancelled(error) && current === learning) current = null;
    })
    .then(() => void (learning.isDone = true));
  return learning;
}

/**
 * Waits while this very game is being learned, so that it is not learned twice at once.
 * @param {import('./calls.js').Controls} controls
 */
export async function afterLearning({cancel, stop, onProgress}, hash = work.outline?.hash) {
  const learning = current;
  if (!learning || learning.hash !== hash || learning.isDone) return;
  if (onProgress) learning.watchers.add(onProgress);
  await new Promise((resolve) => {
    learning.ended.then(resolve);
    for (const signal of [cancel, stop]) signal?.addEventListener('abort', resolve);
  });
  if (onProgress) learning.watchers.delete(onProgress);
  for (const signal of [cancel, stop]) signal?.throwIfAborted();
}
