// The list of changes, with undoing and saving, and the mistakes that keep the game from being played.
import {saveCopy} from './copy.js';
import {banner, button, el, errorBox, fill, note, row, tell} from './dom.js';
import {focusEditor, pickRow} from './editor.js';
import {pickAgain} from './games.js';
import {save} from './output.js';
import {holdsACopy, named} from './own-files.js';
import {dropChanges, hasOwnFiles, onThisGame, onWorkChange, read, redo, undo, work} from './work.js';

const list = el('div');
const undoButton = button('Undo', undo, {title: 'Ctrl+Z'});
const redoButton = button('Redo', redo, {title: 'Ctrl+Shift+Z'});
const copyButton = button('Save a copy with this game', saveCopy, {title: 'One file that opens in any browser'});
const savers = [button('Save a variant', saveVariant), button('Save a new workbook', () => saveAs('xlsx')), copyButton];

export const changesElement = el(
  'section',
  {id: 'changes'},
  el('div', {className: 'heading'}, el('h2', {}, 'Your changes'), row(undoButton, redoButton)),
  list,
  row(...savers),
);
export const mistakesElement = el('section', {id: 'mistakes', hidden: true});

/** @param {string} format */
function saveAs(format) {
  const suffix = work.history.changes.length || hasOwnFiles() ? '-changed' : '';
  return save(`${work.outline?.name}${suffix}.${format}`, {...onThisGame('save'), format});
}

async function saveVariant() {
  if ((await saveAs('json')) && hasOwnFiles())
    tell(`A variant holds only the changes, so keep it in the folder that holds ${work.source}.`);
}

function showChanges() {
  const {changes, past, future} = work.history;
  copyButton.hidden = !named.canCopy;
  undoButton.disabled = !past.length;
  redoButton.disabled = !future.length;
  for (const saver of savers) saver.disabled = !work.outline || Boolean(work.failure);
  const items = changes.map((word) =>
    el(
      'li',
      {},
      el('code', {}, word),
      button('Remove', () => dropChanges([word]), {ariaLabel: `Remove ${word}`}),
    ),
  );
  fill(
    list,
    items.length ? el('ul', {className: 'changes'}, ...items) : note('None yet. Your own file is never written.'),
    items.length > 1 && row(button('Remove all', () => dropChanges(changes))),
  );
}

function showMistakes() {
  const {failure, outline} = work;
  mistakesElement.hidden = !failure;
  if (!failure) return banner('mistakes');
  banner(
    'mistakes',
    el('span', {}, `${work.source} cannot be played as it stands. `, el('a', {href: '#board'}, 'See why.')),
  );
  const places = new Map(
    failure.faults
      .filter(({part, id}) =>
        outline?.parts.some(({path, rows}) => path === part && rows.some((shown) => shown.id === id)),
      )
      .map(({part, id}) => [`${part} ${id}`.trim(), {part, id}]),
  );
  fill(
    mistakesElement,
    el('h2', {}, 'Mistakes'),
    errorBox(failure.message),
    row(
      ...[...places].slice(0, 20).map(([words, {part, id}]) =>
        button(`Show ${words}`, () => {
          pickRow(part, id);
          focusEditor();
        }),
      ),
      button('Try again', read),
      holdsACopy() && button('Open the fixed file', pickAgain, {className: 'primary'}),
    ),
    note(
      `Fix the file and save it, or remove a change that no longer fits.${outline ? ' The board is the last one without mistakes.' : ''}`,
    ),
  );
}

onWorkChange(showChanges);
onWorkChange(showMistakes);

addEventListener('keydown', (event) => {
  const isTyping = /** @type {Element} */ (event.target).matches('input, textarea');
  if (
    isTyping ||
    changesElement.offsetParent === null ||
    !(event.ctrlKey || event.metaKey) ||
    event.key.toLowerCase() !== 'z'
  )
    return;
  event.preventDefault();
  (event.shiftKey ? redo : undo)();
});
