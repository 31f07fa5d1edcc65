// Hands over to `live/page.js`. A book that is read from disk can load no module, and stays static.

if (location.protocol !== "file:" && document.querySelector("[data-listing], [data-progress]")) {
  const script = /** @type {HTMLScriptElement} */ (document.currentScript);
  // The page for printing holds the whole book, the playground included.
  if (!/\/print(\.html)?$/.test(location.pathname)) import(new URL("../live/page.js", script.src).href);
}
