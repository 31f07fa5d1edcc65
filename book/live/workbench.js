// An editor over some files, beside what isel makes of them. A live listing, an exercise and the
// playground are each one of these.

/** @import { Answer, Bundle, Diagnostic, State, View } from "./types.js" */

import { Tabs, box, make, offer } from "./dom.js";
import { Editor } from "./editor.js";
import { ask } from "./engine.js";
import { definesTarget, isDump, isTableGen, roots } from "./files.js";
import { diagnosticsOf, message, refusal, tally, verdicts } from "./messages.js";
import { commandView, outputView } from "./outputs.js";
import { SelectionView } from "./selection.js";

/**
 * @typedef {object} Options
 * @property {HTMLElement[]} actions The buttons beside the files' tabs.
 * @property {boolean} [fills] Whether it fills the page, instead of growing with its text.
 * @property {(state: State) => boolean} save Told of each change; says whether it could be kept.
 * @property {() => void} [solved]
 */

export class Workbench {
  /** @type {State} */
  state = { files: {} };
  /** Resolves once the results are those of the present text. */
  settled = Promise.resolve();

  /** @type {Record<string, View>} */
  #views = {};
  /** @type {Diagnostic[]} */
  #diagnostics = [];
  #isOutdated = false;
  #isSaved = true;

  #fileTabs = new Tabs("Files", (file) => this.open(file));
  #sharedMenu = make("select", { ariaLabel: "Included files" });
  #viewTabs = new Tabs("Results", (view) => ((this.state.view = view), this.#changed()));
  #status = make("span", { className: "status", role: "status" }, "Loading isel…");
  #verdicts = make("ul", { className: "verdicts", ariaLabel: "Checks" });
  #messages = box("messages");
  #panel = make("div", { className: "results", role: "tabpanel" });

