// What the three exercises draw with.

/**
 * Something on the stage. It keeps its element from step to step by its key, and so moves.
 * @typedef {{key: string, kind: string, box: number[], text?: string, symbols?: string[], badge?: string}} Sprite
 */

/** @type {Map<string, HTMLElement>} */
const elements = new Map();

/** @param {Sprite} sprite */
function create(sprite) {
  const element = make("div", "", make("span", ""));
  if (sprite.symbols) {
    const drawing = document.createElementNS("http://www.w3.org/2000/svg", "svg");
    for (const symbol of sprite.symbols) {
      drawing.appendChild(document.createElementNS(drawing.namespaceURI, "use")).setAttribute("href", `#${symbol}`);
    }
    element.prepend(drawing);
  }
  if (sprite.badge) element.prepend(make("b", "", sprite.badge));
  elements.set(sprite.key, element);
  return element;
}

/** @param {Sprite[]} sprites */
function stage(sprites) {
  const kept = new Set(sprites.map((sprite) => sprite.key));
  for (const [key, element] of elements) {
    if (!kept.has(key) && elements.delete(key)) element.remove();
  }
  for (const sprite of sprites) {
    const element = elements.get(sprite.key) ?? create(sprite);
    const [x, y, width, height] = sprite.box;
    element.className = `sprite ${sprite.kind}`;
    element.style.cssText = `transform: translate(${x}px, ${y}px); width: ${width}px; height: ${height}px`;
    element.title = /** @type {Element} */ (element.lastChild).textContent = sprite.text ?? "";
    if (!element.isConnected) byId("stage").append(element);
  }
  byId("stage").style.height = `${Math.max(0, ...sprites.map(({ box }) => box[1] + box[3]))}px`;
  // Where two do not fit together, the later one is the one that moves on.
  for (const { kind, box } of sprites) {
    if (/^(card|shirt|plane) .*active/.test(kind)) keepInView(box[1], box[3]);
  }
}

/**
 * Scrolls the page until a place on the stage is between the sentence and the controls, which stay where they are.
 * @param {number} y
 * @param {number} height
 */
function keepInView(y, height) {
  const top = byId("stage").getBoundingClientRect().top + y;
  const ceiling = byId("top").getBoundingClientRect().bottom;
  const floor = document.querySelector("nav")?.getBoundingClientRect().top ?? innerHeight;
  if (top < ceiling) scrollBy(0, top - ceiling - 4);
  else if (top + height > floor) scrollBy(0, top + height - floor + 4);
}

/**
 * A name for use in a sentence.
 * @param {string} name
 */
function quoted(name) {
  const characters = Array.from(name.slice(0, 100));
  return `“${characters.length > 40 ? `${characters.slice(0, 39).join("")}…` : name}”`;
}

/** The stage's width, the usual size of an item on it, and the size of its letters, in pixels. */
function measureStage() {
  const width = byId("stage").clientWidth;
  const cell = Math.max(62, Math.min(width / 9, window.innerHeight / 8));
  const font = Math.max(12, cell / 5.8);
  byId("stage").style.fontSize = `${font}px`;
  return { width, cell, font };
}

/**
 * The room that any of these names needs to be read whole, in lines and in widths of the font's size.
 * @param {string[]} names
 */
function roomFor(names) {
  const MOST_EMS = 12;
  const pen = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
  pen.font = "700 100px system-ui, sans-serif";
  /** @param {string} text */
  const ems = (text) => pen.measureText(text).width / 100;
  const longest = [...new Set(names)].sort((a, b) => b.length - a.length).slice(0, 400).map((name) => name.slice(0, 200).split(" "));
  const width = Math.min(MOST_EMS, Math.max(3, ...longest.flat().map(ems), ...longest.map((words) => ems(words.join(" ")) / 3)));
  /** @param {string[]} words */
  const count = (words) => {
    let [lines, used] = [1, -1];
    for (const length of words.map(ems)) {
      if (used >= 0 && used + 0.4 + length <= width) used += 0.4 + length;
      else [lines, used] = [lines + Number(used >= 0) + Math.floor(length / (width + 0.01) * (length > width ? 1.1 : 1)), Math.min(length, width)];
    }
    return lines;
  };
  return { ems: width + 0.2, lines: Math.max(1, ...longest.map(count)) };
}

/**
 * A page's steps, which come as rows under one list of keys for each kind.
 * @param {[string, ...unknown[]][]} rows
 * @param {Record<string, string[]>} keys
 * @returns {any[]}
 */
function unpacked(rows, keys) {
  return rows.map((row) => Object.fromEntries(keys[row[0]].map((key, at) => [key, row[at]])));
}

/**
 * The notice of a run that has one step for each `unit`.
 * @param {{summarised: boolean, mostSteps: number}} data
 * @param {string} unit
 */
function summaryNotice(data, unit) {
  const most = grouped(data.mostSteps);
  return data.summarised ? t(`Over ${most} steps, so summarised by ${unit}.`, `Mais de ${most} passos, então resumido por ${unit}.`) : "";
}
