{
  /**
   * @typedef {object} Step
   * @property {"class" | "gap" | "compare" | "pass" | "sorted"} kind
   * @property {number} class
   * @property {number} gap
   * @property {number} left
   * @property {number} right
   * @property {"colour" | "size" | "name" | "tie"} key
   * @property {boolean} moved
   * @property {number} comparisons
   * @property {number} moves
   * @property {number[]} order
   */
  /** @typedef {{class: number, order: number[], gap: number, comparisons: number, moves: number}} State */
  const data = pageData();
  /** @type {{name: string, colour: string, size: string}[][]} */
  const classes = data.classes;
  /** @type {{gaps: string, comparisons: number, moves: number}[]} */
  const sequences = data.sequences;
  const MOST_DRAWN = 120;
  /** @param {number} index */
  const unsorted = (index) => [...(classes[index] ?? []).keys()];

  /** @type {Scene<State, Step>} */
  const scene = {
    title: () => t("camisetas: ShellSort", "camisetas: ShellSort"),
    unit: () => t("pass", "passada"),
    code: () => [
      t("for each gap, largest first:", "para cada salto, do maior a 1:"),
      t("  for i from gap to n-1: j = i", "  para i de salto a n-1: j = i"),
      t("    while j ≥ gap and", "    enquanto j ≥ salto e"),
      t("          v[j-gap] > v[j]:", "          v[j-salto] > v[j]:"),
      t("      swap them; j = j-gap", "      troque-as; j = j-salto"),
    ],
    start: () => ({ class: 0, order: unsorted(0), gap: 0, comparisons: 0, moves: 0 }),
    apply(state, step) {
      state.gap = step.gap ?? state.gap;
      if (step.kind === "class") [state.class, state.order, state.gap] = [step.class, unsorted(step.class), 0];
      if (step.kind === "pass") state.order = [...step.order];
      if (step.moved) [state.order[step.left], state.order[step.right]] = [state.order[step.right], state.order[step.left]];
      state.comparisons += step.comparisons ?? Number(step.kind === "compare");
      state.moves += step.moves ?? Number(step.moved ?? false);
    },
    count: (state) => [[t("gap", "salto"), state.gap], [t("comparisons", "comparações"), state.comparisons], [t("moves", "trocas"), state.moves]],
    narrate(state, step) {
      const number = state.class + 1;
      switch (step?.kind) {
        case undefined:
          return [t("The goal: branco before vermelho (striped), then P, M, G, then by name.", "A meta: branco antes de vermelho (listrada), depois P, M, G, depois o nome."), []];
        case "class":
          return [t(`Class ${number} of ${classes.length}, as it was typed.`, `Turma ${number} de ${classes.length}, como foi digitada.`), []];
        case "sorted":
          return [t(`Class ${number} is in order.`, `A turma ${number} está em ordem.`), []];
        case "gap":
          return [t(`Gap ${step.gap}: an insertion sort among shirts that are ${step.gap} apart.`, `Salto ${step.gap}: uma ordenação por inserção entre camisetas à distância ${step.gap}.`), [0, 1]];
        case "pass":
          return [t(`Gap ${step.gap} took ${grouped(step.comparisons)} comparisons and ${grouped(step.moves)} moves.`, `O salto ${step.gap} custou ${grouped(step.comparisons)} comparações e ${grouped(step.moves)} trocas.`), [0]];
        case "compare": {
          const [a, b] = [step.left, step.right].map((at) => classes[state.class][state.order[at]]);
          const reason = {
            colour: t("the colour decides, branco before vermelho", "a cor decide, branco antes de vermelho"),
            size: t(`the size decides, ${a.size} before ${b.size}`, `o tamanho decide, ${a.size} antes de ${b.size}`),
            name: t("same colour and size, so the name decides", "cor e tamanho iguais, então o nome decide"),
            tie: t("they are equal", "são iguais"),
          }[step.key];
          const action = step.moved ? t("They swap.", "Elas trocam de lugar.") : t("They stay.", "Elas ficam onde estão.");
          return [`${quoted(a.name)} ${t("and", "e")} ${quoted(b.name)}: ${reason}. ${action}`, step.moved ? [4] : [2, 3]];
        }
      }
    },
    draw(state, step, width, usualCell) {
      const count = Math.min(state.order.length, MOST_DRAWN);
      // As large as lets the whole class fit on the screen.
      let cell = Math.min(usualCell * 1.6, width / 4);
      const heightAt = () => Math.ceil(count / Math.floor(width / cell)) * cell * 1.42;
      while (cell > 44 && heightAt() > window.innerHeight * 0.6) cell -= 2;
      byId("stage").style.fontSize = `${Math.max(8, cell / 6.4)}px`;
      const columns = Math.floor(width / cell);
      const first = step?.kind === "compare" ? Math.floor(step.right / MOST_DRAWN) * MOST_DRAWN : 0;
      /** @type {Sprite[]} */
      const sprites = state.order.slice(first, first + MOST_DRAWN).flatMap((index, nth) => {
        const [shirt, at] = [classes[state.class][index], first + nth];
        const [x, y] = [(nth % columns) * cell, Math.floor(nth / columns) * cell * 1.42];
        const role = step?.kind !== "compare" ? "" : at === step.left || at === step.right ? "active" : (at - step.left) % state.gap ? "resting" : "";
        const symbols = shirt.colour === "vermelho" ? ["shirt", "stripes"] : ["shirt"];
        return [
          { key: `index ${nth}`, kind: "index", box: [x, y, cell - 2, cell * 0.2], text: `${at}` },
          { key: `${state.class} ${index}`, kind: `shirt ${shirt.colour} ${role}`, box: [x, y + cell * 0.2, cell - 2, cell * 1.18], text: shirt.name, symbols, badge: shirt.size },
        ];
      });
      const hidden = state.order.length - sprites.length / 2;
      return hidden ? [...sprites, { key: "more", kind: "more", box: [0, heightAt(), width, cell / 2], text: `+${grouped(hidden)}` }] : sprites;
    },
    closing() {
      /** @type {(tag: string, kind: string, cells: string[]) => HTMLElement} */
      const row = (tag, kind, cells) => make("tr", kind, ...cells.map((cell, nth) => make(tag, nth ? "number" : "", cell)));
      const rows = sequences.map(({ gaps, comparisons, moves }) =>
        row("td", gaps === data.gaps ? "chosen" : "", [gaps === "insertion" ? t("insertion sort", "inserção") : gaps, grouped(comparisons), grouped(moves)]),
      );
      return make("table", "", row("th", "", [t("gaps", "saltos"), t("comparisons", "comparações"), t("moves", "trocas")]), ...rows);
    },
  };
  play(scene, data);
}
