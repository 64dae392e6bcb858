// The form for one space, card or set of values.
import {markSpaces, revealSpace} from './board.js';
import {asFailure, wasCancelled} from './calls.js';
import {button, el, errorBox, fill, labelled, note, row, select} from './dom.js';
import {change, onWorkChange, pathOf, work} from './work.js';

/**
 * @typedef {import('./calls.js').Part} Part
 * @typedef {import('./calls.js').Row} Row
 * @typedef {import('./calls.js').Field} Field
 * @typedef {import('./calls.js').Fault} Fault
 */

export const editorElement = el('section', {id: 'editor'});

/** The path is empty while nothing is picked. */
let picked = {path: '', id: ''};
/** @type {Record<string, string>} Typed, but not applied yet. */
let typed = {};
/** @type {Map<string, Record<string, string>>} The same, in the rows that were left. */
const drafts = new Map();
/** @type {import('./calls.js').Failure | null} */
let refusal = null;
let shownSource = '';

/** @param {string} path @param {string} [id]  The first row, by default. */
export function pickRow(path, id) {
  drafts.set(JSON.stringify([work.source, picked]), typed);
  picked = {path, id: id ?? work.outline?.parts.find((part) => part.path === path)?.rows[0]?.id ?? ''};
  typed = drafts.get(JSON.stringify([work.source, picked])) ?? {};
  refusal = null;
  showEditor();
  if (path === 'board') revealSpace(picked.id);
  editorElement.scrollIntoView({block: 'nearest'});
}

export function focusEditor() {
  editorElement.scrollIntoView({block: 'nearest'});
  /** @type {HTMLElement | null} */ (editorElement.querySelector('form input, form textarea'))?.focus({
    preventScroll: true,
  });
}

/** @param {string} key */
const pathTo = (key) => [picked.path, picked.id, key].filter((step) => step !== '').join('.');

/** @param {import('./calls.js').Outline | null} outline @returns {[Part?, Row?]} */
function pickedIn(outline) {
  const part = outline?.parts.find(({path}) => path === picked.path);
  return [part, part?.rows.find(({id}) => id === picked.id)];
}

/** @returns {Fault[]} */
const faultsHere = () =>
  [...(work.failure?.faults ?? []), ...(refusal?.faults ?? [])].filter(
    ({part, id}) => part === picked.path && id === picked.id,
  );

/** @param {Row} shown */
async function apply({cells}) {
  const original = pickedIn(work.original)[1]?.cells;
  // A new kind drops the keys of the old one, so it goes first, and the file's values no longer stand by themselves.
  const keys = Object.keys(typed)
    .filter((key) => typed[key] !== (cells[key] ?? ''))
    .sort((a, b) => Number(b === 'kind') - Number(a === 'kind'));
  const hasNewKind = (typed.kind ?? cells.kind) !== original?.kind;
  const isChangedHere = (/** @type {string} */ key) =>
    work.history.changes.some((word) => pathOf(word) === pathTo(key));
  const restored = keys.filter((key) => !hasNewKind && isChangedHere(key) && typed[key] === (original?.[key] ?? ''));
  const applied = {...typed};
  try {
    if (keys.length)
      await change(
        keys.filter((key) => !restored.includes(key)).map((key) => `${pathTo(key)}=${typed[key]}`),
        restored.map(pathTo),
      );
    typed = Object.fromEntries(Object.entries(typed).filter(([key, text]) => applied[key] !== text));
    refusal = null;
  } catch (error) {
    if (wasCancelled(error)) return;
    refusal = asFailure(error);
  }
  showEditor();
}

/** @param {Field} field @param {Row} shown */
function controlFor({key, choices, script, required}, {cells}) {
  const value = typed[key] ?? cells[key] ?? '';
  const control = script
    ? el('textarea', {
        value,
        rows: Math.min(12, value.split('\n').length + Math.floor(value.length / 50) + 1),
        spellcheck: false,
      })
    : choices.length
      ? select(required ? choices : ['', ...choices], value)
      : el('input', {value, autocomplete: 'off'});
  control.name = key;
  control.oninput = () => {
    typed[key] = control.value;
    if (key === 'kind') showEditor();
  };
  return control;
}

