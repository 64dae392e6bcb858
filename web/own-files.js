// The user's own workbook or folder: picked, dropped or named on the command line, and followed as it is saved.
import {toBase64} from './bytes.js';
import {asFailure, Failure} from './calls.js';
import {carried} from './carried.js';
import {banner, el, tell} from './dom.js';
import {opened} from './engine.js';
import {hasOwnFiles, openGame, work} from './work.js';

/** @typedef {[name: string, file: File][]} Listing */

const LOOK_MS = 400;
const MOST_BYTES = 64 << 20;
const MOST_FILES = 500;
const USABLE = /\.(json|csv|tsv|txt|xlsx|xlsm|ods)$/i;

/** @param {number} ms */
const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Handles and entries are two generations of one interface.
 * @param {any} item @returns {Promise<Listing>}
 */
async function listingOf(item, folder = '') {
  const name = folder + item.name;
  if (item.kind === 'file') return [[name, await item.getFile()]];
  if (item.isFile) return [[name, await new Promise((resolve, reject) => item.file(resolve, reject))]];
  const children = [];
  if (item.values) for await (const child of item.values()) children.push(child);
  else children.push(...(await new Promise((resolve, reject) => item.createReader().readEntries(resolve, reject))));
  const wanted = children.filter(
    (child) =>
      USABLE.test(child.name) ||
      (!folder && (child.kind === 'directory' || child.isDirectory) && !child.name.startsWith('.')),
  );
  return (await Promise.all(wanted.map((child) => listingOf(child, `${name}/`)))).flat();
}

/** @param {Listing} listing */
function sourceAmong(listing) {
  const names = listing.map(([name]) => name).filter((name) => !/(^|\/)[.~]/.test(name));
  const whole = names.filter((name) => /(^|\/)edition\.json$/.test(name)).sort((a, b) => a.length - b.length)[0];
  if (whole) return whole.replace(/\/edition\.json$/, '');
  const books = names.filter((name) => /\.(json|xlsx|xlsm|ods)$/i.test(name));
  if (listing.length === 1) return listing[0][0];
  if (books.length === 1) return books[0];
  // A variant comes with the edition that it extends, and is the one that is meant.
  const variants = books.filter((name) => /\.json$/i.test(name));
  if (variants.length === 1 && books.length === 2) return variants[0];
  throw new Failure(
    'It is not clear which game to open. Open one workbook or JSON file, or a folder that holds edition.json.',
  );
}

/** @param {Listing} listing */
async function openListing(listing) {
  if (listing.length > MOST_FILES || listing.reduce((bytes, [, file]) => bytes + file.size, 0) > MOST_BYTES)
    throw new Failure(
      `That is past the limit of ${MOST_FILES} files and ${MOST_BYTES >> 20} MiB. Open only the game’s own files.`,
    );
  const named = sourceAmong(listing);
  const source = /[./]/.test(named) ? named : `./${named}`; // or a built-in edition of that name would win
  const files = await Promise.all(listing.map(async ([name, file]) => [name, await toBase64(file)]));
  await openGame(source, Object.fromEntries(files));
  return source;
}

/** @param {Listing} listing */
const stampOf = (listing) => JSON.stringify(listing.map(([name, file]) => [name, file.lastModified, file.size]));

/** @type {unknown} */
let followed;
let followedSource = '';

/** Whether the page would miss a save of the user's file. */
export const holdsACopy = () => hasOwnFiles() && work.source !== followedSource && work.source !== named.source;

/** @param {() => Promise<Listing>} list @param {boolean} canFollow */
async function openOwn(list, canFollow) {
  let listing, source;
  try {
    source = await openListing((listing = await list()));
  } catch (error) {
    return tell(
      error instanceof DOMException
        ? 'That could not be read. Check that it is still there.'
        : asFailure(error).message,
    );
  }
  location.hash = 'board';
  [followed, followedSource] = [list, canFollow ? source : ''];
  if (!canFollow) return tell('This browser gives the page a copy. After you save the file, open it here again.');
  for (; followed === list; await wait(LOOK_MS)) {
    try {
      if (work.source === source && stampOf(listing) !== stampOf((listing = await list()))) await openListing(listing);
    } catch {
      continue; // it is being saved, and will be there at the next look
    }
  }
}

/** @param {any[]} items */
const listingOfAll = (items) => async () => (await Promise.all(items.map((item) => listingOf(item)))).flat();

/** @param {boolean} isFolder */
export function picker(isFolder) {
  const input = el('input', {
    type: 'file',
    hidden: true,
    multiple: true,
    webkitdirectory: isFolder,
    onchange: () => {
      const files = [...(input.files ?? [])].filter(({name}) => !isFolder || USABLE.test(name));
      openOwn(async () => files.map((file) => [file.webkitRelativePath || file.name, file]), false).then(
        () => (input.value = ''),
      );
    },
  });
  const name = isFolder ? 'showDirectoryPicker' : 'showOpenFilePicker';
  const pick = async () => {
    if (!(name in window)) return input.click();
    const handles = await /** @type {any} */ (window)[name]({multiple: true}).catch(() => null);
    if (handles) openOwn(listingOfAll([handles].flat()), true);
  };
  return {input, pick};
}

addEventListener('dragover', (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault());
addEventListener('drop', async (event) => {
  const items = [...(event.dataTransfer?.items ?? [])].filter(({kind}) => kind === 'file');
  if (!items.length) return;
  event.preventDefault();
  // The items are gone after the first wait.
  const entries = items.map(
    (item) =>
      item.webkitGetAsEntry() ?? {
        kind: 'file',
        name: item.getAsFile()?.name,
        getFile: (
          (file) => () =>
            file
        )(item.getAsFile()),
      },
  );
  const handles = await Promise.all(
    items.map((item) => /** @type {any} */ (item).getAsFileSystemHandle?.().catch(() => null)),
  );
  const canFollow = handles.every(Boolean);
  openOwn(listingOfAll(canFollow ? handles : entries), canFollow);
});

/** What the command line named, or else what a copy carries. */
export const named = {source: '', stamp: '', files: /** @type {import('./calls.js').Files} */ ({}), canCopy: false};

const carriedFiles = () => carried && {source: carried.source, files: named.source ? undefined : carried.files};

/** It gives whether the program answered. */
export async function lookAtNamed() {
  try {
    const {
      source = '',
      stamp = '',
      files,
      error,
      can_copy: canCopy,
    } = {...carriedFiles(), ...(await opened(named.stamp))};
    if (error) tell(error);
    Object.assign(named, {source, stamp, canCopy}, files && {files});
    if (files && source === work.source) await openGame(source, files);
    banner('engine');
    return true;
  } catch (error) {
    banner('engine', asFailure(error).message);
    return false;
  }
}

export async function followNamed() {
  for (;;) await wait((await lookAtNamed()) ? LOOK_MS : 10 * LOOK_MS);
}
