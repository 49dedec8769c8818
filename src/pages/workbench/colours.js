// Colours for code. They only help reading, so a few patterns do, and need no round trip while the student types.

const KEYWORDS = new Set(
  `and as assert auto bool boolean break case catch char class const continue def default del delete do double elif else
  enum except extends false False final finally float fn for from func function global if import in int is lambda let long
  namespace new None not null nullptr or pass private public raise return short signed sizeof static struct switch this
  throw true True try typedef unsigned using var void while with yield`.split(/\s+/),
);

const WORD_OR_NUMBER = String.raw`(?<word>[\p{L}_][\p{L}\d_]*)|(?<number>\d[\w.]*)`;
const SHORT_TEXT = String.raw`"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?`;
const PYTHON_TOKEN = new RegExp(String.raw`(?<comment>#.*)|(?<text>"""[^]*?(?:"""|$)|'{3}[^]*?(?:'{3}|$)|${SHORT_TEXT})|${WORD_OR_NUMBER}`, "gu");
const BRACES_TOKEN = new RegExp(String.raw`(?<comment>\/\/.*|\/\*[^]*?(?:\*\/|$))|(?<text>${SHORT_TEXT})|(?<keyword>#\s*\w+)|${WORD_OR_NUMBER}`, "gu");

/** @typedef {{kind: string, text: string}} Piece */

/**
 * Each line of the code, in pieces of one colour.
 * @param {string} code
 * @param {boolean} isPython
 * @returns {Piece[][]}
 */
function colouredLines(code, isPython) {
  /** @type {Piece[][]} */
  const lines = [[]];
  const add = (/** @type {string} */ kind, /** @type {string} */ whole) => {
    whole.split("\n").forEach((text, nth) => {
      if (nth) lines.push([]);
      if (text) lines[lines.length - 1].push({ kind, text });
    });
  };
  let done = 0;
  for (const token of code.matchAll(isPython ? PYTHON_TOKEN : BRACES_TOKEN)) {
    const group = Object.entries(token.groups ?? {}).find(([, text]) => text !== undefined)?.[0] ?? "";
    if (group === "word" && !KEYWORDS.has(token[0])) continue;
    add("", code.slice(done, token.index));
    add(group === "word" ? "keyword" : group, token[0]);
    done = token.index + token[0].length;
  }
  add("", code.slice(done));
  return lines;
}
