// The list of tests: the examples, the student's own tests and the questions that they answered.

/** @typedef {{name: string, kind: string, input: string, answer: string, files: [string, string] | null}} ListedTest */

/** @type {ListedTest[]} */
let listedTests = [];
/** Each test's row is kept, so that typing in it goes on while results come. @type {Map<string, TestRow>} */
const testRows = new Map();

/** @param {string} input */
function isOwnTest(input) {
  return listedTests.some((test) => test.kind === "own" && test.input === input);
}

class TestRow {
  element = /** @type {HTMLDetailsElement} */ (make("details", "test"));
  summary = make("summary", "");
  input = /** @type {HTMLTextAreaElement} */ (make("textarea", ""));
  answer = /** @type {HTMLTextAreaElement} */ (make("textarea", ""));
  texts = make("div", "texts");
  output = make("figure", "");
  captions = [make("figcaption", ""), make("figcaption", "")];
  actions = make("div", "row");
  /** Whether it has been opened for the student already. */
  wasOpened = false;

  constructor() {
    const boxes = [this.input, this.answer].map((box, nth) => make("figure", "", this.captions[nth], box));
    this.input.spellcheck = this.answer.spellcheck = false;
    this.input.wrap = this.answer.wrap = "off";
    this.texts.append(...boxes, this.output);
    this.element.append(this.summary, this.texts, this.actions);
  }

  /**
   * @param {ListedTest} test
   * @param {string} title
   * @param {ShownRun | undefined} run
   */
  draw(test, title, run) {
    const [state, tone] = stateOf(test, run);
    const glimpse = test.input.trim().slice(0, 60).replaceAll("\n", " ↵ ");
    this.summary.replaceChildren(title, make("span", `state ${tone}`, state), make("span", "soft", glimpse));
    [this.input, this.answer].forEach((box, nth) => {
      const text = nth ? test.answer : test.input;
      box.ariaLabel = this.captions[nth].textContent = nth ? t("Answer", "Resposta") : t("Input", "Entrada");
      box.readOnly = !test.files;
      if (test.files) drafts.attach(box, test.files[nth], text);
      else box.value = text;
      box.rows = Math.max(2, Math.min(6, box.value.trim().split("\n").length));
    });
    this.answer.placeholder = run?.hasAnswer && !test.answer ? whole(run.expected).slice(0, 200) : "";
    const output = figure(t("Your output", "Sua saída"), ...(run ? marked(run.actual, run.differs) : [make("i", "", t("(not run)", "(não executado)"))]));
    this.output.replaceChildren(...output.children);
    this.actions.replaceChildren(...this.buttons(test));
    const needsAttention = tone === "bad" || test.kind === "doubtful" || !test.input || test.files?.some((name) => drafts.all.has(name));
    if (needsAttention && !this.wasOpened) this.element.open = this.wasOpened = true;
  }

  /** @param {ListedTest} test */
  buttons({ kind, name, files }) {
    const buttons = [actionButton(t("Line by line", "Linha a linha"), () => stepper.start(this.input.value))];
    const confirm = async () => {
      await saveAll();
      await ask("confirm_example", { problem: chosen.problem, test: name });
      await test();
    };
    if (kind === "doubtful") buttons.push(actionButton(t("Yes, it is as on the page", "Sim, está como na página"), confirm));
    if (files) buttons.push(actionButton(t("Delete", "Apagar"), () => remove(files).then(test)));
    return buttons;
  }
}

/**
 * Its words, and their tone.
 * @param {ListedTest} test
 * @param {ShownRun | undefined} run
 */
function stateOf(test, run) {
  if (!run) return ["", ""];
  if (run.passes) return run.hasAnswer ? [t("✓ passes", "✓ passa"), "good"] : [t("no answer to compare", "sem resposta para comparar"), "soft"];
  return test.kind === "doubtful" ? [t("? differs", "? diverge"), "doubt"] : [`✗ ${run.verdict}`, "bad"];
}

/** @param {Record<string, ShownRun>} runs */
function showTests(runs) {
  const unsaved = listedTests.map((test) => test.files?.map((name) => drafts.all.has(name)));
  if (!needsDrawing("tests", [chosen.problem, listedTests, runs, unsaved])) return;
  const examples = t("Example", "Exemplo");
  /** @type {Record<string, string>} */
  const titles = { example: examples, doubtful: examples, stored: t("Test", "Teste"), own: t("Your test", "Seu teste") };
  /** @type {Record<string, number>} */
  const counts = {};
  const rows = listedTests.map((test) => {
    const key = chosen.problem + test.name;
    const row = testRows.get(key) ?? new TestRow();
    const title = titles[test.kind];
    counts[title] = (counts[title] ?? 0) + 1;
    testRows.set(key, row);
    row.draw(test, `${title} ${counts[title]}`, runs[test.name]);
    return row.element;
  });
  // Moving a row would take the caret out of it.
  const list = byId("tests");
  if (rows.length !== list.childElementCount || rows.some((row, nth) => list.children[nth] !== row)) list.replaceChildren(...rows);
  for (const [key, row] of testRows) if (!row.element.isConnected) testRows.delete(key);
}

async function addTest() {
  await saveAll();
  await ask("add_test", { problem: chosen.problem, input: "", answer: null });
  await describeProblem();
  showTests({});
  [...testRows.values()].findLast((row) => !row.input.value)?.input.focus();
}
