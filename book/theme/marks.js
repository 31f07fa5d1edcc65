// Marks what was searched for, on the page that a result opens. mdBook marks each word of the query
// wherever its letters occur, even in a drawing, which cannot show a <mark>. This replaces its marks.

(() => {
  const page = /** @type {any} */ (window);
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  const marker = new page.Mark(main);

  /** @param {string} text */
  const words = (text) => text.match(/\w+/g) ?? [];
  /** @param {string} word */
  const isCommon = (word) => word.length < 2 || /^\d+$/.test(word) || !page.elasticlunr.stopWordFilter(word.toLowerCase());
  /**
   * The source of a regular expression for these words in a row.
   * @param {string} text
   */
  const inARow = (text) => words(text).join("\\W+");

  /**
   * Says whether there was anything to mark.
   * @param {string} source of a regular expression, which is matched from the start of a word
   * @param {string} within a selector
   */
  function mark(source, within = "main") {
    if (!source) return false;
    marker.markRegExp(new RegExp(`\\b(?:${source})`, "gi"), {
      exclude: ["svg *", ".workbench *"],
      filter: (/** @type {Text} */ node) => Boolean(node.parentElement?.closest(within)),
    });
    return main.querySelector("mark") !== null;
  }

  /**
   * Marks the most exact thing that the page has: the message, the phrase, or else the rarer words.
   * @param {string} query
   */
  function markQuery(query) {
    // Someone who looks for `let` or `not` means the keyword.
    if (words(query).every(isCommon)) return words(query).length > 0 && mark(`${inARow(query)}\\b`, "code, .code");
    /** @type {import("./messages.js").MessageMatch[]} */
    const messages = page.findMessage(query);
    const wholes = messages.map(({ code, template }) => template.split("…").map(inARow).filter(Boolean).join(".{1,80}?") || code);
    // The rest of a pasted line is the reader's path and names.
    const rare = words(messages[0]?.template ?? query).filter((word) => !isCommon(word));
    return mark(wholes.join("|")) || mark(inARow(query)) || mark([...new Set(rare)].join("|"));
  }

  function markFromAddress() {
    const query = new URLSearchParams(location.search).get("highlight");
    if (query === null) return;
    marker.unmark();
    markQuery(query);
  }

  markFromAddress();
  // mdBook marks again after each jump within the page.
  addEventListener("popstate", markFromAddress);

  main.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element && target.closest("mark"))) return;
    marker.unmark();
    history.replaceState(history.state, "", location.pathname + location.hash);
  });
})();
