{
  /** @typedef {{kind: "place" | "lift" | "letter" | "spell" | "show", card: number, moves: number, letter: number}} Step */
  /** @typedef {{pile: number[], placed: number, shown: number[], moves: number}} State */
  const data = pageData();
  /** @type {string[]} */
  const names = data.cards;
  /** @type {string[][]} */
  const letters = data.letters;
  const isOn = data.reveal === "on";

  /** @type {Scene<State, Step>} */
  const scene = {
    title: () => t("baralho: the spelling trick", "baralho: o truque de soletrar"),
    unit: () => t("card", "carta"),
    code: () => [
      t("stack: for each card, last first:", "monte: da última carta à primeira:"),
      t("  put it on top", "  ponha-a no topo"),
      t("  for each move: bottom → top", "  a cada movimento: fundo → topo"),
      t("trick: for each card, in order:", "truque: para cada carta, em ordem:"),
      isOn ? t("  for each letter but the last:", "  a cada letra, menos a última:") : t("  for each letter:", "  a cada letra:"),
      t("    move top → bottom", "    mova topo → fundo"),
      t("  show the top card", "  mostre a carta do topo"),
    ],
    start: () => ({ pile: [], placed: 0, shown: [], moves: 0 }),
    apply(state, step) {
      const { pile } = state;
      if (step.kind === "place") state.placed = pile.unshift(step.card);
      else if (step.kind === "lift") pile.unshift(...pile.splice(pile.length - (step.moves % pile.length)));
      else if (step.kind === "show") state.shown.push(...pile.splice(0, 1));
      else {
        pile.push(...pile.splice(0, (step.moves ?? 1) % pile.length));
        state.moves += step.moves ?? 1;
      }
    },
    count: (state) => [[t("in the pile", "na pilha"), state.pile.length], [t("moves", "movimentos"), state.moves], [t("shown", "mostradas"), state.shown.length]],
    narrate(state, step) {
      if (!step) return [t("To find the pile, play the trick backwards, starting from the last card.", "Para achar a pilha, faça o truque ao contrário, a partir da última carta."), [0]];
      const [name, { moves }] = [quoted(names[step.card]), step];
      switch (step.kind) {
        case "place":
          return [t(`Put ${name} on top: that is where it must be when it is shown.`, `Ponha ${name} no topo: é onde ela deve estar ao ser mostrada.`), [1]];
        case "lift": {
          const ready = step.card === 0 ? t(" The pile is ready!", " A pilha está pronta!") : "";
          return [t(`Undo the spelling of ${name}: lift the bottom card to the top, ${moves}×.`, `Desfaça a soletração de ${name}: traga a carta do fundo ao topo, ${moves}×.`) + ready, [2]];
        }
        case "letter": {
          const [letter, moved] = [quoted(letters[step.card][step.letter]), quoted(names[state.pile[state.pile.length - 1]])];
          return [t(`Say ${letter}: the top card, ${moved}, goes to the bottom.`, `Diga ${letter}: a carta do topo, ${moved}, vai para o fundo.`), [5]];
        }
        case "spell":
          return [t(`Spell ${name}: the top card goes to the bottom, ${moves}×.`, `Soletre ${name}: a carta do topo vai para o fundo, ${moves}×.`), [4, 5]];
        case "show":
          return [(isOn ? t("On the last letter", "Na última letra") : t("After the last letter", "Após a última letra")) + t(`, turn the top card over: it is ${name}!`, `, vire a carta do topo: é ${name}!`), [6]];
      }
    },
    draw(state, step, width, cell) {
      const [columns, height, heading] = [Math.floor(width / cell), cell * 1.1, cell * 0.4];
      const rows = Math.min(width < 500 ? 3 : 2, Math.ceil(names.length / columns));
      const isStacking = !step || step.kind === "place" || step.kind === "lift";
      const active = step?.kind === "letter" ? state.pile[state.pile.length - 1] : step?.card;
      /** @type {Sprite[]} */
      const sprites = [];
      /** @type {(card: number, kind: string, nth: number, top: number) => void} */
      const draw = (card, kind, nth, top) => {
        const box = [(nth % columns) * cell, top + Math.floor(nth / columns) * (height + 6), cell - 6, height];
        sprites.push(card < 0 ? { key: "more", kind: "more", box, text: `+${grouped(-card)}` } : { key: `${card}`, kind: `card ${kind} ${card === active ? "active" : ""}`, box, text: names[card] });
      };

      const spelled = (step && letters[step.card]) ?? [];
      const now = step?.kind === "letter" ? step.letter : step?.kind === "show" ? spelled.length - Number(isOn) : -1;
      const [size, room] = [cell * 0.42, Math.floor(width / (cell * 0.42))];
      const from = Math.max(0, Math.min(now - Math.floor(room / 2), spelled.length - room));
      spelled.slice(from, from + room).forEach((text, nth) => {
        sprites.push({ key: `letter ${nth}`, kind: `letter ${from + nth === now ? "active" : from + nth < now ? "said" : ""}`, box: [nth * size, 0, size - 4, cell * 0.5], text });
      });

      // A long pile shows its two ends, where everything happens.
      const { pile } = state;
      const [top, slots, half] = [cell * 0.55 + heading, rows * columns, Math.floor((rows * columns) / 2)];
      const visible = pile.length <= slots ? pile : [...pile.slice(0, half), slots - 1 - pile.length, ...pile.slice(half + 1 - slots)];
      visible.forEach((card, nth) => draw(card, "", nth, top));
      const below = top + rows * (height + 6) + heading;
      if (isStacking) {
        const waiting = names.length - state.placed;
        for (let nth = 0; nth < Math.min(columns, waiting); nth++) draw(waiting - 1 - nth, "aside", nth, below);
      } else {
        state.shown.slice(-columns).forEach((card, nth) => draw(card, "shown", nth, below));
      }
      sprites.push(
        { key: "pile", kind: "caption", box: [0, top - heading, width, heading], text: t("The pile, from top to bottom", "A pilha, do topo ao fundo") },
        { key: "aside", kind: "caption", box: [0, below - heading, width, heading], text: isStacking ? t("Still to place", "Ainda por colocar") : t("Shown", "Mostradas") },
        { key: "floor", kind: "", box: [0, below, 0, height] },
      );
      return sprites;
    },
  };
  play(scene, data);
}
