{
  /** @typedef {{student: string, feedback: string[], verdict: string, label: string, score: number | null, language: string, cause: string, summary: string, notes: string[], fault: string | null, report: string}} Row */
  /** @type {{title: string, rows: Row[]}} */
  const { title, rows } = pageData();

  const scores = rows.flatMap((row) => (row.score === null ? [] : [row.score]));
  const mean = scores.length ? grouped(Math.round((10 * scores.reduce((sum, score) => sum + score)) / scores.length) / 10) : "–";
  const [accepted, unjudged] = [rows.filter((row) => row.verdict === "accepted").length, rows.length - scores.length];
  byId("title").textContent = title;
  byId("totals").textContent = t(
    `Students: ${rows.length} · accepted: ${accepted} · not judged: ${unjudged} · mean score: ${mean}`,
    `Estudantes: ${rows.length} · aceitas: ${accepted} · não julgadas: ${unjudged} · nota média: ${mean}`,
  );

  /** @type {Map<string, Row[]>} */
  const faults = new Map();
  for (const row of rows) if (row.fault !== null) faults.set(row.fault, [...(faults.get(row.fault) ?? []), row]);
  const groups = [...faults.values()].sort((a, b) => b.length - a.length).map((group) => {
    const [{ label, summary: cause, report, verdict }] = group;
    const heading = verdict === "compile_error" ? label : `${label}. ${cause}`;
    const summary = make("summary", "", make("b", "", `${group.length}`), heading, make("p", "students", group.map((row) => row.student).join(", ")));
    return make("details", "panel", summary, make("pre", "", report));
  });
  if (groups.length) byId("faults").append(make("h2", "", t("What to go over again", "O que vale revisar")), ...groups);

  /** @param {Row} row */
  const tableRow = (row) => {
    const link = make("a", "", row.student);
    link.setAttribute("href", row.feedback.map(encodeURIComponent).join("/"));
    const mark = { accepted: "✓", not_judged: "?", presentation_error: "~" }[row.verdict] ?? "✗";
    const [score, notes] = [row.score === null ? "" : grouped(row.score), row.notes.map((note) => make("small", "", note))];
    return make("tr", row.verdict, make("td", "", link), make("td", "", `${mark} ${row.label}`), make("td", "number", score), make("td", "", row.language), make("td", "", row.cause, ...notes));
  };
  const body = make("tbody", "", ...rows.map(tableRow));
  /** @type {[string, "student" | "label" | "score" | "language" | "cause"][]} */
  const columns = [[t("Student", "Estudante"), "student"], [t("Verdict", "Veredito"), "label"], [t("Score", "Nota"), "score"], [t("Language", "Linguagem"), "language"], [t("Cause", "Causa"), "cause"]];
  const headings = columns.map(([name, key]) => {
    const button = make("button", "", name);
    const heading = make("th", key === "score" ? "number" : "", button);
    button.onclick = () => {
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
}
