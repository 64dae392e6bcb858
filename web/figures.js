// The main figures and the board's shading, each from ever longer runs of `overview`.
import {boardElement, drawBoard, markSpaces} from './board.js';
import {button, el, fill, labelled, note, numbersFrom, row, select, warning} from './dom.js';
import {call} from './engine.js';
import {afterLearning, learnUnchangedGame} from './learning.js';
import {footerOf, noticesOf, Output, sectionsOf} from './output.js';
import {kept} from './storage.js';
import {BEFORE, compareFromHere, earlierFile, keyFor, onThisGame, pathOf, work} from './work.js';

/**
 * @typedef {import('./calls.js').Argument} Argument
 * @typedef {import('./calls.js').Result} Result
 */

const RUNS = [1_000, 8_000, 40_000, 200_000, 1_000_000];
const FIRST_WITH_LEAD = 40_000; // the lead takes a second to prepare, however few the games
const LONGEST_WAIT_MS = 3_000; // a run that takes longer is the last

const figures = new Output();
const shading = new Output();
const controls = el('div');
const notices = el('div');
const shadeChoice = select(
  [
    ['landings', 'how often it is landed on'],
    ['spaces', 'what it does to the chance of winning'],
    ['', 'nothing'],
  ],
  kept.get('shade') ?? 'landings',
  {
    id: 'shade',
    onchange: () => {
      kept.set('shade', shadeChoice.value);
      updateShading(players);
    },
  },
);

export const figuresElement = el('section', {id: 'figures'}, controls, figures.element);
export const boardPane = [
  notices,
  row(labelled('Shade each space by', shadeChoice), shading.status),
  boardElement,
  note('A dashed border marks a space that you have changed here.'),
  shading.element,
];

/** The size of the table, for every view. */
export function tableSize() {
  return Math.min(
    kept.get(keyFor('players')) ?? work.outline?.players ?? 1,
    work.outline?.max_players ?? 1,
    work.original?.max_players ?? 1,
  );
}

/** @returns {import('./calls.js').Files} */
function madeFiles() {
  const earlier = earlierFile();
  return earlier ? {[BEFORE]: earlier.file} : {};
}

/** @param {string} parts @param {number} games @param {Argument[]} more @param {import('./calls.js').Controls} controls */
function overview(parts, games, more, controls) {
  /** @type {Argument[]} */
  const own = [['players', String(tableSize())], ['only', parts], ['games', String(games)], ...more];
  if (earlierFile()) own.unshift(['baseline', BEFORE]);
  return call(onThisGame('overview', own, madeFiles()), controls);
}

/**
 * Ever longer runs, until one has taken long enough.
 * @param {number[]} runs @param {(games: number) => Promise<void>} play
 */
async function narrowDown(runs, play) {
  for (const games of runs) {
    const start = performance.now();
    await play(games);
    if (games >= FIRST_WITH_LEAD && performance.now() - start > LONGEST_WAIT_MS) return;
  }
}

/** @param {Result} result */
function showResult(result) {
  const report = sectionsOf(result);
  /** @type {{clear?: boolean}[]} */
  const measured = JSON.parse(result.json).results.figures;
  report
    .querySelectorAll('tbody tr')
    .forEach((line, index) => line.classList.toggle('moved', Boolean(measured[index].clear)));
  figures.show(...noticesOf(result), report, note(result.subtitle), footerOf(result, madeFiles()));
  // Otherwise the form below would jump as rows come and go.
  if (!figures.element.querySelector('.again[open]'))
    figures.element.style.minHeight = `${figures.element.offsetHeight}px`;
}

/** @type {Argument[]} The best players so far, whom the shading takes too. */
let players = [];

