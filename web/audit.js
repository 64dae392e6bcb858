// The audit, whose faults can be shown on the board, remedied or marked as intended.
import {markSpaces, revealSpace} from './board.js';
import {toBase64} from './bytes.js';
import {asFailure, wasCancelled} from './calls.js';
import {carried} from './carried.js';
import {button, el, errorBox, fill, labelled, note, row, tell, warning} from './dom.js';
import {focusEditor, pickRow} from './editor.js';
import {call} from './engine.js';
import {tableSize} from './figures.js';
import {afterLearning} from './learning.js';
import {footerOf, noticesOf, Output, sectionsOf} from './output.js';
import {keptLarge} from './storage.js';
import {change, keyFor, onThisGame, onWorkChange, work} from './work.js';

/**
 * @typedef {{path?: string, places?: {spaces: string[], deck?: string, card?: string}, remedy: {set: string[]} | null,
 *   trade_off?: {set: string[]}}} Finding
 * @typedef {{result: import('./calls.js').Result, hash: string}} Audit
 */

const output = new Output();
const caution = el('div');
const runButton = button('Run the audit', runAudit, {className: 'primary'});
const varied = el('textarea', {name: '-vary', rows: 2, spellcheck: false});
export const auditView = el(
  'section',
  {id: 'audit'},
  el('div', {className: 'heading'}, el('h2', {}, 'Audit'), runButton),
  el(
    'details',
    {},
    el('summary', {}, 'Choose what remedies may change (--vary)'),
    el('div', {className: 'field whole'}, labelled('One value on each line, perhaps with a range', varied)),
    note('As in rules.start_cash=0..500 or board.*.amount. With none, the audit tries the numbers near each fault.'),
  ),
  caution,
  output.element,
);

/** @type {Audit | undefined} */
let audit;
let shownSource = '';
/** @type {(() => void)[]} Each brings a button up to date with the changes. */
let refreshers = [];

export const auditInHand = () => audit;

/** @returns {Promise<Audit | undefined>} */
async function carriedAudit() {
  if (!carried?.audit || carried.source !== work.source) return;
  const files = {'audit.json': await toBase64(carried.audit.json)};
  try {
    const result = await call({command: 'report', arguments: [['', 'audit.json']], files});
    return {result: {...result, line: JSON.parse(result.json).run.command}, hash: carried.audit.hash};
  } catch (error) {
    tell(`The audit in this copy cannot be read: ${asFailure(error).message}`);
  }
}

async function runAudit() {
  const hash = work.outline?.hash ?? '';
  const request = onThisGame('audit', [['players', String(tableSize())]]);
  for (const line of varied.value.split('\n')) if (line.trim()) request.arguments?.push(['vary', line.trim()]);
  runButton.disabled = true;
  await output.run(
    'Auditing',
    async (controls) => {
      await afterLearning(controls);
      audit = {result: await call(request, controls), hash};
      keptLarge.set(keyFor('audit'), audit);
      showAudit();
    },
    {canStop: true},
  );
  runButton.disabled = false;
}

/**
 * A button that makes changes, and says so once they are in place.
 * @param {string} words @param {string} done @param {() => string[]} changes @param {() => boolean} isDone
 * @param {() => void} [then]
 */
function changer(words, done, changes, isDone, then) {
  const made = button(words, async () => {
    try {
      await change(changes());
      then?.();
    } catch (error) {
      if (!wasCancelled(error)) made.parentElement?.after(errorBox(asFailure(error).message));
    }
  });
  refreshers.push(() => {
    made.disabled = isDone();
    made.textContent = made.disabled ? done : words;
  });
  return made;
}

/** @param {string} words @param {string[]} set */
const remedyButton = (words, set) =>
  changer(
    words,
    'In your changes',
    () => set,
    () => set.every((word) => work.history.changes.includes(word)),
    () => void (location.hash = 'board'),
  );

/** @param {Finding} finding */
function actionsFor({path, places, remedy, trade_off: tradeOff}) {
  const intended = () => work.outline?.intended ?? [];
  const listed = (/** @type {string[]} */ items) => items.map((item) => item.replace(/[\\|]/g, '\\$&')).join('|');
  return row(
    places &&
      places.spaces.length > 0 &&
      button('Show on the board', () => {
        markSpaces('pointed', places.spaces);
        revealSpace(places.spaces[0], 'center');
      }),
    places?.deck &&
      button(places.card ? 'Open the card' : 'Open the cards', () => {
        pickRow(`decks.${places.deck}`, places.card);
        addEventListener('hashchange', focusEditor, {once: true});
        location.hash = 'board';
      }),
    remedy && remedyButton('Try the remedy', remedy.set),
    tradeOff && remedyButton('Try them anyway', tradeOff.set),
    path &&
      changer(
        'It is intended',
        'Marked as intended',
        () => [`intended=${listed([...intended(), path])}`],
        () => intended().includes(path),
      ),
  );
}

function showAudit() {
  refreshers = [];
  markSpaces('pointed', []);
  if (!audit) {
    output.show(
      el(
        'p',
        {},
        'An audit gives a verdict on seats, routes, cards, skill, length and comebacks, says what is ' +
          'worth fixing, and tests remedies.',
      ),
      note('It takes from ten seconds to a few minutes. You can go on working meanwhile.'),
    );
    return refresh();
  }
  const report = sectionsOf(audit.result);
  /** @type {Finding[]} */
  const findings = JSON.parse(audit.result.json).results.faults ?? [];
  report.querySelectorAll('.faults > li').forEach((item, index) => item.append(actionsFor(findings[index])));
  const remedies = findings.flatMap(({remedy}) => (remedy ? [remedy.set] : []));
  if (remedies.length > 1)
    report.querySelector('.faults')?.after(row(remedyButton('Try all the remedies', [...new Set(remedies.flat())])));
  output.show(note(audit.result.subtitle), ...noticesOf(audit.result), report, footerOf(audit.result));
  refresh();
}

function refresh() {
  for (const refresher of refreshers) refresher();
  const isOutdated = audit && work.outline && audit.hash !== work.outline.hash;
  fill(
    caution,
    isOutdated && warning('The game has changed since this audit. Run it again to judge the game as it stands.'),
  );
}

onWorkChange(async () => {
  if (shownSource === work.source) return refresh();
  const source = (shownSource = work.source);
  output.cancel();
  audit = undefined;
  varied.value = '';
  showAudit();
  const stored = (await keptLarge.get(keyFor('audit'))) ?? (await carriedAudit());
  if (source !== work.source || audit) return;
  audit = stored;
  showAudit();
});
