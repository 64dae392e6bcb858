// Files as calls carry them, in base64.
import {el} from './dom.js';

/** @param {Blob | string} content @returns {Promise<string>} */
export function toBase64(content) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(',')[1] ?? '');
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(new Blob([content]));
  });
}

/** @param {string} base64 */
export const fromBase64 = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));

/** @param {string} name @param {string} base64 */
export function download(name, base64) {
  const href = URL.createObjectURL(new Blob([fromBase64(base64)]));
  el('a', {href, download: name}).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