/** Each kind of player takes longer to get than the last, and gives truer figures. */
function updateFigures() {
  const learning = learnUnchangedGame();
  const isChanged = work.outline?.hash !== learning.hash;
  return figures.run('Narrowing', async ({cancel, onProgress}) => {
    /** @param {Argument[]} who @param {number[]} runs */
    const stage = (who, runs) =>
      narrowDown(runs, async (games) => {
        const told = (/** @type {import('./calls.js').Progress} */ {stage, done}) =>
          onProgress({stage: stage || `${games.toLocaleString('en')} games`, done});
        const parts = `seats,routes,length${games >= FIRST_WITH_LEAD ? ',comebacks' : ''}`;
        showResult(await overview(parts, games, who, {cancel, onProgress: told}));
        // A large board is slow to draw, so it comes after the first figures.
        if (games === runs[0]) updateShading((players = who));
      });
    /** @type {Argument[]} */
    const firstLook = isChanged ? [['first-look', '']] : [];
    await Promise.race([learning.ended, new Promise((resolve) => setTimeout(resolve, 150))]);
    if (!learning.isDone)
      await stage([['strategy', work.outline?.plain_strategy ?? ''], ...firstLook], RUNS.slice(0, 2));
    await afterLearning({cancel, onProgress}, learning.hash);
    if (isChanged) await stage(firstLook, RUNS.slice(0, 3));
    await stage([], isChanged ? RUNS.slice(1) : RUNS);
  });
}

/** @param {Argument[]} who */
function updateShading(who) {
  const shade = shadeChoice.value;
  shading.run('Shading', async ({cancel}) => {
    if (!shade) drawBoard(work.outline?.board ?? '');
    if (!shade) return shading.show();
    await narrowDown(shade === 'landings' ? RUNS.slice(0, 2) : RUNS, async (games) => {
      const result = await overview(shade, games, who, {cancel});
      drawBoard(result.sections[0].html);
      shading.show(footerOf(result, madeFiles()));
    });
  });
}

function showControls() {
  const most = Math.min(work.outline?.max_players ?? 1, work.original?.max_players ?? 1);
  const size = select(numbersFrom(Math.min(2, most), most), String(tableSize()), {
    id: 'players',
    onchange: () => {
      kept.set(keyFor('players'), Number(size.value));
      showFigures();
    },
  });
  fill(
    controls,
    el('div', {className: 'heading'}, el('h2', {}, 'Main figures'), labelled('Players', size)),
    earlierFile() &&
      row(
        note('“Unchanged” is your file as it was before you saved it.'),
        button('Compare from here on', compareFromHere),
      ),
  );
}

addEventListener('resize', () => (figures.element.style.minHeight = ''));

let shownKey = '';
let shownIds = '';
let drawnBoard = '';
let isNarrowing = false;

/** Call it when the view changes too: the runs give way to those of other views. */
export function showFigures() {
  const {
    outline,
    failure,
    history: {changes},
  } = work;
  fill(notices, ...(outline?.notices ?? []).map(warning));
  const spaces = outline?.parts[0].rows.map((space) => space.id) ?? [];
  const changedRows = new Set(changes.map((word) => pathOf(word).replace(/\.[^.]*$/, '')));
  markSpaces(
    'changed',
    spaces.filter((id) => changedRows.has(`board.${id}`)),
  );
  markSpaces('mistaken', failure?.faults.filter((fault) => fault.part === 'board').map((fault) => fault.id) ?? []);

  const isShown = figuresElement.offsetParent !== null;
  if (!isShown && isNarrowing) {
    for (const output of [figures, shading]) output.cancel();
    [isNarrowing, shownKey] = [false, ''];
  }
  const key = JSON.stringify([
    work.source,
    outline?.hash,
    outline?.board,
    changes,
    earlierFile()?.hash,
    tableSize(),
    !failure,
  ]);
  if (key === shownKey) return;
  shownKey = isShown ? key : '';
  if (document.activeElement?.id !== 'players') showControls();
  if (!outline || failure) {
    figures.element.style.minHeight = '';
    for (const output of [figures, shading]) output.cancel();
    shading.show();
    figures.show(note(failure ? 'The figures come back when the mistakes are fixed.' : ''));
    return drawBoard(outline?.board ?? '');
  }
  // A picture of another board would mislead while the shades are awaited.
  if (shownIds !== (shownIds = JSON.stringify([work.source, spaces])) || (!isShown && drawnBoard !== outline.board))
    drawBoard(outline.board);
  drawnBoard = outline.board;
  if (!isShown) return;
  shading.cancel();
  isNarrowing = true;
  updateFigures().then(() => {
    if (key !== shownKey) return;
    isNarrowing = false;
    if (figures.element.querySelector('.error')) drawBoard(outline.board);
  });
}
