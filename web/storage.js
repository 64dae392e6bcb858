// What the browser keeps. Small things are written at once, so that a reload cannot overtake them.
import {banner} from './dom.js';

const PREFIX = 'lifesim:';

const cannotKeep = () =>
  banner('storage', 'This browser is not keeping your work, so save it before you close the page.');

/** @param {'localStorage' | 'sessionStorage'} place */
const small = (place) => ({
  /** @param {string} key @returns {any} */
  get(key) {
    try {
      return JSON.parse(window[place].getItem(PREFIX + key) ?? 'null');
    } catch {
      return null;
    }
  },
  /** @param {string} key @param {unknown} value */
  set(key, value) {
    try {
      window[place].setItem(PREFIX + key, JSON.stringify(value));
    } catch {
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

export const keptLarge = {
  /** @param {string} key @returns {Promise<any>} */
  get: (key) =>
    shelf('readonly')
      .then((store) => outcomeOf(store.get(key)))
      .catch(() => undefined),
  /** @param {string} key @param {unknown} value */
  set: (key, value) =>
    shelf('readwrite')
      .then((store) => outcomeOf(store.put(value, key)))
      .catch(cannotKeep),
};
