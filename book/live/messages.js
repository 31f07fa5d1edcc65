// What isel has to say of the reader's files, and what the judge says of an exercise.

/** @import { Answer, Diagnostic } from "./types.js" */

import { box, button, make } from "./dom.js";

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
 * The few words beside the results' tabs. "No errors" is said only of a file that was read.
 * @param {Answer[]} answers
 * @param {string | undefined} unread The file on show, if the answers are not about it.
 */
export function statusOf(answers, unread) {
  const diagnostics = diagnosticsOf(answers);
  const counted = tally(diagnostics);
  if (diagnostics.some(({ severity }) => severity === "error")) return { state: "error", text: counted };
  if (answers.some((answer) => answer.refusal)) return { state: "error", text: "Did not run" };
  if (answers.some((answer) => answer.status)) return { state: "error", text: "Failed" };
  if (counted) return { state: "warning", text: counted };
  return unread ? { state: "warning", text: `${unread} is not read` } : { state: "good", text: "No errors" };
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
