// Run in the build folder, where the engine has been linked. It writes lifesim.html.
import {execFileSync} from 'node:child_process';
import {createHash} from 'node:crypto';
import {cpSync, readFileSync, rmSync, writeFileSync} from 'node:fs';
import {createRequire} from 'node:module';
import {resolve} from 'node:path';
import {gzipSync} from 'node:zlib';

const web = resolve(import.meta.dirname, '..');
const wasm = readFileSync('lifesim-engine.wasm');

/** @param {string} entry */
const bundle = (entry) =>
  execFileSync('esbuild', [entry, '--bundle', '--minify', '--target=es2022', '--log-level=warning'], {
    encoding: 'utf8',
  });

/** @param {string} id @param {Buffer | string} content */
const dataBlock = (id, content) =>
  `<script type="application/octet-stream" id="${id}">${gzipSync(content, {level: 9}).toString('base64')}</script>`;

// The reports' style sheet is the engine's.
async function reportStyle() {
  const call = Buffer.from('{"command": "style"}');
  /** @type {any} */
  let compiled;
  let css = '';
  const host = {
    exchange: () => 0,
    take: (/** @type {number} */ start) => Buffer.from(compiled.memory.buffer).set(call, start),
    tell: (/** @type {number} */ start, /** @type {number} */ size) =>
      ({css} = JSON.parse(Buffer.from(compiled.memory.buffer, start, size).toString())),
  };
  await createRequire(import.meta.url)(resolve('lifesim-engine.js'))({
    /** @param {WebAssembly.Imports} imports @param {Function} ready */
    instantiateWasm(imports, ready) {
      const instance = new WebAssembly.Instance(new WebAssembly.Module(wasm), {...imports, host});
      compiled = instance.exports;
      ready(instance);
    },
  });
  compiled.answer(call.length, 0, 1, false);
  return css;
}

rmSync('page', {recursive: true, force: true});
cpSync(web, 'page', {recursive: true, filter: (path) => !path.includes('node_modules')});
writeFileSync('page/engine.js', "export * from './single/engine.js';");
const script = bundle('page/main.js');
const policy =
  `default-src 'none'; script-src 'sha256-${createHash('sha256').update(script).digest('base64')}' 'wasm-unsafe-eval'; ` +
  "worker-src blob:; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";
const style = (await reportStyle()) + readFileSync(`${web}/workbench.css`, 'utf8');
const ending = [
  '<p id="too-old" class="warning">This browser is too old to run lifesim, or has scripts turned off. Open this file in a ' +
    'current Chrome, Edge, Firefox or Safari.</p>',
  '<script type="application/octet-stream" id="game"></script>',
  dataBlock('worker', readFileSync('lifesim-engine.js', 'utf8') + bundle('page/single/worker.js')),
  dataBlock('engine', wasm),
  `<script type="module">${script}</script>`,
];
writeFileSync(
  'lifesim.html',
  readFileSync(`${web}/index.html`, 'utf8')
    .replace(
      /<link rel="stylesheet".*<\/script>/s,
      () => `<meta http-equiv="Content-Security-Policy" content="${policy}">\n<style>${style}</style>`,
    )
    .replace('</body>', () => `${ending.join('\n')}\n</body>`),
);
