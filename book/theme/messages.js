// Finds the errors whose templates fit a message as it was pasted, by the rules of `isel explain`
// (crates/isel/src/explain/message.rs). The build writes the templates to `templates.js`.

/** @typedef {{code: string, template: string}} MessageMatch `template` is empty for a line of isel's own. */

(() => {
  const page = /** @type {any} */ (window);
  /** @type {Record<string, string[]>} */
  const templates = page.messageTemplates;

  /**
   * Each word between spaces of its own, so that `class` is not found in `subclass`.
   * @param {string} text
   */
  const words = (text) => (text.toLowerCase().match(/[\w…]+/g) ?? []).map((word) => ` ${word} `).join("");

  /**
   * How much of `text` the template accounts for: nothing, unless all its pieces are there in order.
   * @param {string} template
   * @param {string} text
   */
  function fit(template, text) {
    let from = 0;
    for (const piece of words(template).replaceAll(" … ", "…").split("…")) {
      const at = text.indexOf(piece, from);
      if (at < 0) return 0;
      from = at + piece.length;
    }
    return template.replace(/[^a-z\d]/gi, "").length;
  }

  /**
   * @param {string} text
   * @returns {MessageMatch[]}
   */
  function best(text) {
    const all = Object.entries(templates).flatMap(([code, list]) => list.map((template) => ({ code, template, score: fit(template, text) })));
    const top = Math.max(1, ...all.map(({ score }) => score));
    return all.filter(({ score }) => score === top);
  }

  /**
   * @param {string} pasted
   * @returns {MessageMatch[]}
   */
  page.findMessage = (pasted) => {
    // eslint-disable-next-line no-control-regex -- a log may keep its colour codes
    const text = pasted.replace(/\x1b\[[\d;]*[mK]/g, "").toLowerCase();
    const code = text.match(/(?:error|warning)\[([a-z-]+)\]/)?.[1];
    if (code && Object.hasOwn(templates, code)) return [{ code, template: "" }];
    // Of several errors, the first is the cause of the others.
    const [before, ...errors] = text.split("error:").map(words);
    return [...errors, before].map(best).find((found) => found.length > 0) ?? [];
  };
})();
