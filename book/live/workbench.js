// An editor over some files, beside what isel makes of them. A live listing, an exercise and the
// playground are each one of these.

/** @import { Answer, Bundle, Diagnostic, Files, State, View } from "./types.js" */
/** @import { Subject } from "./subject.js" */

import { Tabs, box, button, make, offer } from "./dom.js";
import { Editor } from "./editor.js";
import { ask } from "./engine.js";
import { isDump, isTableGen, likeliestDump, roots } from "./files.js";
import { diagnosticsOf, message, reachOf, refusal, statusOf, verdicts } from "./messages.js";
import { commandView, outputView } from "./outputs.js";
import { SelectionView, chooseDump } from "./selection.js";
import { Shelf } from "./shelf.js";
import { definesOf, findSubject, isRead } from "./subject.js";
import { suggestCommand } from "./suggest.js";
import { isFixed, isSolved } from "./ticks.js";
import { change } from "./undo.js";

const UNSAVED = "This browser will not store your edits. Copy them before you leave the page.";

/**
 * @typedef {object} Options
 * @property {HTMLElement[]} actions The buttons beside the files' tabs.
 * @property {boolean} [fills] Whether it fills the page, instead of growing with its text.
 * @property {() => Promise<boolean>} save Told of each change; says whether it could be kept.
 * @property {() => void} [replaced] Told when a button has changed the files, so that older news of them can go.
 * @property {(files: Files) => void} [solved] Told of the files that have passed an exercise.
 */

export class Workbench {
  /** @type {State} */
  state = { files: {} };
  /** Resolves once the results are those of the present text, and that is saved. */
  settled = Promise.resolve();
  /** @type {(() => unknown) | undefined} */
  onchange;
  shelf = new Shelf(this);

  /** @type {Record<string, View>} */
  #views = {};
  /** @type {Diagnostic[]} */
  #diagnostics = [];
  /** @type {string[]} The files that have been on show, the latest first. */
  #visited = [];
  #isOutdated = false;
  #saving = Promise.resolve(true);
  /** @type {Subject} */
  #subject = { reads: [], hasTarget: false, answer: {} };

