// The board's picture, which lifesim draws. This adds picking by mouse and keyboard, marks, and pawns.
import {el, fill, rendered} from './dom.js';
import {work} from './work.js';

/** @typedef {{key: string, seat: number, space: string, words: string}} Pawn */

const picture = el('div', {className: 'picture'});
const pawnLayer = el('div', {className: 'pawns'});
export const boardElement = el('div', {id: 'board-picture'}, picture, pawnLayer);

/** @type {Map<string, string[]>} The spaces that have each mark. */
const marks = new Map();
/** @type {Pawn[]} */
let pawns = [];
/** @type {Map<string, HTMLElement>} */
const pawnElements = new Map();
/** @type {string[]} By row, in the picture that is drawn. */
let ids = [];
let drawn = '';
let lastRow = 0;
/** @type {(id: string) => void} */
let pick = () => {};

/** @param {(id: string) => void} listener */
export const onPickSpace = (listener) => void (pick = listener);

/**
 * There is a wide picture and a narrow one.
 * @param {number} row
 */
const tilesAt = (row) => /** @type {SVGGElement[]} */ ([...picture.querySelectorAll(`.tile[data-row="${row}"]`)]);
/** @param {number} row */
const shownTile = (row) => tilesAt(row).find((tile) => tile.getClientRects().length);
/** @param {Element} tile */
const rowOf = (tile) => Number(tile.getAttribute('data-row'));

/**
 * The board is one stop for the Tab key.
 * @param {number} row
 */
function makeCurrent(row) {
  for (const tile of tilesAt(lastRow)) tile.tabIndex = -1;
  for (const tile of tilesAt((lastRow = row))) tile.tabIndex = 0;
}

/** @param {string} html */
export function drawBoard(html) {
  if (html === drawn) return;
  drawn = html;
  const hadFocus = picture.contains(document.activeElement);
  const content = rendered(html);
  for (const table of content.querySelectorAll('h2, details')) table.remove();
  for (const tile of content.querySelectorAll('.tile')) {
    tile.setAttribute('role', 'button');
    tile.setAttribute('aria-label', tile.parentElement?.querySelector('title')?.textContent ?? '');
  }
  // A report draws a small ring small; here the board is the centre.
  for (const board of /** @type {NodeListOf<HTMLElement>} */ (content.querySelectorAll('.board')))
    board.style.maxWidth = `${1.35 * parseFloat(board.style.maxWidth)}px`;
  const scale = content.querySelector('.shades');
  if (scale) content.querySelector('.board')?.before(scale);
  fill(picture, content);
  ids = work.outline?.parts[0].rows.map((space) => space.id) ?? [];
  makeCurrent(lastRow < ids.length ? lastRow : 0);
  for (const [mark, spaces] of marks) markSpaces(mark, spaces);
  if (hadFocus) shownTile(lastRow)?.focus({preventScroll: true});
  placePawns(pawns);
}

/** @param {string} mark  A class of workbench.css. @param {string[]} spaces */
export function markSpaces(mark, spaces) {
  if (!spaces.length && !marks.get(mark)?.length) return;
  marks.set(mark, spaces);
  const marked = new Set(spaces);
  for (const tile of picture.querySelectorAll('.tile')) tile.classList.toggle(mark, marked.has(ids[rowOf(tile)]));
}

/** @param {string | undefined} id */
export function revealSpace(id, block = /** @type {ScrollLogicalPosition} */ ('nearest')) {
  if (id !== undefined) shownTile(ids.indexOf(id))?.scrollIntoView({block, behavior: 'smooth'});
}

/**
 * What the picture says of a space, with its figure.
 * @param {string} id
 */
export const spaceInWords = (id) => tilesAt(ids.indexOf(id))[0]?.getAttribute('aria-label') ?? '';

/** Where a pawn that has not moved yet is put. */
export function startSpace() {
  const start = picture.querySelector('.tile.gate');
  return ids[start ? rowOf(start) : 0];
}

/** @param {Pawn[]} placed */
export function placePawns(placed) {
  pawns = placed;
  const frame = boardElement.getBoundingClientRect();
  for (const [key, element] of pawnElements) {
    if (placed.some((pawn) => pawn.key === key)) continue;
    element.remove();
    pawnElements.delete(key);
  }
  for (const pawn of placed) {
    const face = shownTile(ids.indexOf(pawn.space))?.querySelector('.face')?.getBoundingClientRect();
    if (!face) continue;
    const element =
      pawnElements.get(pawn.key) ?? el('span', {className: `pawn s${pawn.seat - 1}`}, el('b', {}, pawn.words));
    const others = placed.filter((other) => other.space === pawn.space);
    const across = (others.indexOf(pawn) + 1) / (others.length + 1);
    const x = face.left - frame.left + face.width * (0.5 + (across - 0.5) * 1.5);
    element.style.translate = `${x}px ${face.top - frame.top + 2}px`;
    element.dataset.space = pawn.space;
    if (!pawnElements.has(pawn.key)) pawnLayer.append(element);
    pawnElements.set(pawn.key, element);
  }
}

/**
 * The nearest tile in a direction, preferring one straight ahead.
 * @param {Element} from @param {number[]} way
 */
function neighbour(from, [right, down]) {
  const here = from.getBoundingClientRect();
  let nearest = null;
  let least = Infinity;
  for (const tile of from.closest('.board')?.querySelectorAll('.tile') ?? []) {
    const {x, y} = tile.getBoundingClientRect();
    const ahead = (x - here.x) * right + (y - here.y) * down;
    const distance = ahead + 3 * Math.abs((x - here.x) * down + (y - here.y) * right);
    if (ahead > here.width / 4 && distance < least) [nearest, least] = [tile, distance];
  }
  return nearest;
}

/** @param {Event} event */
const tileOf = (event) => /** @type {Element} */ (event.target).closest('.tile');

picture.addEventListener('click', (event) => {
  const tile = tileOf(event);
  if (!tile) return;
  makeCurrent(rowOf(tile));
  pick(ids[lastRow]);
});

picture.addEventListener('keydown', (event) => {
  const tile = tileOf(event);
  /** @type {Record<string, number[]>} */
  const ways = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1]};
  if (!tile || !(event.key in ways || ['Enter', ' '].includes(event.key))) return;
  event.preventDefault();
  if (!(event.key in ways)) return pick(ids[rowOf(tile)]);
  makeCurrent(rowOf(neighbour(tile, ways[event.key]) ?? tile));
  shownTile(lastRow)?.focus();
});

new ResizeObserver(() => placePawns(pawns)).observe(boardElement);
