// What the browser keeps. Small things are written at once, so that a reload cannot overtake them.
import {carried} from './carried.js';
import {banner} from './dom.js';

// A browser may give all files on a disk one store, so each copy keeps its work apart.
const PREFIX = carried ? `lifesim-${carried.id}:` : 'lifesim:';

const cannotKeep = () =>
  banner('storage', 'This browser is not keeping your work, so save it before you close the page.');

/** What the browser would not take lasts as long as the page. */
const unkept = new Map();

/** @param {'localStorage' | 'sessionStorage'} place */
const small = (place) => ({
  /** @param {string} key @returns {any} */
  get(key) {
    try {
      return unkept.get(place + key) ?? JSON.parse(window[place].getItem(PREFIX + key) ?? 'null');
    } catch {
      return null;
    }
  },
  /** @param {string} key @param {unknown} value */
  set(key, value) {
    try {
      window[place].setItem(PREFIX + key, JSON.stringify(value));
      unkept.delete(place + key);
    } catch {
      unkept.set(place + key, value);
      cannotKeep();
    }
  },
});

export const kept = small('localStorage');
export const keptInTab = small('sessionStorage');

/** @param {(key: string) => void} listener  Hears of what another tab has kept. */
export const onKeptElsewhere = (listener) =>
  addEventListener('storage', ({key}) => key?.startsWith(PREFIX) && listener(key.slice(PREFIX.length)));

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const outcomeOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {IDBTransactionMode} mode */
async function shelf(mode) {
  const request = indexedDB.open('lifesim');
  request.onupgradeneeded = () => request.result.createObjectStore('kept');
  return (await outcomeOf(request)).transaction('kept', mode).objectStore('kept');
}

/** @param {string} prefix */
const large = (prefix) => ({
  /** @param {string} key @returns {Promise<any>} */
  get: (key) =>
    shelf('readonly')
      .then((store) => outcomeOf(store.get(prefix + key)))
      .catch(() => undefined),
  /** @param {string} key @param {unknown} value */
  set: (key, value) =>
    shelf('readwrite')
      .then((store) => outcomeOf(store.put(value, prefix + key)))
      .catch(cannotKeep),
});

export const keptLarge = large(PREFIX);
export const keptForAll = large('');
