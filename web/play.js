// A game at the table. Its whole state is the seed and the answers so far, from which `play` gives the rest.
import {button, el, fill, labelled, note, numbersFrom, rendered, row, select, warning} from './dom.js';
import {call} from './engine.js';
import {tableSize} from './figures.js';
import {afterLearning} from './learning.js';
import {footerOf, noticesOf, Output} from './output.js';
import {kept, onKeptElsewhere} from './storage.js';
import {ownFiles, strategyChoices} from './strategies.js';
import {figuresOf, movePawns, playersOf, seatMark, storyOf} from './table.js';
import {keyFor, onThisGame, work} from './work.js';

/**
 * @typedef {import('./table.js').Table} Table
 * @typedef {import('./calls.js').Result} Result
 * @typedef {object} Sitting
 * @property {string[]} lineup
 * @property {string} seed
 * @property {string} hash  Of the game that it began on.
 * @property {import('./calls.js').Files} files  The user's strategy, as it was then.
 * @property {string[]} answers
 * @property {number[]} marks  How many answers there were before each thing that a person did.
 */

const output = new Output();
const reviewed = new Output();
const heading = el('div', {className: 'heading'});
export const playView = el('section', {id: 'play'}, heading, output.element);

let eventsKnown = 0;
let isMoving = false;
let shownKey = '';

/** @returns {Sitting | null} */
const keptSitting = () => kept.get(keyFor('sitting'));

/**
 * @param {Sitting} sitting @param {import('./output.js').Controls} controls @param {string[]} flags
 * @returns {Promise<Result>}
 */
async function play({lineup, seed, answers, files}, controls, ...flags) {
  if (flags.length || lineup.includes('learned')) await afterLearning(controls);
  /** @type {import('./calls.js').Argument[]} */
  const more = [
    ['lineup', lineup.join()],
    ['seating', 'fixed'],
    ['seed', seed],
    ['pause', ''],
  ];
  if (answers.length) more.push(['answers', answers.join()]);
  for (const flag of flags) more.push([flag, '']);
  const result = await call(onThisGame('play', more, files), controls);
  if (result.stopped) throw new DOMException('stopped', 'AbortError');
  return result;
}

/**
 * The sitting is kept only once it has been played, so a refused answer loses nothing.
 * @param {Sitting} sitting
 */
async function goOn(sitting, /** @type {string[]} */ ...flags) {
  isMoving = true;
  reviewed.cancel();
  await output.run(
    flags.length ? 'Weighing the options' : 'Playing',
    async (controls) => {
      for (let next = sitting; ; next = {...next, answers: [...next.answers, '0']}) {
        const result = await play(next, controls, ...flags);
        /** @type {Table} */
        const table = JSON.parse(result.json).results;
        if (table.question?.options.length === 1 && !table.question.pause) continue;
        kept.set(keyFor('sitting'), next);
        return showTable(next, result, table);
      }
    },
    {canStop: true, dims: false},
  );
  isMoving = false;
}

/** @param {Sitting} sitting @param {string[]} words */
function answer(sitting, ...words) {
  if (!isMoving)
    goOn({...sitting, answers: [...sitting.answers, ...words], marks: [...sitting.marks, sitting.answers.length]});
}

/** @param {Sitting} sitting */
const takeBack = (sitting) =>
  goOn({...sitting, answers: sitting.answers.slice(0, sitting.marks.at(-1)), marks: sitting.marks.slice(0, -1)});

/** @param {Sitting} sitting */
function luckForm(sitting) {
  const spin = el('input', {name: 'spin', inputMode: 'numeric', size: 6, autocomplete: 'off'});
  const decks = work.outline?.parts.filter((part) => part.can_be_told) ?? [];
  const cards = el(
    'select',
    {name: 'card'},
    ...decks.map(({path, title, rows}) =>
      el(
        'optgroup',
        {label: title},
        ...rows.map(({id, cells}) => new Option(cells.name ?? id, `${path.slice('decks.'.length)}=${id}`)),
      ),
    ),
  );
  const spins = el('form', {className: 'row'}, labelled('The next spin is', spin), el('button', {}, 'Force the spin'));
  spins.onsubmit = (event) => {
    event.preventDefault();
    if (spin.value.trim())
      answer(
        sitting,
        ...spin.value
          .trim()
          .split(/[\s,]+/)
          .map((number) => `spin=${number}`),
      );
  };
  return el(
    'details',
    {className: 'luck', open: Boolean(playView.querySelector('.luck[open]'))},
    el('summary', {}, 'Try a rule: force a spin or a card'),
    spins,
    decks.length > 0 &&
      row(
        labelled('The next card is', cards),
        button('Force the card', () => answer(sitting, cards.value)),
      ),
    note('It goes to whoever next spins, or draws from that deck. For several dice, give a number for each.'),
  );
}

