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
export function fromBase64(base64) {
  const letters = atob(base64);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < letters.length; ++at) bytes[at] = letters.charCodeAt(at);
  return bytes;
}

/** @param {string} name @param {string} base64 */
export function download(name, base64) {
  const href = URL.createObjectURL(new Blob([fromBase64(base64)]));
  el('a', {href, download: name}).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
