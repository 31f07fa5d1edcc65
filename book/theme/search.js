// Adds to mdBook's search what readers of this book look for: a message of LLVM's as it was pasted,
// with their own names in it; an opcode in any of its short forms; and words such as `let` and
// `not`, which an index of English leaves out.

(() => {
  /** @typedef {{ref: string, score: number, doc: {title: string, body: string}}} Result */
  const page = /** @type {any} */ (window);

  /**
   * Numbers are dropped, since they differ from one message or short form to the next.
   * @param {string} text
   */
  const words = (text) => text.toLowerCase().replace(/\{\d-\d\}|\d/g, "").match(/[a-z_]+/g) ?? [];
  /** @param {string[]} list */
  const phrase = (list) => ` ${list.join(" ")} `;

  /** @type {{ref: string, doc: Result["doc"], title: string, all: string}[] | undefined} */
  let sections;

  /**
   * The sections that have the query in their title, or runs of its words in their text.
   * @param {Record<string, Result["doc"]>} docs
   * @param {string} query
   * @returns {Result[]}
   */
  function closeMatches(docs, query) {
    sections ??= Object.entries(docs).map(([ref, doc]) => ({
      ref,
      doc,
      title: phrase(words(doc.title)),
      all: phrase(words(`${doc.title} ${doc.body}`)),
    }));
    const asked = words(query);
    const opcodes = asked.filter((word) => word.startsWith("opc_")).map((word) => phrase([word]));
    const runs = [...new Set([...opcodes, ...asked.slice(2).map((_, at) => phrase(asked.slice(at, at + 3)))])];
    // Among equals, the page that is about the thing comes first.
    const home = opcodes.length > 0 ? /^reference\/opcodes/ : /^(errors\/(?!index)|reference\/words)/;
    return sections.flatMap(({ ref, doc, title, all }) => {
      const shared = runs.filter((run) => all.includes(run)).length;
      const titled = asked.length > 0 && title.includes(phrase(asked)) ? 1 + phrase(asked).length / title.length : 0;
      return shared + titled > 0 ? [{ ref, doc, score: shared + titled + (home.test(page.search.doc_urls[ref]) ? 0.9 : 0) }] : [];
    });
  }

  /**
   * The pages of the errors that were found, each with its template as its excerpt.
   * @param {Record<string, Result["doc"]>} docs
   * @param {import("./messages.js").MessageMatch[]} messages
   * @returns {Result[]}
   */
  function errorPages(docs, messages) {
    return messages.flatMap(({ code, template }) => {
      const ref = Object.keys(docs).find((ref) => page.search.doc_urls[ref].startsWith(`errors/${code}.html`));
      return ref ? [{ ref, score: Infinity, doc: { ...docs[ref], body: template ? `LLVM says: ${template}` : docs[ref].body } }] : [];
    });
  }

  const index = page.elasticlunr.Index.prototype;
  const plainSearch = index.search;
  index.search = function (/** @type {string} */ query, /** @type {object} */ options) {
    const { docs } = this.documentStore;
    const messages = page.findMessage(query);
    // What else is written on a message has LLVM's words in it, and not the reader's names.
    const close = closeMatches(docs, messages[0]?.template || query).sort((a, b) => b.score - a.score).slice(0, 8);
    /** @type {Result[]} */
    const all = [...errorPages(docs, messages), ...close, ...plainSearch.call(this, query, options)];
    return all.filter(({ ref }, at) => all.findIndex((result) => result.ref === ref) === at);
  };

  const bar = /** @type {HTMLInputElement} */ (document.getElementById("mdbook-searchbar"));
  const search = () => bar.dispatchEvent(new Event("keyup"));
  // mdBook listens only for keys, and so misses a paste with the mouse.
  bar.addEventListener("input", search);

  // On a `?search=` link, the index may arrive before this script. mdBook has then given its own
  // answer, and searches again only when the query has changed.
  if (page.search.index && bar.value) {
    for (const query of [`${bar.value} .`, bar.value]) {
      bar.value = query;
      search();
    }
  }
})();
