// Puts the views on the page, and shows the one that the address names.
import {auditView} from './audit.js';
import {onPickSpace} from './board.js';
import {changesElement, mistakesElement} from './changes.js';
import {isDamaged} from './carried.js';
import {unpackCopy} from './copy.js';
import {byId, el, fill, note, tell} from './dom.js';
import {editorElement, focusEditor, pickRow} from './editor.js';
import {boardPane, figuresElement, showFigures} from './figures.js';
import {gamesView, showGames} from './games.js';
import {followNamed, lookAtNamed, named} from './own-files.js';
import {playView, showPlay} from './play.js';
import {keptInTab} from './storage.js';
import {showStrategies, strategiesView} from './strategies.js';
import {onWorkChange, openGame, work} from './work.js';

const opening = note('Opening the game…');
/** @type {Record<string, HTMLElement>} */
const views = {
  games: gamesView,
  board: el('div', {id: 'design'}, mistakesElement, figuresElement, editorElement, changesElement),
  audit: auditView,
  play: playView,
  strategies: strategiesView,
};
let shownView = '';

function showView() {
  const asked = location.hash.slice(1);
  const wanted = !work.source ? 'games' : Object.hasOwn(views, asked) ? asked : 'board';
  // With no sound game there is nothing to show but its mistakes.
  const view = wanted === 'games' || work.outline ? wanted : work.failure ? 'board' : 'opening';
  const title = work.outline?.title ?? (work.source || 'lifesim');
  byId('title').textContent = title;
  document.title = work.source ? `${title}: lifesim workbench` : 'lifesim workbench';
  for (const [name, element] of Object.entries({...views, opening})) element.hidden = name !== view;
  for (const element of [figuresElement, editorElement]) element.hidden = !work.outline;
  byId('board-pane').hidden = !work.outline || !['board', 'audit', 'play'].includes(view);
  for (const link of /** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll('#top nav a'))) {
    link.hidden = !work.source;
    link.ariaCurrent = link.hash === `#${view}` ? 'page' : null;
  }
  showFigures();
  if (view === shownView) return;
  document.body.dataset.view = shownView = view;
  byId('side').scrollTop = 0;
  if (view === 'games') showGames();
  showPlay(true);
  showStrategies();
}

async function begin() {
  fill(byId('board-pane'), ...boardPane);
  fill(byId('side'), opening, ...Object.values(views));
  for (const view of Object.values(views)) view.hidden = true;
  onPickSpace((id) => {
    if (shownView === 'play') return;
    location.hash = 'board';
    showView();
    pickRow('board', id);
    focusEditor();
  });
  onWorkChange(showView);
  onWorkChange(() => showPlay());
  addEventListener('hashchange', showView);
  unpackCopy();
  if (isDamaged) tell('The game in this copy is damaged, or is from a newer lifesim. Ask for a new copy.');
  await lookAtNamed();
  const source = keptInTab.get('source') ?? named.source;
  if (source) await openGame(source, source === named.source ? named.files : undefined);
  showView();
  followNamed();
}

begin();
