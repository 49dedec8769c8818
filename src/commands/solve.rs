//! `gabarito solve`.

use gabarito_solve::camisetas::Names;
use gabarito_solve::{aeroporto, baralho, camisetas};

use crate::cli::Solve;
use crate::exercises::Exercise;
use crate::fatal::Result;
use crate::files::Source;
use crate::terminal::{self, quoted};

pub fn run(arguments: &Solve) -> Result<()> {
    let exercise = Exercise::required(&arguments.target.problem)?;
    let rules = &arguments.rules;
    rules.check_for(Some(exercise))?;
    let source = Source::new(arguments.input.file.as_deref());
    let text = source.text(rules.encoding)?;
    let stdout = gabarito_runner::unbuffered_stdout();
    match exercise {
        Exercise::Aeroporto => {
            let input = source.accept(aeroporto::read(&text))?;
            aeroporto::write(&aeroporto::solve(&input, &rules.aeroporto()), stdout)?;
        }
        Exercise::Baralho => {
            let input = source.accept(baralho::read(&text))?;
            baralho::write(&baralho::solve(&input, &rules.baralho()), stdout)?;
        }
        Exercise::Camisetas => {
            let (input, options) = (source.accept(camisetas::read(&text))?, rules.camisetas());
            let answer = camisetas::solve(&input, &options);
            camisetas::write(&answer, stdout)?;
            if options.names == Names::Bytes
                && let Some((first, second)) = answer.unalphabetical_pair()
            {
                let (first, second) = (quoted(first), quoted(second));
                terminal::warn(&tr!(
                    "{first} comes before {second}, as judges order them; for dictionary order add --names alphabetical",
                    "{first} vem antes de {second}, como nos juízes; para a ordem de dicionário use --names alphabetical"
                ));
            }
        }
    }
    Ok(())
}