/** @param {Sitting} sitting @param {import('./table.js').Question} question @param {ReturnType<figuresOf>} figureAt */
function questionOf(sitting, {seat, decision, options, pause, hint, forced = []}, figureAt) {
  // What has not come up yet can leave the answers without changing the past.
  const unforce = () => {
    const gone = new Set();
    for (const word of forced)
      gone.add(sitting.answers.map((given, at) => given === word && !gone.has(at)).lastIndexOf(true));
    const marks = sitting.marks
      .filter((at) => !gone.has(at))
      .map((at) => at - [...gone].filter((place) => place < at).length);
    goOn({...sitting, answers: sitting.answers.filter((_, at) => !gone.has(at)), marks});
  };
  const choices = options.map((words, index) =>
    el(
      'button',
      {className: 'option', onclick: () => answer(sitting, String(index))},
      el('span', {}, pause ? 'Spin' : words),
      hint &&
        el(
          'span',
          {className: 'hint'},
          'wins ',
          figureAt(`question.hint.options.${index}.win_share`),
          hint.options[index].clearly_worse && '; clearly worse on the same luck: ',
          figureAt(`question.hint.options.${index}.against_best`),
        ),
    ),
  );
  return el(
    'div',
    {className: 'question'},
    el('h3', {}, seatMark(seat), pause ? 'Your turn' : `You decide: ${decision.replaceAll('_', ' ')}`),
    el('div', {className: 'options'}, ...choices),
    forced.length > 0 && row(note(`Forced: ${forced.join(', ')}`), button('Leave it to luck', unforce)),
    row(
      button('Hint', () => goOn(sitting, 'hint'), {disabled: Boolean(pause || hint)}),
      button('Take back', () => takeBack(sitting), {disabled: !sitting.marks.length}),
    ),
    luckForm(sitting),
  );
}

/** @param {Sitting} sitting @param {Result} result */
function endingOf(sitting, result) {
  const review = () =>
    reviewed.run(
      'Looking back',
      async (controls) => {
        const whole = await play(sitting, controls, 'review');
        reviewed.show(
          rendered(
            whole.sections
              .slice(2)
              .map(({html}) => html)
              .join(''),
          ),
          footerOf(whole, sitting.files),
        );
      },
      {canStop: true},
    );
  reviewed.show();
  review();
  return el(
    'div',
    {className: 'ending'},
    rendered(result.sections[1].html),
    row(button('Take back', () => takeBack(sitting), {disabled: !sitting.marks.length})),
    reviewed.element,
  );
}

/** @param {Sitting} sitting @param {Result} result @param {Table} table */
function showTable(sitting, result, table) {
  const figureAt = figuresOf(result);
  const hadFocus = playView.contains(document.activeElement);
  fill(
    heading,
    el('h2', {}, 'Play'),
    button('New game', () => showSetup(sitting)),
  );
  output.show(
    table.question ? questionOf(sitting, table.question, figureAt) : endingOf(sitting, result),
    playersOf(table, figureAt),
    el('h3', {}, 'The story so far'),
    storyOf(table.events, eventsKnown),
    ...noticesOf(result),
    footerOf(result, sitting.files),
  );
  if (playView.offsetParent !== null) movePawns(table, eventsKnown || Infinity);
  eventsKnown = table.events.length;
  if (hadFocus)
    /** @type {HTMLElement | null} */ (playView.querySelector('.option, .ending button'))?.focus({preventScroll: true});
}

/** @param {Sitting | null} [earlier] */
function showSetup(earlier) {
  output.cancel();
  reviewed.cancel();
  movePawns(null);
  eventsKnown = 0;
  const seats = el('div', {className: 'fields'});
  const chosen = () => [...seats.querySelectorAll('select')].map(({value}) => value);
  const showSeats = (/** @type {string[]} */ lineup) =>
    fill(
      seats,
      ...numbersFrom(1, Number(count.value)).map((seat, index) =>
        el(
          'div',
          {className: 'field'},
          labelled(
            `Seat ${seat}`,
            select([['you', 'a person'], ...strategyChoices()], lineup[index] ?? 'learned', {name: `seat-${seat}`}),
          ),
        ),
      ),
    );
  const count = select(numbersFrom(1, work.outline?.max_players ?? 1), String(earlier?.lineup.length ?? tableSize()), {
    name: 'seats',
    onchange: () => showSeats(chosen()),
  });
  const seed = el('input', {
    name: 'seed',
    value: String(Math.floor(Math.random() * 1e6)),
    size: 8,
    inputMode: 'numeric',
  });
  showSeats(earlier?.lineup ?? ['you']);
  const begin = async () =>
    goOn({
      lineup: chosen(),
      seed: seed.value.trim(),
      hash: work.outline?.hash ?? '',
      files: await ownFiles(),
      answers: [],
      marks: [],
    });
  fill(
    heading,
    el('h2', {}, 'Play'),
    earlier?.hash === work.outline?.hash && earlier && button('Back to your game', () => goOn(earlier)),
  );
  output.show(
    el('p', {}, 'Sit down against strategies, or with friends at this screen.'),
    row(labelled('Players', count), labelled('Seed', seed)),
    seats,
    row(button('Start the game', begin, {className: 'primary'})),
    note(
      'learned is the best play that lifesim finds. It takes some seconds to learn a new or changed game. The same seed gives the same luck.',
    ),
  );
}

/** @param {boolean} [isEntered] */
export function showPlay(isEntered = false) {
  if (playView.offsetParent === null || !work.outline) return movePawns(null);
  const {hash} = work.outline;
  if (shownKey === (shownKey = work.source + hash) && !isEntered) return;
  const sitting = keptSitting();
  showSetup(sitting);
  if (sitting?.hash === hash) return void goOn(sitting);
  if (!sitting) return;
  output.show(
    warning('The game has changed since you sat down. Your answers may now lead elsewhere, or not fit.'),
    row(
      button('Play them on the changed game', () => goOn({...sitting, hash}), {className: 'primary'}),
      button('New game', () => showSetup(sitting)),
    ),
  );
}

onKeptElsewhere((key) => key === keyFor('sitting') && showPlay(true));
