// The view that draws a block before and after selection, steps through it, and explains a node.

/** @import { Answer, Decision, State } from "./types.js" */

import { box, button, field, make, offer, showMarkup } from "./dom.js";
import { isDump } from "./files.js";

/**
 * Turns to a dump, and forgets the block, the step and the node of another.
 * @param {State} state
 * @param {string | undefined} dump
 */
export function chooseDump(state, dump) {
  if (dump !== state.dump) Object.assign(state, { dump, block: undefined, steps: undefined, node: undefined });
}

export class SelectionView {
  /** @type {Decision[]} */
  #decisions = [];

  #dumps = make("select", { ariaLabel: "Dump" });
  #blocks = make("select", { ariaLabel: "Block", hidden: true });
  #flags = field("Target flags", "", (value) => ((this.state.flags = value), this.changed()));
  #slider = make("input", { type: "range", min: "0", ariaLabel: "Decisions made" });
  #back = button("‹ Back", () => this.#stepTo(this.#slider.valueAsNumber - 1));
  #next = button("Step ›", () => this.#stepTo((this.#slider.valueAsNumber + 1) % (this.#decisions.length + 1)));
  #caption = make("p", { className: "step", ariaLive: "polite" });
  #stepper = box("controls stepper", this.#back, this.#slider, this.#next, this.#caption);
  #before = box("drawing before");
  #after = box("drawing after");
  #why = box("why");
  #drawn = "";

  /**
   * @param {State} state
   * @param {() => string | undefined} backend The file to select with.
   * @param {() => void} changed
   */
  constructor(state, backend, changed) {
    this.state = state;
    this.backend = backend;
    this.changed = changed;
    this.#flags.placeholder = "flags, such as --mattr +m";
    const drawings = box("drawings", this.#before, this.#after);
    this.element = box("view", box("controls", this.#dumps, this.#blocks, this.#flags), box("result", this.#stepper, drawings, this.#why));
    this.#stepper.hidden = this.#after.hidden = this.#why.hidden = true;

    this.#dumps.onchange = () => (chooseDump(state, this.#dumps.value), changed());
    this.#blocks.onchange = () => {
      Object.assign(state, { block: this.#blocks.selectedIndex, steps: undefined, node: undefined });
      changed();
    };
    this.#slider.oninput = () => this.#stepTo(this.#slider.valueAsNumber);
    drawings.onclick = (event) => this.#explain(event);
    drawings.onkeydown = (event) => {
      if (["Enter", " "].includes(event.key)) this.#explain(event);
    };
  }

  request() {
    const { files, dump = "", flags = "", block = 0, steps, node } = this.state;
    const dumps = Object.keys(files).filter(isDump);
    offer(this.#dumps, dumps, dumps.indexOf(dump));
    this.#flags.value = flags;
    return { ask: "selection", main: this.backend(), dump, flags, block, steps, node };
  }

  /** @param {Answer} answer */
  show({ blocks = [], block = 0, before, after, decisions, instructions = [], whyHtml }) {
    offer(this.#blocks, blocks, block);
    if (!before) return false;
    this.#decisions = decisions ?? [];
    this.#stepper.hidden = this.#why.hidden = !decisions;
    this.#after.hidden = !after;

    const focused = this.#before.contains(document.activeElement);
    // It is not patched, since its nodes are made into buttons below.
    if (before + Boolean(decisions) !== this.#drawn) this.#before.innerHTML = before;
    this.#drawn = before + Boolean(decisions);
    showMarkup(this.#after, after ?? "");
    for (const drawing of [this.#before, this.#after]) {
      drawing.style.setProperty("--width", drawing.querySelector("svg")?.getAttribute("width") ?? "");
    }
    if (!decisions) return true;
    for (const node of /** @type {NodeListOf<SVGElement>} */ (this.#before.querySelectorAll("[data-node]"))) {
      Object.assign(node, { tabIndex: 0, role: "button", ariaLabel: `Explain ${node.querySelector("title")?.textContent}` });
      if (focused && node.dataset.node === this.state.node) node.focus({ preventScroll: true });
    }
    this.#before.querySelector("svg")?.setAttribute("role", "group");

    const steps = Math.min(this.state.steps ?? Infinity, decisions.length);
    Object.assign(this.#slider, { max: decisions.length, value: steps });
    this.#back.ariaDisabled = String(steps === 0);
    this.#next.textContent = steps === decisions.length ? "Replay" : "Step ›";
    this.#caption.textContent = this.state.steps === undefined ? summary(instructions) : describe(decisions, steps);
    if (whyHtml) this.#why.innerHTML = whyHtml;
    else this.#why.replaceChildren(box("aside", "Click a node to see why it is selected as it is."));
    return true;
  }

  /** @param {number} steps */
  #stepTo(steps) {
    this.#slider.valueAsNumber = this.state.steps = Math.max(0, steps);
    this.state.node = this.#decisions[this.state.steps - 1]?.node;
    this.changed();
  }

  /** @param {Event} event */
  #explain(event) {
    const node = /** @type {Element} */ (event.target).closest("[data-node]")?.getAttribute("data-node");
    if (!node) return;
    event.preventDefault();
    this.state.node = node;
    this.changed();
  }
}

/** @param {string[]} instructions */
function summary(instructions) {
  const count = `${instructions.length} instruction${instructions.length === 1 ? "" : "s"}`;
  return instructions.length > 0 && instructions.length <= 8 ? `${count}: ${instructions.join(", ")}` : count;
}

/**
 * @param {Decision[]} decisions
 * @param {number} steps
 */
function describe(decisions, steps) {
  if (steps === 0) return "Nothing is selected yet. Users come before their operands.";
  const { node, opcode, decided, pattern, needs = [], custom, cxx } = decisions[steps - 1];
  const start = `${steps} of ${decisions.length}: ${node}`;
  if (!decided && needs.length > 0) return `${start} is undecided, and waits on ${needs.join(", ")}.`;
  if (cxx) return `${start} ${opcode ? `becomes ${opcode}` : "is replaced"}, by the backend’s C++${cxx.length > 0 ? ` at ${cxx[cxx.length - 1].place}` : ""}.`;
  if (opcode) return `${start} becomes ${opcode}${pattern ? `, by ${pattern}` : ""}.`;
  if (pattern) return `${start} needs no instruction, by ${pattern}.`;
  return `${start} ${custom ? "is left to the backend’s C++" : "matches no pattern"}.`;
}
