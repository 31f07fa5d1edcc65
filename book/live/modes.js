// Colours for the editor, with the classes that the static listings have.

import { isCpp, isMeanings, isTableGen } from "./files.js";

/**
 * @param {string} token
 * @param {string} list
 */
const words = (token, list) => ({ token, regex: `\\b(?:${list.replaceAll(" ", "|")})\\b` });

const VALUE_TYPE = { token: "type", regex: /\b(?:(?:(?:nx)?v\d+)?(?:i|b?f)\d+|ch|glue|iPTR|OtherVT)\b/ };
const NUMBER_AND_WORD = [{ token: "number", regex: /\b\d\w*/ }, { token: "text", regex: /\w+/ }];
const COMMENTS_AND_STRINGS = [
  { token: "comment", regex: /\/\/.*$/ },
  { token: "comment", regex: /\/\*/, push: [{ token: "comment", regex: /\*\//, next: "pop" }, { defaultToken: "comment" }] },
  { token: "string", regex: /"(?:\\.|[^"\\])*"?/ },
];

const cpp = () => [
  ...structuredClone(COMMENTS_AND_STRINGS),
  words("keyword", "auto break case class const default else false for if nullptr return static struct switch true while"),
  words("type", "bool char int long unsigned void \\w+_t SD\\w+"),
  { token: "operator", regex: /\w+(?=\()/ },
  ...NUMBER_AND_WORD,
];

const tableGen = () => [
  ...structuredClone(COMMENTS_AND_STRINGS),
  { token: "string", regex: /\[\{/, push: [{ token: "string", regex: /\}\]/, next: "pop" }, ...cpp()] },
  { token: ["keyword", "text", "defined"], regex: /\b(defm?|class|multiclass)(\s+)(\w+)/ },
  words("keyword", "assert class def defm defset deftype defvar dump else false field foreach if in include let then true"),
  words("type", "bit bits code dag int list string"),
  VALUE_TYPE,
  { token: "keyword", regex: /!\w+\(?|^\s*#\w+/ },
  { token: "name", regex: /\$\w+/ },
  { token: "operator", regex: /(?<=\()(?<![\w>]\()[A-Za-z_]\w*/ },
  ...NUMBER_AND_WORD,
];

const dump = () => [
  { token: "comment", regex: /(?:^|\s)[;#] .*$/ },
  { token: "name", regex: /\bt\d+\b|[$%]\w+/ },
  VALUE_TYPE,
  { token: "operator", regex: /(?<== )[A-Za-z_][\w:]*/ },
  ...NUMBER_AND_WORD,
];

/**
 * @param {any} ace
 * @param {string} file
 */
export function modeOf(ace, file) {
  const rules = new (ace.require("ace/mode/text_highlight_rules").TextHighlightRules)();
  const language = isTableGen(file) || isMeanings(file) ? tableGen : isCpp(file) ? cpp : dump;
  rules.$rules = { start: language() };
  rules.normalizeRules();
  const lineCommentStart = language === dump ? ";" : "//";
  return Object.assign(new (ace.require("ace/mode/text").Mode)(), { $highlightRules: rules, lineCommentStart });
}
