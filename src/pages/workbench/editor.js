// The one view of the code, for reading, editing and stepping.

/** @typedef {{file: string, line: number, from: number, to: number}} Place */
/** @typedef {Place & {isCause: boolean}} Mark */

const INDENT = "    ";

class Editor {
  area = /** @type {HTMLTextAreaElement} */ (byId("code"));
  lines = byId("lines");
  isPython = false;
  /** @type {Mark[]} */
  marks = [];
  /** What each drawn line was made from, so that only those that change are drawn again. @type {string[]} */
  drawn = [];
  /** After Esc, Tab leaves the editor, for those who use only the keyboard. */
  letsTabGo = false;

  constructor() {
    this.area.addEventListener("keydown", (event) => this.onKey(event));
    this.area.addEventListener("input", () => this.mark([]));
    // The box is as large as its text, so it is the frame around it that must scroll.
    this.area.addEventListener("scroll", () => {
      byId("editor").scrollBy(this.area.scrollLeft, this.area.scrollTop);
      this.area.scrollTo(0, 0);
    });
  }

  /**
   * Shows another file. Undo does not go back to the last one.
   * @param {string} text
   */
  open(text) {
    this.area.value = text;
    this.area.setSelectionRange(0, 0);
    byId("editor").scrollTo(0, 0);
    this.mark([]);
  }

  /**
   * Shows a new text of the same file, with the caret where it was.
   * @param {string} text
   */
  refresh(text) {
    const caret = this.area.selectionStart;
    this.area.value = text;
    this.area.setSelectionRange(caret, caret);
    this.mark([]);
  }

  /** @param {Mark[]} marks */
  mark(marks) {
    this.marks = marks;
    const lines = colouredLines(this.area.value, this.isPython);
    lines.forEach((pieces, index) => {
      const mark = marks.find(({ line }) => line === index + 1);
      const recipe = JSON.stringify([pieces, mark]);
      if (this.drawn[index] === recipe) return;
      this.drawn[index] = recipe;
      const line = drawLine(pieces, mark);
      if (index < this.lines.childElementCount) this.lines.children[index].replaceWith(line);
      else this.lines.append(line);
    });
    this.drawn.length = lines.length;
    while (this.lines.childElementCount > lines.length) this.lines.lastElementChild?.remove();
  }

  /** @param {number | null} line The one that is about to run. */
  setCurrent(line) {
    this.lines.querySelector("[aria-current]")?.removeAttribute("aria-current");
    if (line === null) return;
    this.lines.children[line - 1]?.setAttribute("aria-current", "step");
    this.reveal(line);
  }

  /** @param {number} number */
  reveal(number) {
    const frame = byId("editor");
    const line = /** @type {HTMLElement | undefined} */ (this.lines.children[number - 1]);
    if (!line) return;
    const centred = line.offsetTop - frame.clientHeight / 2;
    if (Math.abs(centred - frame.scrollTop) > frame.clientHeight / 2 - 2 * line.offsetHeight) frame.scrollTop = centred;
  }

  /** @param {Place} place */
  select({ line, from, to }) {
    const start = this.area.value.split("\n", line - 1).reduce((length, text) => length + text.length + 1, 0);
    this.area.focus({ preventScroll: true });
    this.area.setSelectionRange(start + from, start + to);
    byId("editor").scrollIntoView({ block: "nearest" });
    this.reveal(line);
  }

  /**
   * Puts text in place of these characters, as typing would, so that Ctrl+Z undoes it.
   * @param {string} text
   */
  type(text, start = this.area.selectionStart, end = this.area.selectionEnd) {
    this.area.setSelectionRange(start, end);
    if (text || start < end) document.execCommand(text ? "insertText" : "delete", false, text);
  }

  /** Where the caret's line starts, and its text up to the caret. */
  lineSoFar() {
    const { value, selectionStart } = this.area;
    const start = value.slice(0, selectionStart).lastIndexOf("\n") + 1;
    return { start, text: value.slice(start, selectionStart) };
  }

  /** A file that is indented with tabs goes on so, which Python insists on. */
  unit() {
    return /^\t/m.test(this.area.value) ? "\t" : INDENT;
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const letsTabGo = this.letsTabGo;
    if (event.key !== "Shift") this.letsTabGo = event.key === "Escape";
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (event.key === "Tab" && !letsTabGo) this.indent(event.shiftKey);
    else if (event.key === "Enter") this.newLine();
    else if (event.key === "}" && /^\s+$/.test(this.lineSoFar().text)) this.closeBlock();
    else return;
    event.preventDefault();
  }

  /** @param {boolean} isOutwards */
  indent(isOutwards) {
    const { value, selectionStart, selectionEnd } = this.area;
    if (!isOutwards && selectionStart === selectionEnd) return this.type(this.unit());
    const { start } = this.lineSoFar();
    const lineEnd = value.indexOf("\n", Math.max(selectionStart, selectionEnd - 1));
    const end = lineEnd < 0 ? value.length : lineEnd;
    const old = value.slice(start, end);
    const text = isOutwards ? old.replace(/^( {1,4}|\t)/gm, "") : old.replace(/^(?=.)/gm, this.unit());
    if (text === old) return;
    this.type(text, start, end);
    if (selectionStart < selectionEnd) this.area.setSelectionRange(start, start + text.length);
  }

  newLine() {
    const { text } = this.lineSoFar();
    const opensBlock = this.isPython ? /:\s*$/.test(text) : /\{\s*$/.test(text);
    this.type(`\n${/^[ \t]*/.exec(text)?.[0]}${opensBlock ? this.unit() : ""}`);
  }

  closeBlock() {
    const { start, text } = this.lineSoFar();
    this.type(`${text.replace(/( {1,4}|\t)$/, "")}}`, start);
  }
}

/**
 * @param {Piece[]} pieces
 * @param {Mark | undefined} mark
 */
function drawLine(pieces, mark) {
  const line = make("div", mark ? `marked ${mark.isCause ? "cause" : ""}` : "");
  let start = 0;
  for (const { kind, text } of pieces) {
    const [from, to] = [mark?.from ?? 0, mark?.to ?? 0].map((column) => Math.max(0, column - start));
    const parts = [[text.slice(0, from), kind], [text.slice(from, to), `${kind} found`], [text.slice(to), kind]];
    line.append(...parts.filter(([part]) => part).map(([part, className]) => (className ? make("span", className, part) : part)));
    start += text.length;
  }
  return line;
}

const editor = new Editor();
