// Making elements. Text goes in as text; only HTML that lifesim has escaped goes through `rendered`.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]> & {role?: string}} [properties]
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, properties = {}, ...children) {
  return fill(Object.assign(document.createElement(tag), properties), ...children);
}

/** @template {Element} T @param {T} parent @param {Child[]} children */
export function fill(parent, ...children) {
  parent.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
  return parent;
}

/** @param {string} html */
export function rendered(html) {
  const holder = el('template');
  holder.innerHTML = html;
  return holder.content;
}

/** @param {Child} words @param {() => unknown} action @param {Partial<HTMLButtonElement>} [properties] */
export const button = (words, action, properties = {}) =>
  el('button', {type: 'button', onclick: () => action(), ...properties}, words);

/** @param {Child[]} children */
export const row = (...children) => el('div', {className: 'row'}, ...children);

/** @param {string} words @param {HTMLElement} control */
export const labelled = (words, control) => el('label', {}, el('span', {}, words), control);

/** @param {string} text */
export const note = (text) => el('p', {className: 'note'}, text);

/** @param {string} text */
export const warning = (text) => el('p', {className: 'warning'}, text);

/** @param {string} text */
export const errorBox = (text) => el('p', {className: 'error', role: 'alert'}, text);

/**
 * @param {(string | [value: string, words: string])[]} choices
 * @param {string} chosen
 * @param {Partial<HTMLSelectElement>} [properties]
 */
export function select(choices, chosen, properties = {}) {
  const options = choices.map((choice) => {
    const [value, words] = typeof choice === 'string' ? [choice, choice] : choice;
    return new Option(words, value, false, value === chosen);
  });
  return el('select', properties, ...options);
}

/** @param {number} first @param {number} last */
export const numbersFrom = (first, last) => Array.from({length: last - first + 1}, (_, index) => String(first + index));

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * One line across the top, which replaces any of its kind.
 * @param {string} kind @param {Child[]} children
 */
export function banner(kind, ...children) {
  const old = document.getElementById(`banner-${kind}`);
  const fresh = el('div', {id: `banner-${kind}`, className: 'banner'}, ...children);
  if (old?.isEqualNode(fresh)) return;
  old?.remove();
  if (children.length) byId('banners').append(fresh);
}

/**
 * A banner that can be closed.
 * @param {string} text
 */
export const tell = (text) =>
  banner(
    'news',
    el('span', {}, text),
    button('Close', () => banner('news')),
  );