  #fileTabs = new Tabs("Files", (file) => this.open(file));
  #sharedMenu = make("select", { ariaLabel: "Included files" });
  #viewTabs = new Tabs("Results", (view) => ((this.state.view = view), this.#changed()));
  #status = make("span", { className: "status", role: "status" }, "Loading isel…");
  #verdicts = make("ul", { className: "verdicts", ariaLabel: "Checks" });
  #alerts = box("alerts");
  #readOnly = box("read-only");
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
      box("source", files, this.#alerts, this.shelf.element, this.#readOnly, this.editor.element),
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
      Selection: new SelectionView(state, () => (this.#subject.hasTarget ? state.main : undefined), changed),
      Patterns: outputView(() => this.#onMain("patterns")),
      Records: outputView(() => this.#onMain("records")),
      Command: commandView(state, state.runs ?? {}, () => state.command ?? suggestCommand(state), changed),
    };
    this.#diagnostics = [];
    this.editor.underline([]);
    this.adopt(state);
  }

  /**
   * Takes the typed text of another state, and goes on showing what it shows.
   * @param {State} other
   */
  adopt({ files, command, flags }) {
    const { file } = Object.assign(this.state, { files: { ...files }, command, flags });
    this.editor.replace(files);
    this.#show(file === undefined ? Object.keys(files)[0] : Object.hasOwn(files, file) ? file : this.#fileToReturnTo());
  }

  /** Where the reader goes when the file on show is gone. */
  #fileToReturnTo() {
    const { files, main = "", shared = [] } = this.state;
    const names = Object.keys(files);
    const own = [main, ...roots(files), ...names].filter((name) => !shared.includes(name));
    return [...this.#visited, ...own].find((name) => names.includes(name)) ?? names[0];
  }

  /**
   * Shows a file, and makes it the one that the results are about.
   * @param {string} file
   */
  open(file) {
    const { state } = this;
    if (isDump(file)) chooseDump(state, file);
    // One of the listing's own runs gives way to one that suits this file. A typed command stays.
    if (file !== state.file && Object.values(state.runs ?? {}).includes(state.command ?? "")) state.command = undefined;
    this.#show(file);
  }

  /**
   * Says, above the editor, why something that the reader asked for was not done.
   * @param {string} text
   */
  alert(text) {
    this.#alerts.replaceChildren(refusal(text));
  }

  /** @param {string} file */
  #show(file) {
    this.state.file = file;
    this.#visited = [file, ...this.#visited.filter((name) => name !== file)];
    this.editor.open(file, this.state.files[file], isFixed(this.bundle, file));
    this.#readOnly.replaceChildren(...(isFixed(this.bundle, file) ? this.#whyReadOnly(file) : []));
    this.#showFiles();
    this.#changed();
  }

  /** @param {string} file */
  #whyReadOnly(file) {
    const own = this.bundle.files[file];
    if (this.state.files[file] === own) return [`Read-only: ${file} judges your answer. The playground has a copy that you can change.`];
    const useOwn = () => change(this, { ...this.state, files: { ...this.state.files, [file]: own } });
    return [`Read-only: this is your edit of ${file}, which does not count.`, button("Show the exercise’s own", useOwn)];
  }

  /** @param {string} command */
  #onMain(command) {
    return ["isel", command, this.state.main, ...definesOf(this.state)].join(" ");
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
    this.onchange?.();
    this.#saving = this.options.save();
    this.#saving.then((isSaved) => {
      if (isSaved) this.#alerts.replaceChildren();
      else if (this.#alerts.textContent !== UNSAVED) this.alert(UNSAVED);
    });
    if (this.element.ariaBusy === "true") return;
    this.element.ariaBusy = "true";
    this.settled = (async () => {
      // One click can make several changes.
      await undefined;
      try {
        while (this.#isOutdated) {
          this.#isOutdated = false;
          await this.#run();
          await this.#saving;
          await this.shelf.isSaved();
        }
      } finally {
        this.element.ariaBusy = "false";
      }
    })();
  }

  /** Shows the views that these files allow, and returns the chosen one. */
  #chooseView() {
    const { state } = this;
    const names = Object.keys(state.files);
    if (!state.dump || !names.includes(state.dump)) chooseDump(state, likeliestDump(names));
    const offered = [state.dump && "Selection", state.main && (this.#subject.hasTarget ? "Patterns" : "Records"), "Command"];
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

  /** What to ask about the present subject: the view's request first, and the judge's last. */
  #plan() {
    const view = this.#chooseView();
    const { checks, main } = this.bundle;
    const [files, request] = [{ ...this.state.files }, view.request()];
    // Only `check` gives the warnings. A command of the reader's shows what it prints, and no more.
    const isCommand = view === this.#views.Command;
    const check = !isCommand && this.#subject.hasTarget && { ask: "run", command: this.#onMain("check") };
    const requests = [request, check, checks && { ask: "judge", main, checks }].flatMap((one) => (one ? { files, ...one } : []));
    return { view, request, requests, isCommand, check };
  }

  /** An answer that comes after a further change is about text that is gone, and is not shown. */
  async #run() {
    // An edit seldom changes the subject, so what the last one needs goes with the first question.
    const isSteady = this.#subject.main && this.#subject.main === this.state.main && !this.#subject.answer.refusal;
    const early = isSteady ? this.#plan().requests : [];
    /** @type {Answer[] | undefined} */
    let earlyAnswers;
    const subject = await findSubject(this.state, this.#subject, async (requests) => {
      if (earlyAnswers) return ask(requests);
      const answers = await ask([...requests, ...early]);
      earlyAnswers = answers.slice(requests.length);
      return answers;
    });
    if (this.#isOutdated) return;
    this.#subject = subject;
    this.state.main = subject.main;
    const { view, request, requests, isCommand, check } = this.#plan();
    const known = JSON.stringify(requests) === JSON.stringify(early) ? earlyAnswers : undefined;
    // What could not load the file once would only fail as slowly again.
    const [answer, ...others] = subject.answer.refusal ? requests.map(() => subject.answer) : (known ?? (await ask(requests)));
    if (this.#isOutdated) return;

    const hasResult = view.show(answer);
    view.element.classList.toggle("stale", !hasResult);
    view.element.classList.toggle("has-shown", hasResult || view.element.classList.contains("has-shown"));
    const isFileRead = isRead(this.state, subject, request);
    const asides = [
      reachOf(this.state.file ?? "", isFileRead),
      !isCommand && subject.answer.hasTarget === false && `${subject.main} defines no Target, so no pattern is checked or selected.`,
    ];
    const checked = isCommand ? [] : [check ? others[0] : subject.answer];
    this.#report([answer, ...checked], isFileRead, asides.flatMap((text) => text || []));
    if (this.bundle.checks) this.#judged(others[others.length - 1], { ...this.state.files });
  }

  /**
   * @param {Answer[]} answers
   * @param {boolean} isFileRead
   * @param {string[]} asides
   */
  #report(answers, isFileRead, asides) {
    const diagnostics = (this.#diagnostics = diagnosticsOf(answers));
    const refusals = new Set(answers.flatMap((answer) => answer.refusal ?? []));
    const retry = answers.some(({ isTransient }) => isTransient) ? () => this.#changed() : undefined;
    this.#messages.replaceChildren(
      ...Array.from(refusals, (text) => refusal(text, retry)),
      ...asides.map((text) => box("aside", text)),
      ...diagnostics.map((diagnostic) => message(diagnostic, this.#wayTo(diagnostic))),
    );
    this.editor.underline(diagnostics);
    this.#showFiles();
    const { state, text } = statusOf(answers, this.state.file ?? "", isFileRead);
    this.#status.textContent = text;
    this.#status.dataset.state = state;
  }

  /** @param {Diagnostic} diagnostic */
  #wayTo({ place }) {
    if (!place || !Object.hasOwn(this.state.files, place.file)) return undefined;
    return () => (this.open(place.file), this.editor.focusAt(place.start));
  }

  /**
   * @param {Answer} answer
   * @param {Files} files
   */
  #judged(answer, files) {
    const { findings, notes = [], refusal: why } = answer;
    const items = findings ? verdicts(findings) : [make("li", { className: "unmet" }, `Not checked. ${why}`)];
    items.push(...notes.map((text) => make("li", { className: "note" }, text)));
    if (isSolved(answer)) items.push(make("li", { className: "all-met", role: "status" }, "Solved. Compare your answer with the solution below."));
    this.#verdicts.replaceChildren(...items);
    if (isSolved(answer)) this.options.solved?.(files);
  }
}