/** @param {Field} field @param {Row} shown */
function fieldFor(field, shown) {
  const was = pickedIn(work.original)[1]?.cells[field.key] ?? '';
  const faults = faultsHere().filter(({key}) => key === field.key);
  const kind = field.key === 'kind' && work.outline?.kinds.find(({name}) => name === (typed.kind ?? shown.cells.kind));
  const control = controlFor(field, shown);
  if (faults.length) control.setAttribute('aria-invalid', 'true');
  return el(
    'div',
    {className: field.script ? 'field whole' : 'field'},
    labelled(field.key, control),
    was !== (shown.cells[field.key] ?? '') && el('small', {className: 'was'}, `Was ${was || 'blank'}`),
    (typed[field.key] ?? shown.cells[field.key] ?? '') !== (shown.cells[field.key] ?? '') &&
      el('small', {className: 'was'}, 'Not applied yet'),
    el('small', {}, kind && kind.meaning ? kind.meaning : field.meaning),
    ...faults.map(({text}) => errorBox(text)),
  );
}

/** @param {Part} part @param {Row} shown */
function formFor(part, shown) {
  const faults = faultsHere();
  const ofKind = work.outline?.kinds.find(({name}) => name === (typed.kind ?? shown.cells.kind))?.keys ?? [];
  const isUsual = (/** @type {Field} */ {key, required}) =>
    required ||
    key in shown.cells ||
    key in typed ||
    faults.some((fault) => fault.key === key) ||
    !(part.path === 'board' || part.path === 'rules') ||
    (part.path === 'board' && [...ofKind, 'name', 'effect'].includes(key));
  const others = part.fields.filter((field) => !isUsual(field));
  const fieldsOf = (/** @type {Field[]} */ fields) =>
    el('div', {className: 'fields'}, ...fields.map((field) => fieldFor(field, shown)));
  const isPlaced = refusal?.faults.length && refusal.faults.every((fault) => faults.includes(fault));
  const form = el(
    'form',
    {},
    fieldsOf(part.fields.filter(isUsual)),
    others.length > 0 && el('details', {}, el('summary', {}, 'More keys'), fieldsOf(others)),
    ...faults.filter(({key}) => !part.fields.some((field) => field.key === key)).map(({text}) => errorBox(text)),
    refusal && !isPlaced && errorBox(refusal.message),
    el(
      'div',
      {className: 'row actions'},
      el('button', {className: 'primary'}, 'Apply'),
      button('Close', () => pickRow('')),
      note(refusal ? 'Nothing was changed.' : 'Enter applies; in an effect, Ctrl+Enter.'),
    ),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    apply(shown);
  };
  form.onkeydown = (event) => {
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) form.requestSubmit();
    if (event.key === 'Escape')
      /** @type {SVGElement | undefined} */ (
        [...document.querySelectorAll('.tile[tabindex="0"]')].find((tile) => tile.getClientRects().length)
      )?.focus();
  };
  return form;
}

function showEditor() {
  if (shownSource !== work.source) [picked, typed, refusal] = [{path: '', id: ''}, {}, null];
  shownSource = work.source;
  const focused = editorElement.contains(document.activeElement)
    ? /** @type {HTMLInputElement} */ (document.activeElement)
    : null;
  const [part, shown] = pickedIn(work.outline);
  markSpaces('picked', picked.path === 'board' ? [picked.id] : []);
  const mistaken = (/** @type {string} */ path, /** @type {string?} */ id) =>
    work.failure?.faults.some((fault) => fault.part === path && (id === null || fault.id === id)) ? ' ⚠' : '';
  const parts = select(
    [
      ['', 'Choose…'],
      ...(work.outline?.parts ?? []).map(
        ({path, title}) => /** @type {[string, string]} */ ([path, title + mistaken(path, null)]),
      ),
    ],
    picked.path,
    {name: '-part', ariaLabel: 'What to change', onchange: () => pickRow(parts.value)},
  );
  const rows = select(
    (part?.rows ?? []).map(({id, cells}) => [
      id,
      [id, cells.name ?? cells.kind].filter(Boolean).join(': ') + mistaken(picked.path, id),
    ]),
    picked.id,
    {
      name: '-row',
      ariaLabel: 'Which one',
      hidden: !part?.rows[0]?.id,
      onchange: () => pickRow(picked.path, rows.value),
    },
  );
  fill(
    editorElement,
    el('div', {className: 'heading'}, el('h2', {}, 'Change'), row(parts, rows)),
    part && shown ? formFor(part, shown) : note('Pick a space on the board, or choose a card, rule or value here.'),
  );
  const again =
    focused && editorElement.querySelector(focused.name ? `[name="${CSS.escape(focused.name)}"]` : '.primary');
  /** @type {HTMLElement | null} */ (again)?.focus({preventScroll: true});
}

onWorkChange(showEditor);
