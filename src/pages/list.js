// A class's results on a list of exercises.
{
  /** @typedef {{student: string, feedback: string[], total: number | null, parts: string[], notes: string[]}} Row */
  /** @type {{title: string, exercises: {name: string, lessons: string[]}[], rows: Row[]}} */
  const { title, exercises, rows } = pageData();

  /**
   * @param {string} words
   * @param {string[]} path
   */
  const link = (words, path) => Object.assign(make("a", "", words), { href: path.map(encodeURIComponent).join("/") });

  /** @param {(typeof exercises)[0]} exercise */
  const lessonsOf = ({ name, lessons }) => {
    const lines = lessons.length ? lessons : [t("Nobody who was judged fails.", "Ninguém que foi julgado falha.")];
    return make("div", "panel lesson", make("h3", "", link(name, [name, "overview.html"])), ...lines.map((line) => make("div", "", ...withCode(line))));
  };

  /** @param {Row} row */
  const tableRow = (row) => {
    const scores = [row.total === null ? "?" : grouped(row.total), ...row.parts].map((score) => make("td", "number", score));
    return make("tr", "", make("td", "", link(row.student, row.feedback)), ...scores, make("td", "", ...row.notes.map((note) => make("small", "", note))));
  };

  const marks = ["Total", ...exercises.map(({ name }) => name)].map((name) => make("th", "number", name));
  const headings = make("tr", "", make("th", "", t("Student", "Estudante")), ...marks, make("th", "", t("Notes", "Observações")));
  byId("title").textContent = title;
  byId("faults").append(make("h2", "", t("What to teach next", "O que ensinar a seguir")), ...exercises.map(lessonsOf));
  byId("class").before(make("h2", "", t("The class", "A turma")));
  byId("class").append(make("table", "totals", make("thead", "", headings), make("tbody", "", ...rows.map(tableRow))));
}
