// Drawing a check's result: the verdict, the cause, the input and the questions.

/** @typedef {{before: string, after: string, isCut: boolean}} Split */
/** @typedef {{passes: boolean, verdict: string, hasAnswer: boolean, input: Split, expected: Split, actual: Split, differs: boolean}} ShownRun */
/** @typedef {{level: string, text: string, place: Place | null}} Remark */
/** @typedef {{input: string, output: string, why: string, opinion: string | null}} Question */
/** @typedef {{kind: string, text: string, question: string | null}} Doubt */
/**
 * @typedef {object} CheckReport
 * @property {string} mark
 * @property {string} headline
 * @property {string | null} said
 * @property {string | null} marks
 * @property {Doubt | null} doubt
 * @property {Question[]} questions
 * @property {[string, string][]} opinions
 * @property {Remark[]} findings
 * @property {Remark[]} notes
 * @property {ShownRun | null} run
 */
/** @typedef {{isDone: boolean, isDiagnosing: boolean, progress: string, warnings: string[], report: CheckReport | null, runs: Record<string, ShownRun>}} Job */

/**
 * @param {string} caption
 * @param {(Node | string)[]} content
 */
function figure(caption, ...content) {
  return make("figure", "", make("figcaption", "", caption), Object.assign(make("pre", "", ...content), { tabIndex: 0 }));
}

/** @param {Split} text */
function whole({ before, after }) {
  return before + after;
}

/**
 * A text, with the rest of the word where it first differs marked.
 * @param {Split} text
 * @param {boolean} differs
 */
function marked({ before, after, isCut }, differs, empty = t("(nothing)", "(nada)")) {
  if (!before && !after) return [make("i", "", empty)];
  const word = differs ? (/^(\s|\S*)/.exec(after)?.[0] ?? "") : "";
  const mark = differs ? make("mark", "", { "": t("(ends here)", "(acaba aqui)"), " ": "·", "\n": "↵\n" }[word] ?? word) : "";
  return [before, mark, after.slice(word.length), isCut ? make("i", "", t("\n(only a part is shown)", "\n(só uma parte é mostrada)")) : ""];
}

/** @param {Place | null} place */
function isInOpenFile(place) {
  return place !== null && chosen.source.endsWith(place.file);
}

/**
 * @param {string} tag
 * @param {Remark} remark
 */
function remarkView(tag, { text, place }) {
  if (!place) return make(tag, "", ...withCode(text));
  const where = isInOpenFile(place) ? button(`${t("line", "linha")} ${place.line}`, () => editor.select(place), "place") : `${place.file}:${place.line}: `;
  return make(tag, "", where, ...withCode(text));
}

/**
 * @param {string} input
 * @param {string | null} answer
 */
async function keepAsTest(input, answer) {
  await ask("add_test", { problem: chosen.problem, input, answer });
  drafts.set(`${chosen.problem}?answer ${input}`, null);
  await test();
}

/**
 * The ways to answer a question.
 * @param {Omit<Question, "why">} question
 */
function answerRow({ input, output, opinion }) {
  const box = /** @type {HTMLTextAreaElement} */ (make("textarea", ""));
  box.rows = Math.min(4, output.trim().split("\n").length);
  box.placeholder = box.ariaLabel = t("the right output", "a saída certa");
  drafts.attach(box, `${chosen.problem}?answer ${input}`);
  const send = actionButton(t("Answer", "Responder"), () => (box.value.trim() ? keepAsTest(input, box.value) : box.focus()));
  box.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || box.rows > 1) return;
    event.preventDefault();
    send.click();
  };
  return make(
    "div",
    "row",
    actionButton(opinion === null ? t("Right", "Certo") : t("Mine is right", "A minha está certa"), () => keepAsTest(input, output)),
    opinion === null ? "" : actionButton(t("The opinion is right", "A opinião está certa"), () => keepAsTest(input, opinion)),
    actionButton(t("Don’t know", "Não sei"), () => keepAsTest(input, null)),
    box,
    send,
  );
}

