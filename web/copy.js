// "Save a copy with this game": the single file, opening on the game as it stands here.
import {auditInHand} from './audit.js';
import {download, toBase64} from './bytes.js';
import {asFailure} from './calls.js';
import {carried, carrying} from './carried.js';
import {tell} from './dom.js';
import {call, singleFile} from './engine.js';
import {tableSize} from './figures.js';
import {kept} from './storage.js';
import {hasOwnFiles, keyFor, onThisGame, work} from './work.js';

/** The edition goes as one JSON file, without the user's folder names or anything else that their workbook holds. */
async function gameToCarry(/** @type {string} */ name) {
  const isOwn = hasOwnFiles();
  const source = isOwn ? `${name}.json` : work.source;
  const files = isOwn ? {[source]: await toBase64((await call(onThisGame('edition show', [], {}, []))).json)} : {};
  const caches = await Promise.all(
    [[], work.history.changes].map((changes) => call(onThisGame('learned', [], {}, changes))),
  );
  const audit = auditInHand();
  const result = audit && JSON.parse(audit.result.json);
  if (result && isOwn) {
    result.run.command = result.run.command.replace(/--edition (?:'[^']*'|\\'|[^\s'])+/, () => `--edition ${source}`);
    delete result.run.warnings;
    if (result.results.file?.extends) result.results.file.extends = source;
  }
  return /** @type {import('./carried.js').Carried} */ ({
    format: 1,
    id: crypto.randomUUID(),
    source,
    files,
    changes: work.history.changes,
    players: tableSize(),
    strategy: kept.get(keyFor('strategy')),
    learned: Object.assign({}, ...caches.map(({learned}) => learned)),
    audit: audit ? {json: JSON.stringify(result, null, 2), hash: audit.hash} : null,
  });
}

export async function saveCopy() {
  const name = (work.outline?.name ?? '').replace(/[^\p{L}\p{N}-]+/gu, '-').replace(/^-|-$/g, '') || 'game';
  try {
    download(`${name}-lifesim.html`, await toBase64(await carrying(await singleFile(), await gameToCarry(name))));
  } catch (error) {
    tell(`The copy was not saved: ${asFailure(error).message}`);
  }
}

/** The first time that a copy is opened, what it carries becomes the work that the browser keeps. */
export function unpackCopy() {
  if (!carried || kept.get('source')) return;
  const {source, changes, players, strategy} = carried;
  kept.set(`changes:${source}`, {changes, past: changes.length ? [[]] : [], future: []});
  kept.set(`players:${source}`, Number(players));
  kept.set(`strategy:${source}`, strategy);
}
