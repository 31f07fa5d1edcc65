// What isel has to say of the reader's files, and what the judge says of an exercise.

/** @import { Answer, Diagnostic } from "./types.js" */

import { box, button, make } from "./dom.js";
import { isCpp, isReadableCpp } from "./files.js";

/**
 * The diagnostics of several answers, each once.
 * @param {Answer[]} answers
 */
export function diagnosticsOf(answers) {
  const all = answers.flatMap((answer) => answer.diagnostics ?? []);
  return [...new Map(all.map((diagnostic) => [diagnostic.html, diagnostic])).values()];
}

/**
 * "1 error, 2 warnings", or nothing.
 * @param {Diagnostic[]} diagnostics
 */
function tally(diagnostics) {
  const counts = ["error", "warning"].map((word) => {
    const count = diagnostics.filter(({ severity }) => severity === word).length;
    return count > 0 && `${count} ${word}${count === 1 ? "" : "s"}`;
  });
  return counts.filter(Boolean).join(", ");
}

/**
 * @param {Diagnostic} diagnostic
 * @param {(() => void) | undefined} goThere
 */
export function message({ html, code, severity }, goThere) {
  const element = make("div", { className: `said is-${severity}`, innerHTML: html });
  const href = new URL(`../errors/${code}.html`, import.meta.url).href;
  const links = [goThere && button("Go to it", goThere), code && make("a", { href, target: "_blank" }, `About ${code}`)];
  element.append(box("links", ...links.filter((link) => link instanceof Node)));
  return element;
}

/**
 * @param {string} text
 * @param {() => unknown} [retry]
 */
export function refusal(text, retry) {
  const element = make("div", { className: "said is-error refusal", role: "alert" }, text);
  if (retry) element.append(" ", button("Try again", retry));
  return element;
}

/**
 * How far the results are about the file on show, unless they are about all of it.
 * @param {string} file
 * @param {boolean} isRead
 */
export function reachOf(file, isRead) {
  if (isCpp(file) && !isReadableCpp(file)) return `These results do not depend on ${file}. C++ is read only from files that end in .cpp or .h.`;
  if (!isRead) return `These results do not depend on ${file}.`;
  return isCpp(file) ? `C++ is read only where a pattern calls it, and is never compiled. A mistake elsewhere in ${file} goes unseen.` : undefined;
}

/**
 * The few words beside the results' tabs. "No errors" is said only of a file that was read whole.
 * @param {Answer[]} answers
 * @param {string} file The one on show.
 * @param {boolean} isRead Whether the answers depend on it.
 */
export function statusOf(answers, file, isRead) {
  const diagnostics = diagnosticsOf(answers);
  const counted = tally(diagnostics);
  if (diagnostics.some(({ severity }) => severity === "error")) return { state: "error", text: counted };
  if (answers.some((answer) => answer.refusal)) return { state: "error", text: "Did not run" };
  if (answers.some((answer) => answer.status)) return { state: "error", text: "Failed" };
  if (counted) return { state: "warning", text: counted };
  if (!isRead) return { state: "warning", text: `${file} is not read` };
  return isCpp(file) ? { state: "warning", text: `${file} is read only where called` } : { state: "good", text: "No errors" };
}

/** @param {NonNullable<Answer["findings"]>} findings */
export function verdicts(findings) {
  return findings.map(({ goal, faultHtml }, index) => {
    const item = make("li", { className: faultHtml ? "unmet" : "met" });
    item.append(make("span", { className: "tick", role: "img", ariaLabel: faultHtml ? "Not yet:" : "Done:" }), goal);
    // The first asks that the file loads, and the messages already say why it does not.
    if (faultHtml && index > 0) item.append(make("div", { innerHTML: faultHtml }));
    return item;
  });
}
