//! The pile being stacked, and the trick being performed.

use std::collections::VecDeque;

use gabarito_message::{Locale, clipped, tr};
use gabarito_solve::baralho::{Input, Options, Reveal, letters};
use gabarito_solve::spelling::{self, Step};
use serde_json::{Value, json};

use super::{Explanation, MOST_STEPS, first_rows, listing};
use crate::terminal::padded;

pub struct Trick<'a> {
    names: Vec<&'a str>,
    reveal: Reveal,
    /// Each step, with the card that it is about.
    steps: Vec<(Step, usize)>,
    pile: Vec<usize>,
}

impl<'a> Trick<'a> {
    pub fn new(input: &Input<'a>, options: &Options) -> Self {
        let names: Vec<&str> = input.cards().collect();
        let moves: Vec<usize> = names.iter().map(|name| options.reveal.moves(letters(name).count())).collect();
        let (mut stacking, mut dealing) = (Vec::new(), Vec::new());
        let pile = spelling::stack_observed(moves.iter().copied().enumerate(), |step| stacking.push(step));
        let shown = spelling::deal_observed(pile.clone(), moves, |step| dealing.push(step));
        // Each card takes two steps. While dealing, the one that counts is the card really shown.
        let stacking = stacking.into_iter().enumerate().map(|(nth, step)| (step, names.len() - 1 - nth / 2));
        let dealing = dealing.into_iter().enumerate().map(|(nth, step)| (step, shown[nth / 2]));
        Self { steps: stacking.chain(dealing).collect(), names, reveal: options.reveal, pile }
    }

    fn moves(&self) -> usize {
        self.steps.iter().map(|(step, _)| if let Step::Bury(moves) = step { *moves } else { 0 }).sum()
    }
}

impl Explanation for Trick<'_> {
    fn json(&self) -> Value {
        let summarised = 3 * self.names.len() + self.moves() > MOST_STEPS;
        let mut steps = Vec::new();
        for &(step, card) in &self.steps {
            match step {
                Step::Place => steps.push(json!({"kind": "place", "card": card})),
                Step::Lift(moves) => steps.push(json!({"kind": "lift", "card": card, "moves": moves})),
                Step::Bury(moves) if summarised => steps.push(json!({"kind": "spell", "card": card, "moves": moves})),
                Step::Bury(moves) => {
                    steps.extend((0..moves).map(|letter| json!({"kind": "letter", "card": card, "letter": letter})))
                }
                Step::Show => steps.push(json!({"kind": "show", "card": card})),
            }
        }
        let spellings: Vec<Vec<&str>> =
            self.names.iter().filter(|_| !summarised).map(|name| letters(name).collect()).collect();
        let answer: Vec<&str> = self.pile.iter().map(|&card| self.names[card]).collect();
        let reveal = if self.reveal == Reveal::On { "on" } else { "after" };
        json!({"cards": self.names, "letters": spellings, "reveal": reveal, "summarised": summarised, "steps": steps, "answer": answer, "moves": self.moves()})
    }

    fn text(&self, locale: Locale) -> String {
        let count = self.names.len();
        let name = |card: usize| padded(&clipped(self.names[card], 12), 13);
        let mut pile: VecDeque<usize> = VecDeque::new();
        let top = |pile: &VecDeque<usize>, width| {
            clipped(
                &pile.iter().take(30).map(|&card| clipped(self.names[card], 12)).collect::<Vec<_>>().join(" "),
                width,
            )
        };

        let mut text = tr!(
            locale,
            "Stacking, from the last card to the first: put the card on top, then undo its\nmoves by lifting cards from the bottom to the top.\n\n  card         lifts  pile, top first\n",
            "Montagem, da última carta à primeira: ponha a carta no topo e desfaça seus\nmovimentos, trazendo cartas do fundo para o topo.\n\n  carta        sobem  pilha, a partir do topo\n"
        );
        let stacking = self.steps.iter().filter_map(|&(step, card)| {
            let Step::Lift(moves) = step else { return None };
            pile.push_front(card);
            pile.rotate_right(moves % pile.len());
            Some(format!("  {}{moves:>5}  {}", name(card), top(&pile, 58)))
        });
        text += &first_rows(locale, stacking, count);
        text += &format!(
            "\n{}\n",
            listing(
                &tr!(locale, "The starting pile:", "A pilha inicial:"),
                self.pile.iter().map(|&card| self.names[card])
            )
        );
        text += &tr!(
            locale,
            "The trick: each letter moves the top card to the bottom, and [ ] shows it.\n\n  spelled                  shows        pile left\n",
            "O truque: cada letra leva a carta do topo ao fundo, e [ ] a mostra.\n\n  soletrado                mostra       pilha restante\n"
        );
        pile = self.pile.iter().copied().collect();
        let dealing = self.steps.iter().filter_map(|&(step, card)| {
            let Step::Bury(moves) = step else { return None };
            pile.rotate_left(moves % pile.len());
            let shown = pile.pop_front()?;
            let spelled: Vec<&str> = letters(self.names[card]).collect();
            let moving =
                if moves > 10 { format!("{}…({moves})", spelled[..6].join("-")) } else { spelled[..moves].join("-") };
            let spelling = format!("{moving} [{}]", spelled.get(moves).unwrap_or(&" "));
            Some(format!("  {}{}{}", padded(&clipped(spelling.trim_start(), 24), 25), name(shown), top(&pile, 40)))
        });
        text += &first_rows(locale, dealing, count);
        text + &tr!(
            locale,
            "\nEvery card appears as it is spelled, after {} moves in all.\n",
            "\nCada carta aparece ao ser soletrada, com {} movimentos ao todo.\n",
            self.moves()
        )
    }
}
