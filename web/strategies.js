// Writing a strategy's rules, setting two strategies against each other, and how to win.
import {download, toBase64} from './bytes.js';
import {button, el, fill, labelled, note, row, select} from './dom.js';
import {call} from './engine.js';
import {tableSize} from './figures.js';
import {afterLearning} from './learning.js';
import {footerOf, noticesOf, Output, sectionsOf} from './output.js';
import {kept} from './storage.js';
import {keyFor, onThisGame, onWorkChange, work} from './work.js';

/** @typedef {{base: string, rules: Record<string, string>}} OwnStrategy */

const OWN = 'my-strategy.json';

const writer = el('section', {id: 'write'});
const contest = el('section', {id: 'contest'});
const teacher = el('section', {id: 'how-to-win'});
const [checked, compared, explained] = [new Output(), new Output(), new Output()];
export const strategiesView = el('div', {id: 'strategies'}, contest, writer, teacher);

/** @returns {OwnStrategy} */
const ownStrategy = () => kept.get(keyFor('strategy')) ?? {base: work.outline?.plain_strategy, rules: {}};

/**
 * The user's strategy, as the file that commands read.
 * @returns {Promise<import('./calls.js').Files>}
 */
export async function ownFiles() {
  const {base, rules} = ownStrategy();
  return {
    [OWN]: await toBase64(JSON.stringify({format: 1, game: work.outline?.game, extends: base, decide: rules}, null, 2)),
  };
}

/** @returns {[string, string][]} */
export const strategyChoices = () => [
  ...(work.outline?.strategies ?? []).map((name) => /** @type {[string, string]} */ ([name, name])),
  [OWN, 'your strategy'],
];

/** @param {Output} output @param {string} doing @param {string} command @param {import('./calls.js').Argument[]} more */
function report(output, doing, command, more) {
  output.run(
    doing,
    async (controls) => {
      const files = await ownFiles();
      if (more.some(([, value]) => value.includes('learned'))) await afterLearning(controls);
      const result = await call(onThisGame(command, more, files), controls);
      output.show(note(result.subtitle), ...noticesOf(result, false), sectionsOf(result), footerOf(result, files));
    },
    {canStop: true},
  );
}

/**
 * Keeps what was chosen in a list of that name.
 * @param {string} name @param {string} usual
 */
function strategyList(name, usual) {
  const chosen = /** @type {HTMLSelectElement | null} */ (strategiesView.querySelector(`[name=${name}]`))?.value ?? '';
  const choices = strategyChoices();
  return select(choices, choices.some(([value]) => value === chosen) ? chosen : usual, {name});
}

function showContest() {
  const [a, b, rivals] = [strategyList('a', 'learned'), strategyList('b', 'random'), strategyList('rivals', 'learned')];
  const compare = () =>
    report(compared, 'Comparing', 'compare', [
      ['a', a.value],
      ['b', b.value],
      ...(tableSize() > 1
        ? [
            /** @type {[string, string]} */ ([
              'against',
              Array(tableSize() - 1)
                .fill(rivals.value)
                .join(),
            ]),
          ]
        : []),
      ['games', [a, b, rivals].some(({value}) => value === 'search') ? '1000' : '100000'],
    ]);
  fill(
    contest,
    el('h2', {}, 'Set two against each other'),
    row(
      labelled('A', a),
      labelled('B', b),
      labelled('Their rivals', rivals),
      button('Compare', compare, {className: 'primary'}),
    ),
    compared.element,
  );
}

function showTeacher() {
  const strategy = strategyList('teacher', 'learned');
  fill(
    teacher,
    el('h2', {}, 'How to win'),
    row(
      labelled('As played by', strategy),
      button('Explain', () => report(explained, 'Explaining', 'explain', [['', strategy.value]]), {
        className: 'primary',
      }),
    ),
    explained.element,
  );
}

