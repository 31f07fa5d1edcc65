// The view that draws a block before and after selection, steps through it, and explains a node.

/** @import { Answer, Decision, State } from "./types.js" */

import { box, button, field, make, offer } from "./dom.js";
import { isDump } from "./files.js";

export class SelectionView {
  /** @type {Decision[]} */
  #decisions = [];
  /** @type {number | undefined} How many decisions are shown, if not all. */
  #steps;
  /** @type {string | undefined} The node that is explained. */
  #node;
  /** The dump that those two belong to. */
  #dump = "";

  #dumps = make("select", { ariaLabel: "Dump" });
  #blocks = make("select", { ariaLabel: "Block", hidden: true });
  #slider = make("input", { type: "range", min: "0", ariaLabel: "Decisions made" });
  #back = button("‹ Back", () => this.#stepTo(this.#slider.valueAsNumber - 1));
  #next = button("Step ›", () => this.#stepTo((this.#slider.valueAsNumber + 1) % (this.#decisions.length + 1)));
  #caption = make("p", { className: "step", ariaLive: "polite" });
  #stepper = box("controls stepper", this.#back, this.#slider, this.#next, this.#caption);
  #before = box("drawing before");
  #after = box("drawing after");
  #why = box("why");

  /**
   * @param {State} state
   * @param {() => string | undefined} backend The file to select with.
   * @param {() => void} changed
   */
  constructor(state, backend, changed) {
    this.state = state;
    this.backend = backend;
    this.changed = changed;
    const flags = field("Target flags", state.flags ?? "", (value) => ((state.flags = value), changed()));
    flags.placeholder = "flags, such as --mattr +m";
    const drawings = box("drawings", this.#before, this.#after);
    this.element = box("view", box("controls", this.#dumps, this.#blocks, flags), box("result", this.#stepper, drawings, this.#why));
    this.#stepper.hidden = this.#after.hidden = this.#why.hidden = true;

    this.#dumps.onchange = () => ((state.dump = this.#dumps.value), changed());
    this.#blocks.onchange = () => ((this.#steps = this.#node = undefined), changed());
    this.#slider.oninput = () => this.#stepTo(this.#slider.valueAsNumber);
    drawings.onclick = (event) => this.#explain(event);
    drawings.onkeydown = (event) => {
      if (["Enter", " "].includes(event.key)) this.#explain(event);
    };
  }

  request() {
    const { files, dump = "", flags = "" } = this.state;
    const dumps = Object.keys(files).filter(isDump);
    if (dump !== this.#dump) {
      this.#dump = dump;
      this.#steps = this.#node = undefined;
      this.#blocks.selectedIndex = 0;
    }
    offer(this.#dumps, dumps, dumps.indexOf(dump));
    const block = Math.max(0, this.#blocks.selectedIndex);
    return { ask: "selection", main: this.backend(), dump, flags, block, steps: this.#steps, node: this.#node };
  }

  /** @param {Answer} answer */
  show({ blocks = [], block = 0, before, after, decisions, instructions = [], whyHtml }) {
    if (!before) return false;
    offer(this.#blocks, blocks, block);
    this.#decisions = decisions ?? [];
    this.#stepper.hidden = this.#why.hidden = !decisions;
    this.#after.hidden = !after;

    const focused = this.#before.contains(document.activeElement);
    this.#before.innerHTML = before;
    this.#after.innerHTML = after ?? "";
    for (const drawing of [this.#before, this.#after]) {
      drawing.style.setProperty("--width", drawing.querySelector("svg")?.getAttribute("width") ?? "");
    }
    if (!decisions) return true;
    for (const node of /** @type {NodeListOf<SVGElement>} */ (this.#before.querySelectorAll("[data-node]"))) {
      Object.assign(node, { tabIndex: 0, role: "button", ariaLabel: `Explain ${node.querySelector("title")?.textContent}` });
      if (focused && node.dataset.node === this.#node) node.focus({ preventScroll: true });
    }
    this.#before.querySelector("svg")?.setAttribute("role", "group");

    const steps = Math.min(this.#steps ?? Infinity, decisions.length);
    Object.assign(this.#slider, { max: decisions.length, value: steps });
    this.#back.ariaDisabled = String(steps === 0);
    this.#next.textContent = steps === decisions.length ? "Replay" : "Step ›";
    this.#caption.textContent = this.#steps === undefined ? summary(instructions) : describe(decisions, steps);
    if (whyHtml) this.#why.innerHTML = whyHtml;
    else this.#why.replaceChildren(box("aside", "Click a node to see why it is selected as it is."));
    return true;
  }

  /** @param {number} steps */
  #stepTo(steps) {
    this.#slider.valueAsNumber = this.#steps = Math.max(0, steps);
    this.#node = this.#decisions[this.#steps - 1]?.node;
    this.changed();
  }

  /** @param {Event} event */
  #explain(event) {
    const node = /** @type {Element} */ (event.target).closest("[data-node]")?.getAttribute("data-node");
    if (!node) return;
    event.preventDefault();
    this.#node = node;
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
  const { node, opcode, decided, pattern, needs = [], custom } = decisions[steps - 1];
  const start = `${steps} of ${decisions.length}: ${node}`;
  if (!decided && needs.length > 0) return `${start} is undecided, and waits on ${needs.join(", ")}.`;
  if (opcode) return `${start} becomes ${opcode}${pattern ? `, by ${pattern}` : ""}.`;
  if (pattern) return `${start} needs no instruction, by ${pattern}.`;
  return `${start} ${custom ? "is left to the backend’s C++" : "matches no pattern"}.`;
}
