// What is seen at the table: pawns, hands, money and the story so far.
import {markSpaces, placePawns, revealSpace, startSpace} from './board.js';
import {el, rendered} from './dom.js';

/**
 * @typedef {{turn: number, seat: number, event: string, text: string, space?: string, car?: number}} GameEvent
 * @typedef {{seat: number, strategy: string, space?: string, numbers: Record<string, number>, spaces: string[],
 *   cards: {deck: string, text?: string}[], cars?: {car: number, space?: string, pegs: number, home: boolean}[]}} Player
 * @typedef {{seat: number, decision: string, options: string[], pause?: boolean, forced?: string[],
 *   hint?: {options: {clearly_worse: boolean}[]}}} Question
 * @typedef {{players: Player[], events: GameEvent[], question?: Question}} Table
 * @typedef {import('./board.js').Pawn} Pawn
 */

const MOST_SEATS = 6;
const STEP_MS = 320;
const LONGEST_WALK_MS = 2_500;
const MOST_EVENTS_TOLD = 400;

/** @param {number} seat */
export const seatMark = (seat) => el('span', {className: `seat s${seat - 1}`}, el('b', {}, String(seat)));

/**
 * Finds a figure as lifesim has worded it. The story, which is long, has none.
 * @param {import('./calls.js').Result} result
 */
export function figuresOf(result) {
  const content = rendered(
    result.sections
      .slice(1)
      .map(({html}) => html)
      .join(''),
  );
  return (/** @type {string} */ path) => content.querySelector(`[data-path="results.${CSS.escape(path)}"]`);
}

/** @param {Table} table @param {ReturnType<figuresOf>} figureAt */
export function playersOf({players, question}, figureAt) {
  const chip = (/** @type {string} */ kind, /** @type {import('./dom.js').Child} */ words) =>
    el('li', {}, el('small', {}, `${kind} `), words);
  return el(
    'ul',
    {className: 'players'},
    ...players.map(({seat, strategy, numbers, cards, spaces, cars}) =>
      el(
        'li',
        {className: seat === question?.seat ? 'asked' : ''},
        el('h3', {}, seatMark(seat), strategy),
        el(
          'ul',
          {className: 'numbers'},
          ...Object.keys(numbers).map((name) => chip(name, figureAt(`players.${seat - 1}.numbers.${name}`))),
        ),
        el(
          'ul',
          {className: 'hand'},
          ...cards.map(({deck, text = 'face down'}) =>
            chip(deck, el('span', {title: text}, seat === question?.seat ? text : text.split(' (')[0])),
          ),
          spaces.length > 0 && chip('owns', spaces.join(', ')),
          ...(cars ?? []).map(({car, space, pegs, home}) =>
            chip(`car ${car}`, `${home ? 'home' : space === undefined ? 'at start' : `on ${space}`}, pegs: ${pegs}`),
          ),
        ),
      ),
    ),
  );
}

/**
 * The latest turn comes first.
 * @param {GameEvent[]} events @param {number} known  How many were told before.
 */
export function storyOf(events, known) {
  /** @type {HTMLElement[]} */
  const turns = [];
  events.forEach(({turn, seat, event, text}, index) => {
    if (index < events.length - MOST_EVENTS_TOLD || event === 'turn') return;
    if (turns[0]?.dataset.turn !== String(turn)) {
      turns.unshift(el('li', {}, el('small', {}, turn ? `Turn ${turn}` : 'Setting up')));
      turns[0].dataset.turn = String(turn);
    }
    turns[0].append(el('p', {className: index < known ? '' : 'new'}, seatMark(seat), text));
  });
  return el('ol', {className: 'story', tabIndex: 0, ariaLabel: 'The story so far'}, ...turns);
}

/** @param {number} seat @param {string} space @param {number} [car] @returns {Pawn} */
const pawnOf = (seat, space, car) => ({
  key: `${seat}.${car}`,
  seat,
  space,
  words: car ? `${seat}.${car}` : String(seat),
});

/** @param {Table} table */
function pawnsOf({players, events}) {
  const hasCars = events.some(({car}) => car) || !document.querySelector('.tile.gate');
  return players.flatMap(
    ({seat, space, cars}) =>
      cars?.flatMap((car) => (car.space === undefined ? [] : [pawnOf(seat, car.space, car.car)])) ??
      (space === undefined && hasCars ? [] : [pawnOf(seat, space ?? startSpace())]),
  );
}

/** @type {Pawn[]} */
let standing = [];
let timer = 0;

/**
 * Moves the pawns one after another, by the events from `known` on.
 * @param {Table | null} table
 */
export function movePawns(table, known = Infinity) {
  clearTimeout(timer);
  const last = table ? pawnsOf(table) : [];
  for (let seat = 1; seat <= MOST_SEATS; ++seat) markSpaces(`owned-${seat}`, table?.players[seat - 1]?.spaces ?? []);
  const isCalm = matchMedia('(prefers-reduced-motion: reduce)').matches;
  const moves = isCalm
    ? []
    : (table?.events.slice(known) ?? []).filter(({event}) => event === 'land' || event === 'pass');
  const pause = Math.min(STEP_MS, LONGEST_WALK_MS / moves.length);
  let pawns = standing;
  standing = last;
  const step = () => {
    const move = moves.shift();
    const moved = move ? [pawnOf(move.seat, move.space ?? '', move.car)] : [];
    pawns = move ? [...pawns.filter(({key}) => key !== moved[0].key), ...moved] : last;
    placePawns(pawns);
    revealSpace(move?.space ?? last.find(({seat}) => seat === table?.question?.seat)?.space);
    if (move) timer = setTimeout(step, pause);
  };
  step();
}
