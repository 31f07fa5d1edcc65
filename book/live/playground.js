// The playground: a workbench that fills the page, whose files the reader chooses.

/** @import { State } from "./types.js" */

import { box, button, field, make } from "./dom.js";
import { isFileName } from "./files.js";
import { holdsState, linkTo, stateOf } from "./link.js";
import { fetchBundle, resetButton, startingState } from "./listing.js";
import { refusal } from "./messages.js";
import { asState, recall, remember } from "./store.js";
import { Workbench } from "./workbench.js";

/** @param {HTMLElement} place It holds the listing to start from. */
export async function openPlayground(place) {
  const bundle = await fetchBundle(place.querySelector("[data-listing]")?.getAttribute("data-listing") ?? "");
  const start = startingState(bundle, bundle.main ?? "");
  const notice = box("notice");
  /** @param {(Node | string)[]} parts */
  const tell = (...parts) => notice.replaceChildren(...parts, button("Dismiss", () => notice.replaceChildren()));

  // Work on a link is kept in the address, so that opening one never costs the reader their draft.
  let [isLinked, timer] = [false, 0];
  /** @param {State} state */
  const save = (state) => {
    clearTimeout(timer);
    if (!isLinked) return remember("playground", state);
    timer = window.setTimeout(async () => history.replaceState(null, "", await linkTo(state)), 300);
    return true;
  };

  const share = async () => {
    const link = make("input", { type: "text", ariaLabel: "Link", readOnly: true, value: await linkTo(workbench.state) });
    const isCopied = await navigator.clipboard?.writeText(link.value).then(() => true, () => false);
    tell(isCopied ? "Copied. The link holds all your files:" : "The link holds all your files:", link);
    link.select();
  };
  const actions = [
    button("Files…", () => chooseFiles(workbench, tell)),
    resetButton(() => workbench, () => start),
    button("Share", share, { className: "primary" }),
  ];
  /** @type {Workbench} */
  const workbench = new Workbench(bundle, { actions, save, fills: true });
  place.replaceChildren(notice, workbench.element);

  const open = async () => {
    clearTimeout(timer);
    notice.replaceChildren();
    const linked = holdsState(location.hash) && (await stateOf(location.hash).catch((error) => tell(refusal(error.message))));
    isLinked = Boolean(linked);
    workbench.load(linked || (asState(recall("playground")) ?? start));
  };
  addEventListener("hashchange", open);
  await open();
}

/**
 * Lets the reader add an empty file, read some from their disk, or take away the one on show.
 * @param {Workbench} workbench
 * @param {(...parts: (Node | string)[]) => void} tell
 */
function chooseFiles(workbench, tell) {
  /**
   * @param {string} news
   * @param {State["files"]} files
   * @param {string} [file]
   */
  const change = (news, files, file) => {
    const before = workbench.state;
    workbench.load({ ...before, files, file });
    tell(news, button("Undo", () => (workbench.load(before), tell("Undone."))));
  };

  const name = field("Name of the new file", "", () => name.setCustomValidity(""));
  name.placeholder = "new.td, new.dag or New.cpp";
  const form = make("form", {}, name, make("button", {}, "Add"));
  form.onsubmit = (event) => {
    event.preventDefault();
    if (isFileName(name.value)) return change(`Added ${name.value}.`, { [name.value]: "", ...workbench.state.files }, name.value);
    name.setCustomValidity("Use letters, digits and an ending, as in my-target.td.");
    name.reportValidity();
  };

  const picker = make("input", { type: "file", multiple: true });
  picker.onchange = async () => {
    const plain = (/** @type {string} */ own) => own.replace(/[^\w.+-]|^-/g, "_");
    const read = await Promise.all(Array.from(picker.files ?? [], async (file) => [plain(file.name), await file.text()]));
    const names = read.map(([own]) => own);
    if (read.length > 0) change(`Read ${names.join(", ")}.`, { ...workbench.state.files, ...Object.fromEntries(read) }, names[0]);
  };

  const remove = button("Remove the open file", () => {
    const { file = "", files } = workbench.state;
    const kept = Object.entries(files).filter(([own]) => own !== file);
    if (kept.length > 0) change(`Removed ${file}.`, Object.fromEntries(kept));
    else tell("The last file cannot be removed.");
  });
  tell(form, button("Read from disk…", () => picker.click()), remove);
  name.focus();
}
