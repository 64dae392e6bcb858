// What the page may ask of lifesim, and what comes back. sim/workbench/calls.cpp is the other end.

/**
 * @typedef {[name: string, value: string]} Argument  An operand has no name, and a flag no value.
 * @typedef {Record<string, string>} Files  Base64, by name.
 * @typedef {{command: string, arguments?: Argument[], files?: Files, format?: string}} Call
 * @typedef {{stage: string, done: number}} Progress
 *
 * @typedef {object} Controls
 * @property {AbortSignal} [cancel]  Ends the call with no reply.
 * @property {AbortSignal} [stop]  Ends it early, with what it has found.
 * @property {(progress: Progress) => void} [onProgress]
 *
 * @typedef {object} Result  Of a command.
 * @property {string} json
 * @property {string} subtitle
 * @property {string[]} notices
 * @property {{title: string, html: string}[]} sections
 * @property {string} line  The command line that gives it.
 * @property {string[]} read  The files that it read.
 * @property {boolean} stopped
 *
 * @typedef {{key: string, meaning: string, choices: string[], required: boolean, script: boolean}} Field
 * @typedef {{id: string, cells: Record<string, string>}} Row
 * @typedef {{path: string, title: string, fields: Field[], rows: Row[], can_be_told?: boolean}} Part
 * @typedef {{name: string, meaning: string}} Fact
 * @typedef {{name: string, options: string, yes_or_no: boolean, facts: Fact[]}} Decision
 * @typedef {{part: string, id: string, key: string, text: string}} Fault
 *
 * @typedef {object} Outline  Of an edition.
 * @property {string} name
 * @property {string} title
 * @property {string} game
 * @property {string} hash
 * @property {string[]} notices
 * @property {string} board  Its picture, as HTML.
 * @property {Part[]} parts  The board comes first.
 * @property {{name: string, meaning: string, keys: string[]}[]} kinds
 * @property {string[]} intended
 * @property {number} players
 * @property {number} max_players
 * @property {string[]} strategies
 * @property {string} plain_strategy  It needs no learning.
 * @property {{list: Decision[], facts: Fact[]}} decisions
 *
 * @typedef {{source?: string, stamp?: string, files?: Files, error?: string, can_copy?: boolean}} Opened
 *   What the command line named, and whether there is a single file to copy.
 */

export class Failure extends Error {
  /** @param {string} message @param {Fault[]} faults */
  constructor(message, faults = []) {
    super(message);
    this.faults = faults;
  }
}

/** @param {unknown} error */
export const wasCancelled = (error) => error instanceof DOMException && error.name === 'AbortError';

/**
 * Anything but a Failure is a fault of the page's own, and is thrown on.
 * @param {unknown} error
 */
export function asFailure(error) {
  if (error instanceof Failure) return error;
  throw error;
}
