// The JSON that `crates/web` reads and writes, and that `xtask/src/live.rs` stores for a listing.
// A field whose name ends in `html`, and a drawing, is markup in which the wasm has escaped all text.

/** @typedef {Record<string, string>} Files Each file's text, by its name. */

/**
 * @typedef {object} Bundle
 * @property {Files} files
 * @property {string[]} shared The files that belong to the book's target, and not to the listing.
 * @property {string | null} main
 * @property {Record<string, string>} runs Command lines, by name.
 * @property {string} flags What to select for, as in `--mattr +m`.
 * @property {{files: Files} | null} checks All that judges an exercise. Its files are not the reader's to edit.
 * @property {string | null} edition A word that changes when that does.
 */

/**
 * All that a reader has chosen and typed. Links and saved drafts hold one, so a field may be added
 * but never changed.
 * @typedef {object} State
 * @property {Files} files
 * @property {string[]} [shared] Those that are kept in a menu, and have no tab.
 * @property {string} [file] The one in the editor.
 * @property {string} [main]
 * @property {string} [dump]
 * @property {number} [block] Its position in the dump.
 * @property {number} [steps] How many decisions are shown, if not all.
 * @property {string} [node] The one that is explained.
 * @property {string} [flags]
 * @property {string} [command] If the reader has chosen one.
 * @property {string} [view]
 * @property {Record<string, string>} [runs] The command lines of the listing that it came from.
 * @property {string} [origin] In the address of an opened link: the name that work on it is stored under.
 */

/**
 * Text of the reader's that a change took away. It is stored, so a field may be added but never changed.
 * @typedef {object} Piece
 * @property {"file" | "command" | "flags"} kind
 * @property {string} name The file's, or what to call the line.
 * @property {string} text
 * @property {number} time When it went, as `Date.now` gives it.
 */

/**
 * That an exercise was once solved. It is stored, so a field may be added but never changed. It may
 * also be just `true`, which has no edition, and whose answer is the reader's edits.
 * @typedef {object} Tick
 * @property {Files} files The answer: those of the reader's own files that they had changed.
 * @property {string | null} edition That of the exercise, when the answer was last judged.
 * @property {boolean} passes Whether it passed then.
 */

/**
 * @typedef {object} Diagnostic
 * @property {"error" | "warning" | "note"} severity
 * @property {string} code
 * @property {string} message
 * @property {{file: string, start: [number, number], end: [number, number]} | null} place
 * @property {string} html
 */

/**
 * @typedef {object} Decision
 * @property {string} node
 * @property {string | null} opcode
 * @property {boolean} decided
 * @property {string} [pattern]
 * @property {string[]} [needs]
 * @property {boolean} [custom]
 * @property {{ place: string, text: string }[]} [cxx] The lines of C++ that took the node.
 */

/**
 * @typedef {object} Answer
 * @property {string} [refusal] Why there is no answer.
 * @property {boolean} [isTransient] Whether asking again may give one.
 * @property {Diagnostic[]} [diagnostics]
 * @property {number} [status] Of a run, like the next three.
 * @property {string} [out]
 * @property {string} [err]
 * @property {string} [html]
 * @property {string[]} [reads] Of an outline, like the next.
 * @property {boolean | null} [hasTarget] `null` if the file has an error.
 * @property {string[]} [blocks] Of a selection, like the next six.
 * @property {number} [block]
 * @property {string} [before]
 * @property {string | null} [after]
 * @property {Decision[]} [decisions]
 * @property {string[]} [instructions]
 * @property {string} [whyHtml]
 * @property {{goal: string, faultHtml: string | null}[]} [findings] Of the judge, like the next.
 * @property {string[]} [notes]
 */

/**
 * One tab of a workbench's results.
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {() => {ask: string, command?: string, dump?: string}} request What to ask the wasm, besides the files.
 * @property {(answer: Answer) => boolean} show Says whether the answer had a result in it.
 */

export {};
