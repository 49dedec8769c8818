{
  /** @typedef {{student: string, feedback: string[], verdict: string, label: string, score: number | null, language: string, cause: string, summary: string | null, notes: string[], report: string, sources: [string, string[], number[]][]}} Row */
  /** @typedef {{title: string, test: string[] | null, causes: number[][]}} Lesson */
  /** @typedef {{name: string, input: string, is_hidden: boolean, count: number}} TestFailures */
  /** @type {{title: string, rows: Row[], lessons: Lesson[], failures: TestFailures[], suggestions: {input: string, words: string}[]}} */
  const { title, rows, lessons, failures, suggestions } = pageData();

  /** @param {Row} row */
  const link = (row) => Object.assign(make("a", "", row.student), { href: row.feedback.map(encodeURIComponent).join("/") });

  /**
   * A panel that opens to one student's findings, beside their source. It is filled when it is first opened.
   * @param {HTMLElement} summary
   * @param {Row} row
   * @param {(Node | string)[]} lead
   */
  const opening = (summary, row, ...lead) => {
    const panel = make("details", "panel", summary);
    /** @param {Row["sources"][0]} source */
    const listing = ([name, lines, marked]) => [make("small", "", name), make("ol", "source", ...lines.map((line, at) => make("li", marked.includes(at + 1) ? "marked" : "", line)))];
    const fill = () => {
      panel.append(make("p", "", ...lead), make("div", "pair", make("pre", "", row.report), make("div", "", ...row.sources.flatMap(listing))));
      for (const line of panel.querySelectorAll("li.marked")) line.parentElement?.scrollTo(0, /** @type {HTMLElement} */ (line).offsetTop - 120);
    };
    panel.addEventListener("toggle", fill, { once: true });
    return panel;
  };

  const scores = rows.flatMap((row) => (row.score === null ? [] : [row.score]));
  const mean = scores.length ? grouped(Math.round((10 * scores.reduce((sum, score) => sum + score)) / scores.length) / 10) : "–";
  const [accepted, unjudged] = [rows.filter((row) => row.verdict === "accepted").length, rows.length - scores.length];
  byId("title").textContent = title;
  byId("totals").textContent = t(
    `Students: ${rows.length} · accepted: ${accepted} · not judged: ${unjudged} · mean score: ${mean}`,
    `Estudantes: ${rows.length} · aceitas: ${accepted} · não julgadas: ${unjudged} · nota média: ${mean}`,
  );

  /** @param {number[]} students Those who share a cause. */
  const causeView = (students) => {
    const group = students.map((index) => rows[index]);
    const [{ label, summary: cause, verdict }] = group;
    const noCause = verdict === "accepted" ? label : t("No cause was found.", "Nenhuma causa foi encontrada.");
    const names = make("p", "students", ...group.flatMap((row, nth) => [nth ? ", " : "", link(row)]));
    const summary = make("summary", "", make("b", "", `${group.length}`), ...withCode(cause || noCause), names);
    return opening(summary, group[0], t("This example is from ", "Este exemplo é de "), link(group[0]), ".");
  };

  /** @param {Lesson} lesson */
  const lessonView = ({ title: heading, test, causes }) => {
    const captions = [t("Input", "Entrada"), t("Expected", "Esperado")];
    const texts = (test ?? []).map((text, nth) => make("div", "", make("small", "", captions[nth]), make("pre", "", text)));
    return make("section", "panel lesson", make("h3", "", ...withCode(heading)), make("div", "test", ...texts), ...causes.map(causeView));
  };
  if (lessons.length) byId("faults").append(make("h2", "", t("What to teach next", "O que ensinar a seguir")), ...lessons.map(lessonView));

  /** @param {TestFailures} test */
  const failuresRow = ({ name, input, is_hidden: isHidden, count }) => {
    const hidden = isHidden ? t(" (hidden)", " (oculto)") : "";
    return make("li", "", make("b", "", `${count} `), name + hidden, " ", make("code", "", input));
  };
  const byTest = make("details", "panel", make("summary", "", t("Failures by test", "Falhas por teste")), make("ul", "", ...failures.map(failuresRow)));
  if (failures.length) byId("faults").append(byTest);

  /** @param {Row} row */
  const tableRow = (row) => {
    const mark = { accepted: "✓", not_judged: "?", presentation_error: "~" }[row.verdict] ?? "✗";
    const [score, notes] = [row.score === null ? "" : grouped(row.score), row.notes.map((note) => make("small", "", note))];
    return make("tr", row.verdict, make("td", "", link(row)), make("td", "", `${mark} ${row.label}`), make("td", "number", score), make("td", "", row.language), make("td", "", ...withCode(row.cause), ...notes));
  };
  const body = make("tbody", "", ...rows.map(tableRow));
  /** @type {[string, "student" | "label" | "score" | "language" | "cause"][]} */
  const columns = [[t("Student", "Estudante"), "student"], [t("Verdict", "Veredito"), "label"], [t("Score", "Nota"), "score"], [t("Language", "Linguagem"), "language"], [t("Cause", "Causa"), "cause"]];
  const headings = columns.map(([name, key]) => {
    const sorter = make("button", "", name);
    const heading = make("th", key === "score" ? "number" : "", sorter);
    sorter.onclick = () => {
      const sign = heading.ariaSort === "ascending" ? -1 : 1;
      for (const other of headings) other.ariaSort = null;
      heading.ariaSort = sign > 0 ? "ascending" : "descending";
      rows.sort((a, b) => sign * (key === "score" ? (a.score ?? -1) - (b.score ?? -1) : a[key].localeCompare(b[key], "pt")));
      body.replaceChildren(...rows.map(tableRow));
    };
    return heading;
  });
  byId("class").before(make("h2", "", t("The class", "A turma")));
  byId("class").append(make("table", "", make("thead", "", make("tr", "", ...headings)), body));

  const tips = suggestions.map(({ input, words }) => make("div", "panel", words, make("pre", "", input)));
  if (tips.length) byId("works").append(make("h2", "", t("Tests worth adding", "Testes que vale acrescentar")), ...tips);
  const works = rows.filter((row) => row.sources.length).map((row) => opening(make("summary", "", make("b", "", row.student), row.label), row));
  byId("works").append(make("h2", "", t("Each student’s source and findings", "O código e os achados de cada estudante")), ...works);
}
