// The game on the bench: its files, the changes made to it here, and how it then reads.
import {toBase64} from './bytes.js';
import {asFailure, wasCancelled} from './calls.js';
import {tell} from './dom.js';
import {call} from './engine.js';
import {kept, keptInTab, keptLarge, onKeptElsewhere} from './storage.js';

/**
 * @typedef {import('./calls.js').Argument} Argument
 * @typedef {import('./calls.js').Files} Files
 * @typedef {import('./calls.js').Outline} Outline
 * @typedef {{changes: string[], past: string[][], future: string[][]}} History  Each change is a --set word.
 */

const MOST_UNDONE = 200;
export const BEFORE = 'before-saving.json';

export const work = {
  source: '',
  files: /** @type {Files} */ ({}),
  history: /** @type {History} */ ({changes: [], past: [], future: []}),
  /** With the changes. While there is a failure, it is the last that was sound. */
  outline: /** @type {Outline | null} */ (null),
  /** Of the files alone. */
  original: /** @type {Outline | null} */ (null),
  failure: /** @type {import('./calls.js').Failure | null} */ (null),
  /** The files as they were first seen, which later saves are set against. */
  before: /** @type {{hash: string, game: string, file: string} | null} */ (null),
};

/** @type {(() => void)[]} */
const listeners = [];
/** @param {() => void} listener */
export const onWorkChange = (listener) => void listeners.push(listener);
const announce = () => listeners.forEach((listener) => listener());

/**
 * The key under which something about this game is kept.
 * @param {string} what
 */
export const keyFor = (what) => `${what}:${work.source}`;

/** @param {string[]} changes @returns {Argument[]} */
const editionArguments = (changes) => [
  ['edition', work.source],
  ...changes.map((word) => /** @type {Argument} */ (['set', word])),
];

/**
 * A command on the game as it stands.
 * @param {string} command @param {Argument[]} [more] @param {Files} [files]
 * @returns {import('./calls.js').Call}
 */
export const onThisGame = (command, more = [], files = {}, changes = work.history.changes) => ({
  command,
  arguments: [...editionArguments(changes), ...more],
  files: {...work.files, ...files},
});

/** Or else the game is built in. */
export const hasOwnFiles = () => Object.keys(work.files).length > 0;

/** The earlier version of the user's file, if it differs. */
export const earlierFile = () => (work.before?.hash === work.original?.hash ? null : work.before);

let reading = new AbortController();
let filesAreNew = false;

/** @param {Outline} outline @param {string} path */
function valueAt({parts}, path) {
  const key = path.slice(path.lastIndexOf('.') + 1);
  for (const part of parts) {
    const row = part.rows.find(({id}) => [part.path, id, key].filter(Boolean).join('.') === path);
    if (row) return row.cells[key];
  }
}

/**
 * A value that the user has just saved in the file is their last word on it.
 * @param {Outline} earlier @param {Outline} saved
 */
function giveWayToFile(earlier, saved) {
  const overtaken = work.history.changes.filter(
    (word) => valueAt(earlier, pathOf(word)) !== valueAt(saved, pathOf(word)),
  );
  if (!overtaken.length) return;
  recordChanges(work.history.changes.filter((word) => !overtaken.includes(word)));
  tell(
    `Your file has a new ${overtaken.map(pathOf).join(', ')}, which replaces the change made here. Undo brings that back.`,
  );
}

export async function read() {
  reading.abort();
  const {signal} = (reading = new AbortController());
  /** @param {string[]} changes @returns {Promise<Outline>} */
  const outline = (changes) => call(onThisGame('outline', [], {}, changes), {cancel: signal});
  try {
    if (filesAreNew || work.failure || !work.original) {
      const earlier = work.original;
      work.original = await outline([]);
      if (earlier) giveWayToFile(earlier, work.original);
      work.outline ??= work.original;
      if (work.before?.game !== work.original.game) await rememberFile(work.original, signal);
      filesAreNew = false;
    }
    work.outline = work.history.changes.length ? await outline(work.history.changes) : work.original;
    work.failure = null;
  } catch (error) {
    if (wasCancelled(error)) return;
    work.failure = asFailure(error);
  }
  announce();
}

/** @param {Outline} original @param {AbortSignal} [cancel] */
async function rememberFile({hash, game}, cancel) {
  if (!hasOwnFiles()) return;
  const shown = await call(onThisGame('edition show', [], {}, []), {cancel});
  work.before = {hash, game, file: await toBase64(shown.json)};
  keptInTab.set(keyFor('before'), work.before);
}

export async function compareFromHere() {
  if (work.original) await rememberFile(work.original);
  announce();
}

/** @returns {History} */
const keptHistory = () => kept.get(keyFor('changes')) ?? {changes: [], past: [], future: []};

/** @param {string} source @param {Files} [files]  Those that were kept, by default. */
export async function openGame(source, files) {
  reading.abort();
  const given = files ?? (await keptLarge.get(`files:${source}`)) ?? {};
  if (files) keptLarge.set(`files:${source}`, files);
  if (source !== work.source) {
    Object.assign(work, {source, outline: null, original: null, failure: null});
    Object.assign(work, {history: keptHistory(), before: keptInTab.get(keyFor('before'))});
    for (const place of [kept, keptInTab]) place.set('source', source);
    announce();
  }
  work.files = given;
  filesAreNew = true;
  await read();
}

/** @param {History} history */
function keepHistory(history) {
  work.history = history;
  kept.set(keyFor('changes'), history);
}

/** @param {string[]} changes */
const recordChanges = (changes) =>
  keepHistory({changes, past: [...work.history.past, work.history.changes].slice(-MOST_UNDONE), future: []});

/** @param {string} word */
export const pathOf = (word) => word.slice(0, word.indexOf('='));

/**
 * Makes these changes and drops those at some paths, if the game is then sound. Otherwise it rejects with the Failure.
 * @param {string[]} words @param {string[]} [dropped]
 */
export async function change(words, dropped = []) {
  if (filesAreNew) await read();
  const replaced = new Set([...words.map(pathOf), ...dropped]);
  const changes = [...work.history.changes.filter((word) => !replaced.has(pathOf(word))), ...words];
  reading.abort();
  const {signal} = (reading = new AbortController());
  work.outline = await call(onThisGame('outline', [], {}, changes), {cancel: signal});
  work.failure = null;
  recordChanges(changes);
  announce();
}

/**
 * Unlike `change` it always happens, so that there is a way out when the file no longer fits.
 * @param {string[]} words
 */
export function dropChanges(words) {
  recordChanges(work.history.changes.filter((word) => !words.includes(word)));
  return read();
}

export function undo() {
  const {changes, past, future} = work.history;
  if (!past.length) return;
  keepHistory({changes: past[past.length - 1], past: past.slice(0, -1), future: [changes, ...future]});
  read();
}

export function redo() {
  const {changes, past, future} = work.history;
  if (!future.length) return;
  keepHistory({changes: future[0], past: [...past, changes], future: future.slice(1)});
  read();
}

onKeptElsewhere((key) => {
  if (key !== keyFor('changes')) return;
  work.history = keptHistory();
  tell('This game was changed in another tab, and this one has followed. Undo takes that back.');
  read();
});
