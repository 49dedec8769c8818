// Drawing a value of a recorded run: arrays and matrices as cells, and linked nodes with arrows.

/** @typedef {[string, number][]} Named Names, each with its value's place in the recording's table. */
/** @typedef {{kind: string, text: string, set_at: number | null, items: Named, length: number}} TracedValue */
/** @typedef {{name: string, at: number}[][]} Pointers For rows and then for columns, the variables that index them. */

/** Draws the values of one step. */
class ValueDrawer {
  /**
   * @param {TracedValue[]} values
   * @param {number} step
   * @param {(step: number) => HTMLElement} linkTo Makes a button that goes to a step.
   */
  constructor(values, step, linkTo) {
    this.values = values;
    this.step = step;
    this.linkTo = linkTo;
  }

  /**
   * @param {TracedValue} value
   * @returns {[string, TracedValue][]}
   */
  items(value) {
    return value.items.map(([label, at]) => [label, this.values[at]]);
  }

  /**
   * A text that leads to the step which last changed the value.
   * @param {TracedValue} value
   */
  link(value, text = value.text) {
    const isKnown = value.set_at !== null && value.set_at < this.step;
    const element = isKnown ? this.linkTo(Number(value.set_at)) : make("span", "");
    element.textContent = text;
    return element;
  }

  /** @param {TracedValue} value */
  hasJustChanged(value) {
    return value.set_at === this.step - 1;
  }

  /**
   * @param {TracedValue} value
   * @param {Pointers} pointers
   * @returns {HTMLElement}
   */
  draw(value, pointers = []) {
    const items = this.items(value);
    if (value.kind === "pointer") return make("div", "nodes", make("span", "arrow", "→"), this.draw(items[0][1]));
    if (value.kind === "record") return this.nodes(value);
    if (!items.length) return make("span", this.hasJustChanged(value) ? "changed" : "", this.link(value));
    if (value.kind === "map") return this.fields(items, value.length);
    const isMatrix = items.every(([, row]) => row.text === "?" || row.kind === "list") && items.some(([, row]) => row.items.length);
    return isMatrix ? this.matrix(value, pointers) : this.cells(value, pointers[0] ?? []);
  }

  /**
   * @param {[string, TracedValue][]} items
   * @param {number} length
   */
  fields(items, length) {
    const rows = items.map(([label, item]) => make("tr", "", make("th", "", label), this.cell(item)));
    if (items.length < length) rows.push(make("tr", "", make("th", "", `… (${length})`)));
    return make("table", "cells fields", ...rows);
  }

  /** @param {TracedValue | undefined} item */
  cell(item) {
    if (!item) return make("td", "gap");
    const isLeaf = !item.items.length;
    return make("td", isLeaf && this.hasJustChanged(item) ? "changed" : "", isLeaf ? this.link(item) : this.draw(item));
  }

  /**
   * The indexes to draw, with null for each run that is left out.
   * @param {number[]} shown
   * @param {number} length
   */
  withGaps(shown, length) {
    const indexes = shown.flatMap((index, nth) => (index > (shown[nth - 1] ?? -1) + 1 ? [null, index] : [index]));
    return Number(shown.at(-1)) + 1 < length ? [...indexes, null] : indexes;
  }

  /**
   * An index, with the variables that point at it.
   * @param {number | null} index
   * @param {{name: string, at: number}[]} pointers
   * @param {string} arrow
   */
  heading(index, pointers, arrow) {
    const names = pointers.filter(({ at }) => at === index).map(({ name }) => name);
    return make("th", "", names.length ? make("b", "pointer", `${names.join(",")}${arrow}`) : "", index === null ? "…" : String(index));
  }

  /**
   * @param {TracedValue} list
   * @param {{name: string, at: number}[]} pointers
   */
  cells(list, pointers) {
    const items = new Map(this.items(list).map(([label, item]) => [Number(label), item]));
    const indexes = this.withGaps([...items.keys()], list.length);
    // An index just past the end is the commonest slip, so it is drawn too.
    if (pointers.some(({ at }) => at === list.length)) indexes.push(list.length);
    const headings = indexes.map((index) => this.heading(index, pointers, "↓"));
    return make("table", "cells", make("tr", "", ...headings), make("tr", "", ...indexes.map((index) => this.cell(items.get(index ?? -1)))));
  }

  /**
   * @param {TracedValue} matrix
   * @param {Pointers} pointers
   */
  matrix(matrix, [ofRows = [], ofColumns = []]) {
    const rows = new Map(this.items(matrix).map(([label, row]) => [Number(label), row]));
    const shown = [...new Set([...rows.values()].flatMap((row) => row.items.map(([label]) => Number(label))))].sort((a, b) => a - b);
    const columns = this.withGaps(shown, Math.max(...[...rows.values()].map((row) => row.length)));
    const drawRow = (/** @type {number | null} */ index) => {
      const row = rows.get(index ?? -1);
      const items = new Map(row ? this.items(row).map(([label, item]) => [Number(label), item]) : []);
      const itemAt = (/** @type {number | null} */ column) => (row?.text === "?" && column !== null ? row : items.get(column ?? -1));
      return make("tr", "", this.heading(index, ofRows, "→"), ...columns.map((column) => this.cell(itemAt(column))));
    };
    const headings = make("tr", "", make("th", ""), ...columns.map((column) => this.heading(column, ofColumns, "↓")));
    return make("table", "cells", headings, ...this.withGaps([...rows.keys()], matrix.length).map(drawRow));
  }

  /**
   * A record, and in a row after it each that its one link leads to.
   * @param {TracedValue} first
   */
  nodes(first) {
    const row = make("div", "nodes");
    const target = (/** @type {TracedValue} */ field) => (field.kind === "pointer" ? this.items(field)[0][1] : field);
    for (let node = first; ; ) {
      const fields = this.items(node);
      const names = (/** @type {TracedValue} */ record) => record.items.map(([name]) => name).join();
      const links = fields.filter(([, field]) => target(field).kind === "record" && names(target(field)) === names(node));
      if (links.length !== 1) {
        row.append(this.fields(fields, node.length));
        return row;
      }
      const dot = { ...links[0][1], kind: "plain", text: "●", items: [], set_at: null };
      row.append(this.fields(fields.map((field) => (field === links[0] ? [field[0], dot] : field)), node.length), make("span", "arrow", "→"));
      node = target(links[0][1]);
    }
  }
}
