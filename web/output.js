// The place where one kind of run shows its progress, its failure or its result. A newer run cancels the older.
import {download, toBase64} from './bytes.js';
import {asFailure, wasCancelled} from './calls.js';
import {button, el, errorBox, fill, note, rendered, row, tell, warning} from './dom.js';
import {call} from './engine.js';
import {work} from './work.js';

/**
 * @typedef {import('./calls.js').Call} Call
 * @typedef {import('./calls.js').Result} Result
 * @typedef {Required<import('./calls.js').Controls>} Controls
 */

/** @param {string} name @param {Call} request  One that gives a file. */
export async function save(name, request) {
  try {
    download(name, (await call(request)).file);
    return true;
  } catch (error) {
    tell(`${name} was not saved: ${asFailure(error).message}`);
    return false;
  }
}

/**
 * How to save a result, and to get it again without the page.
 * @param {Result} result @param {import('./calls.js').Files} [made]  Files that exist only here.
 */
export function footerOf(result, made = {}) {
  const name = () => `${work.outline?.name}-${result.line.split(' ')[1]}`;
  /** @param {string} format @param {string} words */
  const saver = (format, words) =>
    button(words, async () =>
      save(`${name()}.${format}`, {
        command: 'report',
        arguments: [['', 'result.json']],
        files: {'result.json': await toBase64(result.json)},
        format,
      }),
    );
  const needed = Object.keys(made).filter((file) => result.read.includes(file));
  return el(
    'details',
    {className: 'again'},
    el('summary', {}, 'Save this, or run it from a command line'),
    row(saver('html', 'Save as a page'), saver('csv', 'Save as CSV'), saver('json', 'Save as JSON')),
    el('pre', {}, ...result.line.split(/( )/).map((word) => (word.startsWith('--') ? el('span', {}, word) : word))),
    ...needed.map((file) =>
      row(
        note('That command also reads'),
        button(file, () => download(file, made[file])),
      ),
    ),
  );
}

/**
 * Those of the edition itself stand over the board already.
 * @param {Result} result
 */
export const noticesOf = (result, besideBoard = true) =>
  result.notices.filter((text) => !besideBoard || !work.outline?.notices.includes(text)).map(warning);

/** @param {Result} result */
export const sectionsOf = (result) => rendered(result.sections.map((section) => section.html).join(''));

export class Output {
  #cancel = new AbortController();
  status = el('div', {className: 'status'});
  #body = el('div');
  element = el('div', {className: 'output'}, this.status, this.#body);

  /** @param {import('./dom.js').Child[]} children */
  show(...children) {
    const wasOpen = this.#body.querySelector('.again[open]');
    const focused = this.#body.contains(document.activeElement) ? document.activeElement : null;
    fill(this.#body, ...children);
    if (wasOpen) this.#body.querySelector('.again')?.setAttribute('open', '');
    const again = [...this.#body.querySelectorAll('summary, button')].find(
      (control) => control.textContent === focused?.textContent,
    );
    /** @type {HTMLElement | undefined} */ (again)?.focus({preventScroll: true});
    this.element.classList.remove('stale');
  }

  cancel() {
    this.#cancel.abort();
    this.element.classList.remove('busy');
    fill(this.status);
  }

  /**
   * What is shown stays, dimmed, until the task shows something new. It gives whether the task ran to its end.
   * @param {string} doing @param {(controls: Controls) => Promise<unknown>} task
   */
  async run(doing, task, {canStop = false, dims = true} = {}) {
    this.cancel();
    const {signal: cancel} = (this.#cancel = new AbortController());
    const stopper = new AbortController();
    const bar = el('progress', {max: 1, ariaLabel: doing});
    const words = el('span', {}, `${doing}…`);
    const stopButton = button('Stop', () => {
      stopper.abort();
      stopButton.disabled = true;
    });
    fill(this.status, el('div', {className: 'working'}, bar, words, canStop && stopButton));
    this.element.classList.add('busy');
    this.element.classList.toggle('stale', dims);
    /** @param {import('./calls.js').Progress} progress */
    const onProgress = ({stage, done}) => {
      if (done > 0) bar.value = done;
      words.textContent = stage && stage !== doing.toLowerCase() ? `${doing}: ${stage}…` : `${doing}…`;
    };
    try {
      await task({cancel, stop: stopper.signal, onProgress});
      if (!cancel.aborted) this.cancel();
      return true;
    } catch (error) {
      if (cancel.aborted) return false;
      this.cancel();
      if (!wasCancelled(error)) fill(this.status, errorBox(asFailure(error).message));
      return false;
    }
  }
}
