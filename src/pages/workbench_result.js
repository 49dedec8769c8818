// Drawing a check's result.

/** @typedef {{before: string, after: string, isCut: boolean}} Split */
/** @typedef {{level: string, text: string, file: string | null, line: number | null}} Remark */
/** @typedef {{mark: string, headline: string, said: string | null, marks: string | null, doubt: string | null, questions: string[][], findings: Remark[], notes: Remark[], run: {input: Split, expected: Split, actual: Split, differs: boolean} | null}} CheckReport */
/** @typedef {{isDone: boolean, isDiagnosing: boolean, progress: string, warnings: string[], report: CheckReport | null, trace: boolean | string | null}} Job */

/**
 * A sentence, with what is between backticks as code.
 * @param {string} tag
 * @param {string} text
 */
function sentence(tag, text) {
  return make(tag, "", ...text.split("`").map((part, nth) => (nth % 2 ? make("code", "", part) : part)));
}

/**
 * @param {string} caption
 * @param {(Node | string)[]} content
 */
function figure(caption, ...content) {
  return make("figure", "", make("figcaption", "", caption), Object.assign(make("pre", "", ...content), { tabIndex: 0 }));
}

/**
 * A text, with the rest of the word where it first differs marked.
 * @param {Split} text
 * @param {boolean} differs
 * @param {string} empty
 */
function marked({ before, after, isCut }, differs, empty) {
  if (!before && !after) return [make("i", "", empty)];
  const word = differs ? (/^(\s|\S*)/.exec(after)?.[0] ?? "") : "";
  const mark = differs ? make("mark", "", { "": t("(ends here)", "(acaba aqui)"), " ": "·", "\n": "↵\n" }[word] ?? word) : "";
  return [before, mark, after.slice(word.length), isCut ? make("i", "", t("\n(only a part is shown)", "\n(só uma parte é mostrada)")) : ""];
}

/**
 * @param {Job | null} job
 * @param {string} advice What to do, while there is no check.
 */
function showResult(job, advice) {
  const report = job?.report;
  byId("status").textContent = report ? `${report.mark} ${report.headline}` : (job?.progress ?? advice);
  byId("status").className = report ? ({ "✓": "good", "✗": "bad" }[report.mark] ?? "doubt") : "waiting";
  const parts = report?.findings.map((finding) => sentence("p", finding.text)) ?? [];
  if (job?.isDiagnosing) parts.unshift(make("p", "soft", job.progress));
  if (report?.marks) parts.push(make("pre", "", report.marks));
  if (report?.said) parts.push(make("pre", "", report.said));
  if (report?.run) {
    const { input, expected, actual, differs } = report.run;
    const nothing = t("(nothing)", "(nada)");
    const columns = [figure(t("Input", "Entrada"), ...marked(input, false, nothing)), figure(t("Expected", "Esperado"), ...marked(expected, differs, t("(not known)", "(não se sabe)"))), figure(t("Your output", "Sua saída"), ...marked(actual, differs, nothing))];
    parts.push(make("div", "texts", ...columns));
  }
  if (report?.doubt) parts.push(make("p", "", report.doubt));
  for (const [input, output, why] of report?.questions ?? []) {
    parts.push(make("p", "soft", why), make("div", "texts", figure(t("Input", "Entrada"), input), figure(t("You print", "Você imprime"), output)));
  }
  const notes = [...(report?.notes.map((note) => note.text) ?? []), ...(report ? (job?.warnings ?? []) : [])];
  byId("result").replaceChildren(...parts, make("ul", "", ...notes.map((note) => sentence("li", note))));
  for (const mark of byId("result").querySelectorAll("mark")) mark.parentElement?.scrollTo(0, mark.offsetTop - 60);
}

/**
 * @param {string} name
 * @param {string} text
 * @param {CheckReport | null | undefined} report
 */
function showSource(name, text, report) {
  const line = [...(report?.findings ?? []), ...(report?.notes ?? [])].find((finding) => finding.file && name.endsWith(finding.file))?.line;
  const lines = text.trimEnd().split("\n").map((code, index) => Object.assign(make("li", index + 1 === line ? "marked" : "", code), { value: index + 1 }));
  byId("listing").hidden = !name;
  byId("file").textContent = name;
  byId("lines").replaceChildren(...lines);
  if (line && lines[line - 1]) byId("lines").scrollTop = lines[line - 1].offsetTop - byId("lines").clientHeight / 2;
}

/** @param {Job | null} job */
function showTrace(job) {
  const isComing = Boolean(job?.report && !job.isDiagnosing && !job.isDone);
  byId("steps").hidden = !job?.trace && !isComing;
  const frame = Object.assign(document.createElement("iframe"), { title: byId("steps-title").textContent });
  if (job?.trace === true) frame.src = `trace?${document.documentElement.lang}&${Date.now()}`;
  byId("player").replaceChildren(job?.trace === true ? frame : make("p", "soft", isComing ? t("recording…", "gravando…") : job?.trace || ""));
}
