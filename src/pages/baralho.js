{
  /** @typedef {{kind: "place" | "lift" | "letter" | "spell" | "show", card: number, moves: number, letter: number}} Step */
  /** @typedef {{pile: Pile, placed: number, shown: number[], moves: number}} State */
  const data = pageData();
  /** @type {string[]} */
  const names = data.cards;
  /** @type {string[][]} */
  const letters = data.letters;
  const isOn = data.reveal === "on";

  /** @type {Step[]} */
  const steps = unpacked(data.steps, data.keys);
  const room = roomFor(names);
  const MOST_DRAWN = 300;

  /** A ring of cards, so that a move costs the same in any pile. */
  class Pile {
    ring = new Int32Array(names.length + 1);
    top = 0;
    length = 0;

    /** @param {number} place From the top, or if negative from the bottom. */
    at(place) {
      return this.ring[(this.top + (place < 0 ? this.length + place : place)) % this.ring.length];
    }

    /** @param {number} card */
    putOnTop(card) {
      this.top = (this.top + this.ring.length - 1) % this.ring.length;
      this.ring[this.top] = card;
      return ++this.length;
    }

    takeTop() {
      const card = this.at(0);
      [this.top, this.length] = [(this.top + 1) % this.ring.length, this.length - 1];
      return card;
    }

    /** @param {number} moves From the top to the bottom, or if negative the other way. */
    turn(moves) {
      for (let left = Math.abs(moves) % this.length; left > 0; left--) {
        const card = moves > 0 ? this.takeTop() : this.at(--this.length);
        if (moves > 0) this.ring[(this.top + this.length++) % this.ring.length] = card;
        else this.putOnTop(card);
      }
    }
  }

  /** @type {Scene<State, Step>} */
  const scene = {
    title: () => t("baralho: the spelling trick", "baralho: o truque de soletrar"),
    notice: () => summaryNotice(data, t("card", "carta")),
    steps: () => steps,
    marks: () => [[t("The pile, ready", "A pilha pronta"), 2 * names.length], [t("The end of the trick", "O fim do truque"), steps.length]],
    code: () => [
      t("stack: for each card, last first:", "monte: da última carta à primeira:"),
      t("  put it on top", "  ponha-a no topo"),
      t("  for each move: bottom → top", "  a cada movimento: fundo → topo"),
      t("trick: for each card, in order:", "truque: para cada carta, em ordem:"),
      isOn ? t("  for each letter but the last:", "  a cada letra, menos a última:") : t("  for each letter:", "  a cada letra:"),
      t("    move top → bottom", "    mova topo → fundo"),
      t("  show the top card", "  mostre a carta do topo"),
    ],
    start: () => ({ pile: new Pile(), placed: 0, shown: [], moves: 0 }),
    apply(state, step) {
      const { pile } = state;
      if (step.kind === "place") state.placed = pile.putOnTop(step.card);
      else if (step.kind === "lift") pile.turn(-step.moves);
      else if (step.kind === "show") state.shown.push(pile.takeTop());
      else {
        pile.turn(step.moves ?? 1);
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
          const [letter, moved] = [quoted(letters[step.card][step.letter]), quoted(names[state.pile.at(-1)])];
          return [t(`Say ${letter}: the top card, ${moved}, goes to the bottom.`, `Diga ${letter}: a carta do topo, ${moved}, vai para o fundo.`), [5]];
        }
        case "spell":
          return [t(`Spell ${name}: the top card goes to the bottom, ${moves}×.`, `Soletre ${name}: a carta do topo vai para o fundo, ${moves}×.`), [4, 5]];
        case "show":
          return [(isOn ? t("On the last letter", "Na última letra") : t("After the last letter", "Após a última letra")) + t(`, turn the top card over: it is ${name}!`, `, vire a carta do topo: é ${name}!`), [6]];
      }
    },
    draw(state, step) {
      const { width, cell: usual, font } = measureStage();
      const cell = Math.max(usual, room.ems * font + 22);
      const [columns, height, heading] = [Math.max(1, Math.floor(width / cell)), Math.max(usual * (names.length > 20 ? 0.6 : 1.1), (1.2 * room.lines + 2.2) * font), usual * 0.4];
      const rows = Math.ceil(Math.min(names.length, MOST_DRAWN) / columns);
      const isStacking = !step || step.kind === "place" || step.kind === "lift";
      const active = step?.kind === "letter" ? state.pile.at(-1) : step?.card;
      /** @type {Sprite[]} */
      const sprites = [];
      /** @type {(card: number, kind: string, nth: number, top: number) => void} */
      const draw = (card, kind, nth, top) => {
        const box = [(nth % columns) * cell, top + Math.floor(nth / columns) * (height + 6), cell - 6, height];
        sprites.push(card < 0 ? { key: "more", kind: "more", box, text: `+${grouped(-card)}` } : { key: `${card}`, kind: `card ${kind} ${card === active ? "active" : ""}`, box, text: names[card] });
      };

      const spelled = (step && letters[step.card]) ?? [];
      const now = step?.kind === "letter" ? step.letter : step?.kind === "show" ? spelled.length - Number(isOn) : -1;
      const [size, fitting] = [usual * 0.42, Math.floor(width / (usual * 0.42))];
      const from = Math.max(0, Math.min(now - Math.floor(fitting / 2), spelled.length - fitting));
      spelled.slice(from, from + fitting).forEach((text, nth) => {
        sprites.push({ key: `letter ${nth}`, kind: `letter ${from + nth === now ? "active" : from + nth < now ? "said" : ""}`, box: [nth * size, 0, size - 4, usual * 0.5], text });
      });

      // A long pile shows its two ends, where everything happens.
      const { pile } = state;
      const [top, slots, half] = [usual * 0.55 + heading, rows * columns, Math.floor((rows * columns) / 2)];
      /** @param {number} slot */
      const cardIn = (slot) => (pile.length <= slots || slot < half ? pile.at(slot) : slot === half ? slots - 1 - pile.length : pile.at(slot - slots));
      const visible = Array.from({ length: Math.min(pile.length, slots) }, (_, slot) => cardIn(slot));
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
      stage(sprites);
    },
  };
  play(scene, data);
}
