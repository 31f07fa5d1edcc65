// The playground: a workbench that fills the page, whose files the reader chooses.

/** @import { State } from "./types.js" */

import { keepLinkInAddress, showInAddress } from "./address.js";
import { digest } from "./digest.js";
import { box, button, field, make } from "./dom.js";
import { Draft } from "./draft.js";
import { isFileName } from "./files.js";
import { holdsState, linkTo, stateOf } from "./link.js";
import { fetchBundle } from "./listing.js";
import { sameText } from "./merge.js";
import { refusal } from "./messages.js";
import { startingState } from "./suggest.js";
import { change, resetButton } from "./undo.js";
import { Workbench } from "./workbench.js";

/** @param {HTMLElement} place It holds the listing to start from. */
export async function openPlayground(place) {
  const bundle = await fetchBundle(place.querySelector("[data-listing]")?.getAttribute("data-listing") ?? "");
  const start = startingState(bundle, bundle.main ?? "");
  const notice = box("notice");
  /** @param {(Node | string)[]} parts */
  const tell = (...parts) => notice.replaceChildren(...parts, button("Dismiss", () => notice.replaceChildren()));

  /** @type {Draft | undefined} */
  let draft;
  /** @type {string | undefined} The name of the link that is open, if one is. */
  let origin;
  const save = async () => {
    // A link that is on show no longer holds these files.
    if (notice.querySelector("input[readonly]")) notice.replaceChildren();
    if (origin) showInAddress(() => ({ ...workbench.state, origin }));
    return (await draft?.save()) ?? false;
  };

  const share = async () => {
    const value = await linkTo(workbench.state).catch((error) => tell(refusal(error.message)));
    if (!value) return;
    const link = make("input", { type: "text", ariaLabel: "Link", readOnly: true, value });
    const isCopied = await navigator.clipboard?.writeText(value).then(() => true, () => false);
    tell(isCopied ? "Copied. The link holds all your files:" : "The link holds all your files:", link);
    link.select();
  };
  const newResetButton = () => resetButton(() => workbench, () => start);
  let reset = newResetButton();
  const actions = [button("Files…", () => chooseFiles(workbench, tell)), reset, button("Share", share, { className: "primary" })];
  /** @type {Workbench} */
  const workbench = new Workbench(bundle, { actions, save, fills: true, replaced: () => notice.replaceChildren() });

  /** @param {State} state */
  const adopt = (state) => {
    const gone = Object.keys(workbench.state.files).filter((name) => !Object.hasOwn(state.files, name));
    workbench.adopt(state);
    // The reader may be typing a name in the form.
    if (gone.length > 0 && !notice.querySelector("form")) tell(`Another tab removed ${gone.join(", ")}.`);
  };

  // Work on a link is stored apart, so that opening one never costs the reader their draft.
  const open = async () => {
    const { hash } = location;
    showInAddress(undefined);
    if (draft && !((await workbench.shelf.isSaved()) && (await draft.close()))) {
      if (!confirm("This browser will not store your edits. Leave them?")) return void save();
      draft.discard();
    }
    notice.replaceChildren();
    reset.replaceWith((reset = newResetButton()));
    const linked = holdsState(hash) ? await stateOf(hash).catch((error) => tell(refusal(error.message))) : undefined;
    origin = linked ? (linked.origin ?? digest(hash)) : undefined;
    const sent = linked ? { ...linked, origin: undefined } : undefined;
    draft = new Draft(origin ? `link:${origin}` : "playground", {
      untouched: sent ?? start,
      keepsView: !sent,
      read: () => workbench.state,
      adopt,
    });
    workbench.shelf.open(draft.name);
    const stored = await draft.open();
    keepLinkInAddress(Boolean(sent));
    workbench.editor.forget();
    if (!sent || sameText(sent, stored)) return workbench.load(sent ?? stored);
    workbench.load(stored);
    tell("You have edited this link’s files.", button("Show them as they were sent", () => tell("As they were sent.", undoButton(change(workbench, sent), tell))));
  };
  let opening = open();
  addEventListener("hashchange", () => {
    // A jump to a heading is no request for other files.
    if (location.hash && !holdsState(location.hash)) return origin && showInAddress(() => ({ ...workbench.state, origin }), 0);
    // What was typed between two drafts would belong to neither.
    workbench.element.inert = true;
    opening = opening.then(open).finally(() => (workbench.element.inert = false));
  });
  await opening;
  place.replaceChildren(notice, workbench.element);
}

/**
 * @param {() => boolean} undo
 * @param {(...parts: (Node | string)[]) => void} tell
 */
const undoButton = (undo, tell) => button("Undo", () => tell(undo() ? "Undone. What you have typed since is kept." : "Nothing was undone: the files have changed since."));

/**
 * Lets the reader add an empty file, read some from their disk, or take away the one on show.
 * @param {Workbench} workbench
 * @param {(...parts: (Node | string)[]) => void} tell
 */
function chooseFiles(workbench, tell) {
  /**
   * @param {string} news
   * @param {State["files"]} files
   * @param {string} [file] If it is gone, the workbench goes back to an earlier one.
   */
  const changeFiles = (news, files, file = workbench.state.file) => {
    tell(news, undoButton(change(workbench, { ...workbench.state, files, file }), tell));
    workbench.open(workbench.state.file ?? "");
  };

  const name = field("Name of the new file", "", () => name.setCustomValidity(""));
  name.placeholder = "new.td, new.dag or New.cpp";
  const form = make("form", {}, name, make("button", {}, "Add"));
  form.onsubmit = (event) => {
    event.preventDefault();
    if (Object.hasOwn(workbench.state.files, name.value)) {
      workbench.open(name.value);
      return tell(`There is already a file named ${name.value}. It is now open.`);
    }
    if (isFileName(name.value)) return changeFiles(`Added ${name.value}.`, { [name.value]: "", ...workbench.state.files }, name.value);
    name.setCustomValidity("Use letters, digits and an ending, as in my-target.td.");
    name.reportValidity();
  };

  const picker = make("input", { type: "file", multiple: true });
  picker.onchange = async () => {
    const plain = (/** @type {string} */ own) => own.replace(/[^\w.+-]|^-/g, "_");
    const reading = Array.from(picker.files ?? [], async (file) => [plain(file.name), await file.text()]);
    const read = await Promise.all(reading).catch(() => (tell(refusal("The browser could not read that from your disk.")), []));
    const names = read.map(([own]) => own);
    const news = names.map((own) => (Object.hasOwn(workbench.state.files, own) ? `${own} (in place of yours)` : own));
    if (read.length > 0) changeFiles(`Read ${news.join(", ")}.`, { ...workbench.state.files, ...Object.fromEntries(read) }, names[0]);
  };

  const remove = button("Remove the open file", () => {
    const { file = "", files } = workbench.state;
    const kept = Object.entries(files).filter(([own]) => own !== file);
    if (kept.length > 0) changeFiles(`Removed ${file}.`, Object.fromEntries(kept));
    else tell("The last file cannot be removed.");
  });
  tell(form, button("Read from disk…", () => picker.click()), remove);
  name.focus();
}
