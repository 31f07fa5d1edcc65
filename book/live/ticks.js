// Remembers which exercises are solved. A tick is kept with the answer that earned it, and counts
// only for the edition of the exercise that judged it. For any other it is judged again.

/** @import { Answer, Bundle, Files, Tick } from "./types.js" */

import { ask } from "./engine.js";
import { fetchListing } from "./fetch.js";
import { asState, recall, remember } from "./store.js";

/**
 * Whether a file judges the answer, and so is not the reader's to edit.
 * @param {Bundle} bundle
 * @param {string} file
 */
export const isFixed = ({ checks }, file) => Object.hasOwn(checks?.files ?? {}, file);

/** @param {Answer} answer The judge's. */
export const isSolved = ({ findings }) => findings?.every(({ faultHtml }) => !faultHtml) ?? false;

/**
 * @param {string} id
 * @param {Bundle} bundle
 * @param {Files} all The files that were judged.
 * @param {boolean} passes
 */
export function storeTick(id, bundle, all, passes) {
  const own = Object.entries(all).filter(([name, text]) => text !== bundle.files[name] && !isFixed(bundle, name));
  /** @type {Tick} */
  const tick = { files: Object.fromEntries(own), edition: bundle.edition, passes };
  return remember(`solved:${id}`, tick);
}

/**
 * Whether the stored answer passes this edition, if it has been judged by it.
 * @param {string} id
 * @param {string | undefined} edition
 */
export async function verdictOfTick(id, edition) {
  const tick = await recall(`solved:${id}`);
  return edition && tick?.edition === edition ? tick.passes === true : undefined;
}

/**
 * Judges the answer that earned a tick, and then the reader's present one. Says whether either
 * passes, or nothing if the judge could not be had.
 * @param {string} id
 */
export async function judgeAgain(id) {
  const bundle = await fetchListing(id).catch(() => undefined);
  if (!bundle) return undefined;
  const [tick, edits] = await Promise.all([recall(`solved:${id}`), recall(`edits:${id}`)]);
  const stored = [tick, edits].flatMap((value) => asState(value) ?? []);
  const answers = stored.map(({ files }) => ({ ...bundle.files, ...files }));
  const { main, checks } = bundle;
  const verdicts = answers.length > 0 ? await ask(answers.map((files) => ({ ask: "judge", files, main, checks }))) : [];
  if (verdicts.some(({ findings }) => !findings)) return undefined;
  // The reader may have solved it meanwhile, in this tab or another.
  if (await verdictOfTick(id, bundle.edition ?? undefined)) return true;
  const passing = answers.find((_, at) => isSolved(verdicts[at]));
  await storeTick(id, bundle, passing ?? answers[0] ?? {}, Boolean(passing));
  return Boolean(passing);
}