/** @param {Question} question */
function questionView(question) {
  const texts = [figure(t("Input", "Entrada"), question.input), figure(t("You print", "Você imprime"), question.output)];
  return make("div", "question", make("p", "soft", ...withCode(question.why)), make("div", "texts", ...texts), answerRow(question));
}

/**
 * Why a suspect is no verdict, and the ways to settle that.
 * @param {Doubt} doubt
 * @param {ShownRun} run
 */
function doubtView({ kind, text, question }, run) {
  const input = whole(run.input);
  const isSettled = kind === "input" && isOwnTest(input);
  const parts = isSettled ? [] : [make("p", "", ...withCode(text))];
  if (kind === "opinion") parts.push(answerRow({ input, output: whole(run.actual), opinion: whole(run.expected) }));
  if (isSettled || run.input.isCut || (kind !== "input" && !question)) return parts;
  const ruleOut = async () => {
    await ask("rule_out", { problem: chosen.problem, doubt: question });
    await test();
  };
  const yes = kind === "input" ? actionButton(t("Yes", "Sim"), () => keepAsTest(input, null)) : "";
  const no = actionButton(t("No", "Não"), question ? ruleOut : openFormat);
  return [...parts, make("div", "row allowed", make("span", "", t("Does the statement allow this input?", "O enunciado permite esta entrada?")), yes, no)];
}

/**
 * @param {ShownRun} run
 * @param {Doubt | null} doubt
 */
function runView({ input, expected, actual, differs, hasAnswer }, doubt) {
  const answer = doubt?.kind === "opinion" ? t("The opinion prints", "A opinião imprime") : t("Expected", "Esperado");
  return make(
    "div",
    "texts",
    figure(t("Input", "Entrada"), ...marked(input, false)),
    figure(answer, ...marked(expected, differs, hasAnswer ? undefined : t("(not known)", "(não se sabe)"))),
    figure(t("Your output", "Sua saída"), ...marked(actual, differs)),
  );
}

/** @param {CheckReport} report */
function reportParts(report) {
  const { run, doubt } = report;
  const parts = report.findings.map((finding) => remarkView("p", finding));
  for (const text of [report.marks, report.said]) if (text) parts.push(make("pre", "", text));
  if (run) parts.push(runView(run, doubt), ...(doubt ? doubtView(doubt, run) : []));
  if (run && !run.input.isCut) parts.push(make("p", "", actionButton(t("Run it line by line", "Executar linha a linha"), () => stepper.start(whole(run.input)))));
  return [...parts, ...report.questions.map(questionView)];
}

/**
 * @param {Job | null} job
 * @param {string} advice What to do, while there is no check.
 */
function showResult(job, advice) {
  const report = job?.report;
  const progress = !report || job.isDiagnosing ? job?.progress : "";
  if (!needsDrawing("result", [report, progress, advice, chosen, report && job.warnings])) return;
  byId("status").textContent = report ? `${report.mark} ${report.headline}` : (progress ?? advice);
  byId("status").className = report ? ({ "✓": "good", "✗": "bad" }[report.mark] ?? "doubt") : "waiting";
  if (!report) return byId("result").replaceChildren();
  const notes = [...report.notes, ...job.warnings.map((text) => ({ level: "note", text, place: null }))];
  byId("result").replaceChildren(progress ? make("p", "soft", progress) : "", ...reportParts(report), make("ul", "", ...notes.map((note) => remarkView("li", note))));
  for (const mark of byId("result").querySelectorAll("mark")) mark.parentElement?.scrollTo(0, mark.offsetTop - 60);
}

/**
 * Where a report's findings are in the open file.
 * @param {CheckReport | null | undefined} report
 * @returns {Mark[]}
 */
function marksOf(report) {
  const all = [...(report?.findings ?? []), ...(report?.notes ?? [])];
  return all.flatMap(({ place, level }) => (place && isInOpenFile(place) ? [{ ...place, isCause: level === "cause" }] : []));
}