  /**
   * @param {Bundle} bundle
   * @param {Options} options
   */
  constructor(bundle, options) {
    this.bundle = bundle;
    this.options = options;
    this.editor = new Editor(!options.fills, (file, text) => ((this.state.files[file] = text), this.#changed()));
    this.#sharedMenu.onchange = () => this.open(this.#sharedMenu.value);
    const files = box("bar", this.#fileTabs.element, this.#sharedMenu, box("actions", ...options.actions));
    this.element = box(
      "workbench",
      box("source", files, this.editor.element),
      box("outcome", this.#verdicts, box("bar", this.#viewTabs.element, this.#status), this.#panel),
    );
    // mdBook would turn the page on an arrow key.
    this.element.onkeydown = (event) => event.stopPropagation();
  }

  /**
   * Starts on other files.
   * @param {State} state
   */
  load(state) {
    state = this.state = structuredClone(state);
    const changed = () => this.#changed();
    this.#views = {
      Selection: new SelectionView(state, () => this.#backend(), changed),
      Patterns: outputView(() => `isel patterns ${state.main}`),
      Records: outputView(() => `isel records ${state.main}`),
      Command: commandView(state, this.bundle.runs, changed),
    };
    this.editor.clear();
    this.#diagnostics = [];
    this.open(state.file !== undefined && Object.hasOwn(state.files, state.file) ? state.file : Object.keys(state.files)[0]);
  }

  /**
   * Shows a file, and makes it the one that the results are about.
   * @param {string} file
   */
  open(file) {
    const { state } = this;
    state.file = file;
    if (roots(state.files).includes(file) && !state.shared?.includes(file)) state.main = file;
    if (isDump(file)) state.dump = file;
    this.editor.open(file, state.files[file]);
    this.#showFiles();
    this.#changed();
  }

  #backend() {
    const { files, main } = this.state;
    return main && definesTarget(files, main) ? main : undefined;
  }

  #showFiles() {
    const { files, file } = this.state;
    const shared = Object.keys(files).filter((name) => this.state.shared?.includes(name));
    const own = Object.keys(files).filter((name) => !shared.includes(name));
    // `a.td` comes before `a.fixed.td`, and both before what is not TableGen.
    const rank = (/** @type {string} */ name) => (isTableGen(name) ? name.split(".").length : 99);
    own.sort((a, b) => rank(a) - rank(b));
    const faulty = this.#diagnostics.filter(({ severity }) => severity === "error").map(({ place }) => place?.file);
    this.#fileTabs.show([...own, ...shared.filter((name) => name === file)], file, new Set(faulty));
    offer(this.#sharedMenu, ["included…", ...shared], 0);
    this.#sharedMenu.options[0].disabled = true;
  }

  /** Edits that come while isel runs are all answered by one more run. */
  #changed() {
    this.#isOutdated = true;
    this.#isSaved = this.options.save(this.state);
    if (this.element.ariaBusy === "true") return;
    this.element.ariaBusy = "true";
    this.settled = (async () => {
      // Typing over a selection is two changes at once.
      await undefined;
      try {
        while (this.#isOutdated) {
          this.#isOutdated = false;
          await this.#run();
        }
      } finally {
        this.element.ariaBusy = "false";
      }
    })();
  }

  /** Shows the views that these files allow, and returns the chosen one. */
  #chooseView() {
    const { state } = this;
    const [names, tops] = [Object.keys(state.files), roots(state.files)];
    if (!state.main || !names.includes(state.main)) state.main = tops[0];
    if (!state.dump || !names.includes(state.dump)) state.dump = names.find(isDump);
    const offered = [state.dump && "Selection", state.main && (this.#backend() ? "Patterns" : "Records"), "Command"];
    const tabs = offered.flatMap((name) => name || []);
    const name = tabs.find((name) => name === state.view) ?? tabs[0];
    this.#viewTabs.show(tabs, name);
    const view = this.#views[name];
    if (!this.#panel.contains(view.element)) {
      this.#panel.replaceChildren(view.element);
      // Below the controls, so that a field does not move while the reader types in it.
      view.element.querySelector(".result")?.before(this.#messages);
    }
    this.#panel.ariaLabel = name;
    return view;
  }

  async #run() {
    const view = this.#chooseView();
    const [files, backend] = [{ ...this.state.files }, this.#backend()];
    const { checks, main } = this.bundle;
    // Only `check` gives the warnings. A command of the reader's shows what it prints, and no more.
    const isChecked = this.state.main && view !== this.#views.Command;
    // A mistake in an `include` can hide the target, and must still be shown.
    const command = backend ? `isel check ${backend}` : `isel records ${this.state.main} --name ''`;
    const requests = [view.request(), isChecked && { ask: "run", command }, checks && { ask: "judge", main, checks }];
    const [answer, ...others] = await ask(requests.flatMap((request) => (request ? { files, ...request } : [])));

    const hasResult = view.show(answer);
    view.element.classList.toggle("stale", !hasResult);
    this.#report(hasResult && isChecked ? [answer, others[0]] : [answer]);
    if (checks) this.#judged(others[others.length - 1]);
  }

  /** @param {Answer[]} answers */
  #report(answers) {
    const diagnostics = (this.#diagnostics = diagnosticsOf(answers));
    const refusals = answers.flatMap((answer) => answer.refusal ?? []);
    const unsaved = this.#isSaved ? [] : ["This browser will not store your edits, so they are lost when you leave the page."];
    const said = diagnostics.map((diagnostic) => message(diagnostic, this.#wayTo(diagnostic)));
    this.#messages.replaceChildren(...[...refusals, ...unsaved].map(refusal), ...said);
    this.editor.underline(diagnostics);
    this.#showFiles();

    const hasFailed = refusals.length > 0 || diagnostics.some(({ severity }) => severity === "error");
    const counted = tally(diagnostics);
    this.#status.textContent = counted || (hasFailed ? "Did not run" : "No errors");
    this.#status.dataset.state = hasFailed ? "error" : counted ? "warning" : "good";
  }

  /** @param {Diagnostic} diagnostic */
  #wayTo({ place }) {
    if (!place || !Object.hasOwn(this.state.files, place.file)) return undefined;
    return () => (this.open(place.file), this.editor.focusAt(place.start));
  }

  /** @param {Answer} answer */
  #judged({ findings, refusal: why }) {
    const items = findings ? verdicts(findings) : [make("li", { className: "unmet" }, `Not checked. ${why}`)];
    const isSolved = findings?.every(({ faultHtml }) => !faultHtml);
    if (isSolved) items.push(make("li", { className: "all-met", role: "status" }, "Solved. Compare your answer with the solution below."));
    this.#verdicts.replaceChildren(...items);
    if (isSolved) this.options.solved?.();
  }
}
