// The game inside a copy of the single file. It is JSON in base64, so nothing in it can be taken for markup or script.
import {fromBase64, toBase64} from './bytes.js';

/**
 * @typedef {object} Carried
 * @property {1} format
 * @property {string} id  Under which the browser keeps the work on this copy.
 * @property {string} source
 * @property {import('./calls.js').Files} files
 * @property {string[]} changes
 * @property {number} players
 * @property {import('./strategies.js').OwnStrategy | null} strategy
 * @property {Record<string, string>} learned
 * @property {{json: string, hash: string} | null} audit  Its result, which the engine describes afresh.
 */

/** @returns {Carried | null} */
function read() {
  const text = document.getElementById('game')?.textContent;
  try {
    const game = text ? JSON.parse(new TextDecoder().decode(fromBase64(text))) : null;
    const learned = Object.entries(game?.learned ?? {}).filter(([name]) => /^[\w.-]+\.learned$/.test(name));
    return game?.format === 1 && game.changes.every((/** @type {unknown} */ word) => typeof word === 'string')
      ? {
          ...game,
          source: String(game.source),
          learned: Object.fromEntries(learned.map(([name, file]) => [name, String(file)])),
        }
      : null;
  } catch {
    return null;
  }
}

export const carried = read();
export const isDamaged = !carried && Boolean(document.getElementById('game')?.textContent);

/** @param {string} page @param {Carried} game */
export async function carrying(page, game) {
  const text = await toBase64(JSON.stringify(game));
  return page.replace(/(<script type="application\/octet-stream" id="game">)[^<]*/, (_, tag) => tag + text);
}
