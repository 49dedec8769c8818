//! The queues taking turns.

use gabarito_message::{Locale, clipped, tr};
use gabarito_solve::aeroporto::{Input, Options};
use gabarito_solve::round_robin::{self, round_robin_observed};
use serde_json::{Value, json};

use super::{Explanation, MOST_STEPS, MOST_TEXT_STEPS, first_rows, listing};
use crate::terminal::padded;

pub struct Landing<'a> {
    /// In turn order.
    queues: [(char, Vec<&'a str>); 4],
    /// The plane that each queue landed, if any.
    rounds: Vec<[Option<&'a str>; 4]>,
}

impl<'a> Landing<'a> {
    pub fn new(input: &'a Input<'_>, options: &Options) -> Self {
        let queues = options
            .priority
            .directions()
            .map(|direction| (direction.letter(), input.queue(direction).collect::<Vec<_>>()));
        let mut turns = Vec::new();
        let observe = |step| {
            if let round_robin::Step::Take(queue) = step {
                turns.push(queue);
            }
        };
        let planes: Vec<&str> =
            round_robin_observed(queues.iter().map(|(_, planes)| planes.iter().copied()), observe).collect();
        let mut rounds: Vec<[Option<&str>; 4]> = Vec::new();
        for (nth, (&queue, plane)) in turns.iter().zip(planes).enumerate() {
            if nth == 0 || turns[nth - 1] >= queue {
                rounds.push([None; 4]);
            }
            rounds.last_mut().expect("one was just added")[queue] = Some(plane);
        }
        Self { queues, rounds }
    }

    fn order(&self) -> impl Iterator<Item = &'a str> {
        self.rounds.iter().flatten().flatten().copied()
    }
}

impl Explanation for Landing<'_> {
    fn json(&self) -> Value {
        let summarised = 4 * self.rounds.len() > MOST_STEPS;
        let mut steps = Vec::new();
        for (round, planes) in (1..).zip(&self.rounds) {
            if summarised {
                steps.push(json!({"kind": "round", "round": round, "queues": (0..4).filter(|&queue| planes[queue].is_some()).collect::<Vec<_>>()}));
                continue;
            }
            steps.extend(planes.iter().enumerate().map(|(queue, plane)| match plane {
                Some(plane) => json!({"kind": "land", "round": round, "queue": queue, "plane": plane}),
                None => json!({"kind": "skip", "round": round, "queue": queue}),
            }));
        }
        let queues: Vec<Value> =
            self.queues.iter().map(|(direction, planes)| json!({"direction": direction, "planes": planes})).collect();
        let answer: Vec<&str> = self.order().collect();
        let (rounds, landings) = (self.rounds.len(), answer.len());
        json!({"queues": queues, "summarised": summarised, "steps": steps, "answer": answer, "rounds": rounds, "landings": landings, "skips": 4 * rounds - landings})
    }

    fn text(&self, locale: Locale) -> String {
        let mut text = tr!(locale, "The queues, in turn order:\n", "As filas, na ordem dos turnos:\n");
        text.extend(
            self.queues.iter().map(|(direction, planes)| listing(&format!("  {direction}:"), planes.iter().copied())),
        );
        let row = |first: String, cells: [String; 4], last: String| {
            format!("  {first:>6}  {}{last}", cells.map(|cell| padded(&cell, 14)).concat())
        };
        text += &format!(
            "\n{}\n",
            row(
                tr!(locale, "round", "rodada"),
                self.queues.each_ref().map(|queue| queue.0.to_string()),
                tr!(locale, "landed", "pousos")
            )
        );
        let mut landed = 0;
        let rows = (1..).zip(&self.rounds).map(|(round, planes): (usize, _)| {
            landed += planes.iter().flatten().count();
            row(
                round.to_string(),
                planes.map(|plane| {
                    plane.map_or_else(|| tr!(locale, "(skipped)", "(pulada)"), |plane| clipped(plane, 13))
                }),
                landed.to_string(),
            )
        });
        text += &first_rows(locale, rows, self.rounds.len());
        if self.rounds.len() > MOST_TEXT_STEPS {
            text += &super::summary_notice(locale, &tr!(locale, "round", "rodada"));
        }
        text + "\n" + &listing(&tr!(locale, "Landing order:", "Ordem de pouso:"), self.order())
    }
}
