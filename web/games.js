// Where to start: a built-in edition, an example, or a game of the user's own.
import {asFailure} from './calls.js';
import {button, el, errorBox, fill, note, row} from './dom.js';
import {call} from './engine.js';
import {named, picker} from './own-files.js';
import {kept} from './storage.js';
import {openGame, work} from './work.js';

/** @typedef {{name: string, title: string, spaces: number, stand_ins: string}} Summary */

const own = el('div');
const lists = el('div');
const [file, folder] = [picker(false), picker(true)];
export const gamesView = el(
  'div',
  {id: 'games'},
  el(
    'section',
    {className: 'drop'},
    el('h2', {}, 'Your own game'),
    el('p', {}, 'Drop a workbook, a JSON file or a folder of sheets anywhere on this page. It is never written to.'),
    row(
      button('Open a file', file.pick, {className: 'primary'}),
      button('Open a folder', folder.pick),
      file.input,
      folder.input,
    ),
    own,
    note('No file yet? Open a game below, and save it as a new workbook.'),
  ),
  lists,
);

export const pickAgain = () => (work.source in work.files ? file : folder).pick();

/** @param {string} source */
export function start(source) {
  location.hash = 'board';
  return openGame(source, source === named.source ? named.files : undefined);
}

/** @param {string} title @param {Summary[]} games */
const listOf = (title, games) =>
  el(
    'section',
    {},
    el('h2', {}, title),
    el(
      'div',
      {className: 'games'},
      ...games.map((game) =>
        el(
          'button',
          {onclick: () => start(game.name), value: game.name},
          el('b', {}, game.title),
          el(
            'small',
            {},
            `${game.name}, ${game.spaces} space${game.spaces === 1 ? '' : 's'}${game.stand_ins && `; stand-in ${game.stand_ins}`}`,
          ),
        ),
      ),
    ),
  );

export async function showGames() {
  const sources = [...new Set([named.source, kept.get('source')])].filter(Boolean);
  fill(own, row(...sources.map((source) => button(`Carry on with ${source}`, () => start(source)))));
  if (lists.querySelector('.games')) return;
  try {
    const games = await call({command: 'games'});
    fill(lists, listOf('Built-in editions', games.built_in), listOf('Examples to copy', games.examples));
  } catch (error) {
    fill(lists, errorBox(asFailure(error).message));
  }
}
