//! The library against slow, obvious versions of itself.

mod algorithms;
mod exercises;
mod forms;

use gabarito_solve::text::Text;
use gabarito_solve::{ReadError, Warning, aeroporto, baralho, camisetas};
use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

type Solved = Result<(String, Vec<Warning>), ReadError>;

macro_rules! solver {
    ($exercise:ident) => {
        fn $exercise(bytes: impl AsRef<[u8]>, options: &$exercise::Options) -> Solved {
            let text = Text::read(bytes.as_ref(), None)?;
            let (input, warnings) = $exercise::read(&text)?;
            let mut output = Vec::new();
            $exercise::write(&$exercise::solve(&input, options), &mut output).unwrap();
            Ok((String::from_utf8(output).unwrap(), warnings))
        }
    };
}
solver!(aeroporto);
solver!(baralho);
solver!(camisetas);
