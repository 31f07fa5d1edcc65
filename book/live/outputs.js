// The views that show what a command prints.

/** @import { State, View } from "./types.js" */

import { box, button, field, showMarkup } from "./dom.js";

/**
 * @param {() => string} command
 * @param {HTMLElement[]} controls
 * @returns {View}
 */
export function outputView(command, ...controls) {
  const output = box("result printed");
  return {
    element: box("view", ...controls, output),
    request: () => ({ ask: "run", command: command() }),
    show({ status, html }) {
      if (html) showMarkup(output, html);
      else if (status === 0) output.replaceChildren(box("aside", "It prints nothing."));
      return Boolean(html) || status === 0;
    },
  };
}

/**
 * A command line for the reader to change, with the listing's own runs to start from.
 * @param {State} state
 * @param {Record<string, string>} runs
 * @param {() => string} command The reader's, or else the one that suits the file on show.
 * @param {() => void} changed
 * @returns {View}
 */
export function commandView(state, runs, command, changed) {
  /** @param {string} text */
  const run = (text) => {
    state.command = text;
    changed();
  };
  const line = field("Command", "", run);
  const choices = Object.entries(runs).map(([name, text]) => button(name, () => run(text), { title: text }));
  return outputView(() => (line.value = command()), box("controls prompt", line, ...(choices.length > 1 ? choices : [])));
}
