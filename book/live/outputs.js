// The views that show what a command prints.

/** @import { State, View } from "./types.js" */

import { box, button, field } from "./dom.js";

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
      if (html) output.innerHTML = html;
      else if (status === 0) output.replaceChildren(box("aside", "It prints nothing."));
      return Boolean(html) || status === 0;
    },
  };
}

/**
 * A command line for the reader to change, with the listing's own runs to start from.
 * @param {State} state
 * @param {Record<string, string>} runs
 * @param {() => void} changed
 */
export function commandView(state, runs, changed) {
  /** @param {string} command */
  const run = (command) => {
    state.command = command;
    changed();
  };
  const line = field("Command", state.command ?? "", run);
  const choices = Object.entries(runs).map(([name, command]) => button(name, () => run((line.value = command)), { title: command }));
  return outputView(() => line.value, box("controls prompt", line, ...(choices.length > 1 ? choices : [])));
}
