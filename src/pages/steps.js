// What to say and show at one step of a recorded run. Step n has the values before its line runs.

/** @typedef {{name: string, line: number, variables: Named}} TracedFrame */
/** @typedef {{file: string, line: number, changes: [string, string][], frames: TracedFrame[], depth: number, read: number, output: string, follows_gap: boolean}} TracedStep */
/**
 * @typedef {object} Recording
 * @property {TracedStep[]} steps
 * @property {TracedValue[]} values
 * @property {number | null} first_wrong_step
 * @property {[string, string][]} files
 * @property {string} input
 * @property {string} expected
 * @property {string} earlier_output
 * @property {Record<string, string> | null} fault
 * @property {Record<string, string>[]} notes
 */

/** @param {Record<string, string> | null} message */
function inPageLanguage(message) {
  return message?.[document.documentElement.lang] ?? "";
}

/**
 * @param {Recording} recording
 * @param {number} at
 */
function stepSentence(recording, at) {
  const step = recording.steps[at];
  const changes = step.changes.slice(0, 3).map(([name, value]) => (value.length > 24 ? name : `${name} = ${value}`)).join(", ");
  let deed = changes ? t(`After it: ${changes}.`, `Depois dela: ${changes}.`) : "";
  const next = recording.steps[at + 1];
  if (next && next.depth > step.depth && !next.follows_gap) {
    const called = next.frames.at(-1)?.name;
    deed = t(`It calls ${called}.`, `Ela chama ${called}.`);
  }
  if (step.output) deed = t("It prints.", "Ela imprime.");
  if (at === recording.first_wrong_step) deed = inPageLanguage(recording.fault);
  const gap = step.follows_gap ? t(" Steps before this one were left out.", " Passos antes deste ficaram de fora.") : "";
  const file = recording.files.length > 1 ? `${step.file}: ` : "";
  return `${file}${t("Line", "Linha")} ${step.line}. ${deed}${gap}`;
}

/**
 * The variables that the source uses as indexes of `name`, with their values.
 * @param {string} source
 * @param {string} name
 * @param {Map<string, TracedValue>} variables
 * @returns {Pointers}
 */
function pointersInto(source, name, variables) {
  const uses = [...source.matchAll(/([\p{L}_][\p{L}\d_]*)\[([^\]\n]*)\](?:\[([^\]\n]*)\])?/gu)].filter((use) => use[1] === name);
  return [2, 3].map((group) => {
    const names = new Set(uses.map((use) => /^\s*([\p{L}_][\p{L}\d_]*)\s*(?:[-+]\s*\d+\s*)?$/u.exec(use[group] ?? "")?.[1] ?? ""));
    const indexes = [...names].filter((index) => /^\d+$/.test(variables.get(index)?.text ?? ""));
    return indexes.map((index) => ({ name: index, at: Number(variables.get(index)?.text) }));
  });
}

/**
 * Every call's variables, the innermost first.
 * @param {Recording} recording
 * @param {number} at
 * @param {(step: number) => void} goTo
 */
function callsView(recording, at, goTo) {
  const step = recording.steps[at];
  const source = new Map(recording.files).get(step.file) ?? "";
  const drawer = new ValueDrawer(recording.values, at, (target) => {
    const { line } = recording.steps[target];
    const link = button("", () => goTo(target));
    link.title = t(`Set in line ${line}`, `Recebeu este valor na linha ${line}`);
    return link;
  });
  const drawFrame = (/** @type {TracedFrame} */ frame) => {
    const variables = new Map(frame.variables.map(([name, value]) => [name, recording.values[value]]));
    const rows = [...variables].map(([name, value]) => {
      const drawn = value.text === "?" ? make("i", "", t("no value yet", "ainda sem valor")) : drawer.draw(value, pointersInto(source, name, variables));
      const row = make("div", "variable", make("b", "", value.items.length ? drawer.link(value, name) : name), make("div", "value", drawn));
      row.dataset.name = name;
      return row;
    });
    const name = frame.name === "<module>" ? t("the program", "o programa") : frame.name;
    return make("section", "call", make("h3", "", `${name}, ${t("line", "linha")} ${frame.line}`), ...rows);
  };
  const hidden = step.depth - step.frames.length;
  const more = hidden > 0 ? make("h3", "", t(`… and ${hidden} more`, `… e mais ${hidden}`)) : "";
  return make("div", "calls", ...[...step.frames].reverse().map(drawFrame), more);
}

/**
 * The input as far as it has been read, and the output so far. What this line reads or prints is marked.
 * @param {Recording} recording
 * @param {number} at
 */
function streamsView(recording, at) {
  const MAX_SHOWN = 600;
  const ending = (/** @type {string} */ text) => (text.length > MAX_SHOWN ? `…${text.slice(-MAX_SHOWN)}` : text);
  const { steps, expected } = recording;
  const input = Array.from(recording.input);
  const from = steps[at].read;
  const to = Math.max(from, steps[at + 1]?.read ?? 0);
  const read = make("mark", "", ending(input.slice(from, to).join("")));
  const unread = make("span", "unread", input.slice(to, to + MAX_SHOWN / 2).join(""));
  const printed = recording.earlier_output + steps.slice(0, at).map((earlier) => earlier.output).join("");
  const output = make("mark", "", ending(steps[at].output.replaceAll("\n", "↵\n")));
  const part = (/** @type {string} */ heading, /** @type {(Node | string)[]} */ ...content) => make("div", "", make("h3", "", heading), make("pre", "", ...content));
  requestAnimationFrame(() => [read, output].forEach((mark) => mark.parentElement?.scrollTo(0, mark.offsetTop - 30)));
  return make(
    "div",
    "streams",
    part(t("Input; the faint part is not read yet", "Entrada; a parte clara ainda não foi lida"), ending(input.slice(0, from).slice(-MAX_SHOWN - 1).join("")), read, unread),
    part(t("Output", "Saída"), ending(printed), output),
    expected ? part(t("Expected", "Esperado"), expected.slice(0, 2000)) : "",
  );
}