/** @param {import('./calls.js').Fact[]} facts @param {HTMLTextAreaElement} rule */
function factList(facts, rule) {
  const items = facts.map(({name, meaning}) =>
    el(
      'li',
      {},
      button(name, () => {
        rule.setRangeText(name, rule.selectionStart, rule.selectionEnd, 'end');
        rule.dispatchEvent(new Event('input'));
        rule.focus();
      }),
      el('small', {}, meaning),
    ),
  );
  const filter = el('input', {
    type: 'search',
    placeholder: 'Search',
    oninput: () => {
      for (const item of items) item.hidden = !item.textContent?.toLowerCase().includes(filter.value.toLowerCase());
    },
  });
  return [row(labelled('Facts that it may use', filter)), el('ul', {className: 'facts'}, ...items)];
}

/** @param {string} [decisionName] */
function showWriter(decisionName) {
  const {list, facts} = work.outline?.decisions ?? {list: [], facts: []};
  const decision = list.find(({name}) => name === decisionName) ?? list[0];
  if (!decision)
    return fill(
      writer,
      el('h2', {}, 'Write a rule'),
      note('This game has no decisions, so every strategy plays it alike.'),
    );
  const own = ownStrategy();
  const rule = el('textarea', {name: 'rule', rows: 4, spellcheck: false, value: own.rules[decision.name] ?? ''});
  const check = () =>
    checked.run('Checking', async (controls) => {
      await new Promise((resolve) => setTimeout(resolve, 250)); // for a pause in the typing
      if (own.base === 'learned') await afterLearning(controls);
      const shown = await call(onThisGame('strategy show', [['', OWN]], await ownFiles()), controls);
      if (!rule.value.trim()) rule.placeholder = JSON.parse(shown.json).decide?.[decision.name] ?? '';
      const count = Object.keys(own.rules).length;
      checked.show(
        note(
          count
            ? `Your strategy is sound, and has its own rule for: ${Object.keys(own.rules).join(', ')}.`
            : `It has no rule of its own yet, and plays as ${own.base}.`,
        ),
      );
    });
  const keep = () => {
    own.base = base.value;
    own.rules = Object.fromEntries(
      Object.entries({...own.rules, [decision.name]: rule.value.trim()}).filter(
        ([name, text]) => text && list.some((known) => known.name === name),
      ),
    );
    kept.set(keyFor('strategy'), own);
    check();
  };
  const base = select(work.outline?.strategies.filter((name) => name !== 'search') ?? [], own.base, {
    name: 'base',
    onchange: keep,
  });
  const decisions = select(
    list.map(({name}) => name),
    decision.name,
    {
      name: 'decision',
      onchange: () => {
        showWriter(decisions.value);
        /** @type {HTMLElement} */ (writer.querySelector('[name=decision]')).focus();
      },
    },
  );
  rule.oninput = keep;
  const tryIt = () => {
    for (const [name, value] of [
      ['a', OWN],
      ['b', own.base],
    ])
      /** @type {HTMLSelectElement} */ (contest.querySelector(`[name=${name}]`)).value = value;
    /** @type {HTMLElement} */ (contest.querySelector('.primary')).click();
    contest.scrollIntoView({block: 'nearest'});
  };
  fill(
    writer,
    el('h2', {}, 'Write a rule'),
    row(labelled('Start from', base), labelled('Decision', decisions)),
    note(`Options: ${decision.options}`),
    el(
      'div',
      {className: 'field'},
      labelled(decision.yes_or_no ? 'Say yes when' : 'Take the option with the highest', rule),
    ),
    checked.element,
    row(
      button('Try it', tryIt, {className: 'primary'}),
      button('Save your strategy', async () => download(OWN, (await ownFiles())[OWN])),
    ),
    ...factList([...decision.facts, ...facts], rule),
  );
  return check();
}

let shownHash = '';

/** The results are of one game, so they go when it changes. */
export function showStrategies() {
  if (!work.outline || strategiesView.offsetParent === null || shownHash === work.source + work.outline.hash) return;
  shownHash = work.source + work.outline.hash;
  for (const output of [compared, explained]) output.cancel();
  compared.show(note('A and B take the same seat, against the same rivals, on the same spins and cards.'));
  explained.show(
    note('It finds a few rules that a player can remember, and what each is worth. That takes some seconds.'),
  );
  showContest();
  showTeacher();
  showWriter(/** @type {HTMLSelectElement | null} */ (writer.querySelector('[name=decision]'))?.value);
}

onWorkChange(showStrategies);
