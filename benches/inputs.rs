//! Large seeded inputs.

use std::fmt::Write;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

struct Dice(ChaCha8Rng);

impl Dice {
    fn new() -> Self {
        Self(ChaCha8Rng::seed_from_u64(1))
    }

    fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }

    fn pick(&mut self, words: &'static str) -> &'static str {
        words.split(' ').nth(self.below(words.split(' ').count())).unwrap()
    }

    fn word(&mut self, shortest: usize, longest: usize) -> String {
        let len = shortest + self.below(longest - shortest + 1);
        (0..len).map(|_| char::from(b'a' + self.below(26) as u8)).collect()
    }
}

/// Ids up to a million, with a direction line before one plane in twenty.
pub fn planes(count: usize) -> String {
    let mut dice = Dice::new();
    let mut text = String::new();
    for plane in 0..count {
        if plane == 0 || dice.below(20) == 0 {
            writeln!(text, "{}", dice.pick("N S L O")).unwrap();
        }
        writeln!(text, "B{}", 1 + dice.below(1_000_000)).unwrap();
    }
    text + "0\n"
}

/// Names of 1 to 20 letters.
pub fn cards(count: usize) -> String {
    let mut dice = Dice::new();
    (0..count).fold(format!("{count}\n"), |text, _| text + &dice.word(1, 20) + "\n")
}

#[derive(Clone, Copy)]
pub enum Names {
    /// Two or three words of random letters.
    Random,
    /// A first name and two surnames from short lists, so that long prefixes are shared.
    Common,
}

pub fn shirts(classes: usize, size: usize, names: Names) -> String {
    const FIRST: &str = "Ana Antonio Beatriz Bruno Camila Carlos Daniel Eduardo Fernanda Francisco Gabriel Helena Joao Jose \
        Julia Juliana Larissa Lucas Luiz Marcos Maria Mariana Mateus Paulo Pedro Rafael Rodrigo Sofia Thiago Vitoria";
    const LAST: &str = "Almeida Alves Araujo Barbosa Cardoso Carvalho Castro Costa Dias Fernandes Ferreira Gomes Lima Lopes \
        Martins Melo Mendes Moreira Nascimento Nunes Oliveira Pereira Ribeiro Rocha Rodrigues Santos Silva Soares Souza Vieira";
    let mut dice = Dice::new();
    let mut text = String::new();
    for _ in 0..classes {
        writeln!(text, "{size}").unwrap();
        for _ in 0..size {
            let words: Vec<String> = match names {
                Names::Common => [FIRST, LAST, LAST].map(|list| dice.pick(list).to_owned()).into(),
                Names::Random => {
                    (0..2 + dice.below(2)).map(|_| dice.word(1, 1).to_uppercase() + &dice.word(2, 8)).collect()
                }
            };
            writeln!(text, "{}\n{} {}", words.join(" "), dice.pick("branco vermelho"), dice.pick("P M G")).unwrap();
        }
    }
    text + "0\n"
}
