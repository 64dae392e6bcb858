// The main figures and the board's shading, each from ever longer runs of `overview`.
import {boardElement, drawBoard, markSpaces} from './board.js';
import {button, el, fill, labelled, note, numbersFrom, row, select, warning} from './dom.js';
import {call} from './engine.js';
import {afterLearning, learnUnchangedGame} from './learning.js';
import {footerOf, noticesOf, Output, sectionsOf} from './output.js';
import {kept} from './storage.js';
import {BEFORE, compareFromHere, earlierFile, keyFor, onThisGame, onWorkChange, pathOf, work} from './work.js';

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
      updateShading();
    },
  },
);

export const figuresElement = el('section', {id: 'figures'}, controls, figures.element);
export const boardPane = [
  notices,
  row(labelled('Shade each space by', shadeChoice), shading.status),
  boardElement,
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

/**
 * Until the game has been learned, a plain strategy gives the figures.
 * @param {Output} output @param {string} doing @param {(games: number) => string} partsFor
 * @param {(result: Result) => void} show
 */
function narrowDown(output, doing, partsFor, show, mostNeeded = Infinity) {
  const learning = learnUnchangedGame();
  /** @param {number} games @param {Argument[]} more */
  const request = (games, ...more) =>
    onThisGame(
      'overview',
      [
        ...(earlierFile() ? /** @type {Argument[]} */ ([['baseline', BEFORE]]) : []),
        ['players', String(tableSize())],
        ['only', partsFor(games)],
        ['games', String(games)],
        ...more,
      ],
      madeFiles(),
    );
  return output.run(doing, async ({cancel, onProgress}) => {
    await Promise.race([learning.ended, new Promise((resolve) => setTimeout(resolve, 150))]);
    for (const games of RUNS.slice(0, 2)) {
      if (!learning.isDone)
        show(await call(request(games, ['strategy', work.outline?.plain_strategy ?? '']), {cancel}));
    }
    await afterLearning({cancel, onProgress}, learning.hash);
    for (const games of RUNS) {
      const start = performance.now();
      onProgress({stage: `${games.toLocaleString('en')} games`, done: 0});
      show(await call(request(games), {cancel}));
      if (games >= mostNeeded || (games >= FIRST_WITH_LEAD && performance.now() - start > LONGEST_WAIT_MS)) break;
    }
  });
}

function updateFigures() {
  const partsFor = (/** @type {number} */ games) =>
    `seats,routes,length${games >= FIRST_WITH_LEAD ? ',comebacks' : ''}`;
  narrowDown(figures, 'Narrowing', partsFor, (result) => {
    const report = sectionsOf(result);
    /** @type {{clear?: boolean}[]} */
    const measured = JSON.parse(result.json).results.figures;
    report
      .querySelectorAll('tbody tr')
      .forEach((line, index) => line.classList.toggle('moved', Boolean(measured[index].clear)));
    figures.show(...noticesOf(result), report, note(result.subtitle), footerOf(result, madeFiles()));
    figures.element.style.minHeight = `${figures.element.querySelector('.again[open]') ? 0 : figures.element.offsetHeight}px`; // or the form below would jump
  });
}

/** @param {boolean} isNew  A picture of the old board would mislead while the shades are awaited. */
async function updateShading(isNew = false) {
  const plain = work.outline?.board ?? '';
  const shade = shadeChoice.value;
  if (isNew || !shade) drawBoard(plain);
  shading.cancel();
  if (!shade) return shading.show();
  await narrowDown(
    shading,
    'Shading',
    () => shade,
    (result) => {
      drawBoard(result.sections[0].html);
      shading.show(footerOf(result, madeFiles()));
    },
    shade === 'landings' ? RUNS[1] : Infinity,
  );
}

function showControls() {
  const most = Math.min(work.outline?.max_players ?? 1, work.original?.max_players ?? 1);
  const players = select(numbersFrom(Math.min(2, most), most), String(tableSize()), {
    id: 'players',
    onchange: () => {
      kept.set(keyFor('players'), Number(players.value));
      update();
    },
  });
  fill(
    controls,
    el('div', {className: 'heading'}, el('h2', {}, 'Main figures'), labelled('Players', players)),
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

function update() {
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
  shownKey = key;
  if (document.activeElement?.id !== 'players') showControls();
  if (!outline || failure) {
    figures.element.style.minHeight = '';
    for (const output of [figures, shading]) output.cancel();
    shading.show();
    figures.show(note(failure ? 'The figures come back when the mistakes are fixed.' : ''));
    return drawBoard(outline?.board ?? '');
  }
  updateFigures();
  updateShading(shownIds !== (shownIds = JSON.stringify([work.source, spaces])));
}

onWorkChange(update);
