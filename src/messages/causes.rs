//! Verdicts, and the sentence that says why.

use std::time::Duration;

use gabarito_judge::{Cause, Failure, Layout, Sanitizer, Verdict};

use crate::exercises::Exercise;
use crate::language::decimal;
use crate::terminal::{clipped, escaped, quoted};

pub fn verdict(verdict: Verdict) -> String {
    match verdict {
        Verdict::Accepted => tr!("Accepted", "Aceita"),
        Verdict::PresentationError => tr!("Presentation error", "Erro de apresentação"),
        Verdict::WrongAnswer => tr!("Wrong answer", "Resposta errada"),
        Verdict::TimeLimit => tr!("Time limit exceeded", "Tempo limite excedido"),
        Verdict::MemoryLimit => tr!("Memory limit exceeded", "Limite de memória excedido"),
        Verdict::OutputLimit => tr!("Output limit exceeded", "Limite de saída excedido"),
        Verdict::RuntimeError => tr!("Runtime error", "Erro de execução"),
        Verdict::CompileError => tr!("Compile error", "Erro de compilação"),
        Verdict::NotJudged => tr!("Not judged", "Não julgada"),
    }
}

/// The cause, with the rule that it breaks, the sanitizers' finding and any bound that it assumes.
pub fn failure(failure: &Failure, exercise: Option<Exercise>) -> String {
    let rule = exercise.and_then(|exercise| exercise.broken_rule(failure));
    let assumption = exercise.and_then(|exercise| exercise.assumption(&failure.trial.input));
    let sentences = [Some(cause(&failure.cause, rule)), failure.sanitizer.as_ref().map(sanitizer), assumption];
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

pub fn seconds(time: Duration) -> String {
    format!("{} s", decimal(time.as_secs_f64(), 2))
}

pub fn place(file: &str, line: usize) -> String {
    tr!("{}, line {line}", "{}, linha {line}", escaped(file))
}

fn at(location: Option<&(String, usize)>) -> String {
    location.map(|(file, line)| tr!(" at {}", " em {}", place(file, *line))).unwrap_or_default()
}

pub fn cause(cause: &Cause, rule: Option<String>) -> String {
    match cause {
        Cause::Layout(kind, line) => layout(*kind, *line),
        Cause::NoOutput => tr!("The program printed nothing.", "O programa não imprimiu nada."),
        Cause::LetterCase(a, b) => {
            tr!(
                "Only the letter case differs: expected {}, not {}.",
                "Só maiúsculas e minúsculas diferem: esperava {}, não {}.",
                quoted(a),
                quoted(b)
            )
        }
        Cause::WrongOrder { of_lines, expected, actual } => {
            let rule = rule
                .unwrap_or_else(|| tr!("{} comes before {}", "{} vem antes de {}", quoted(expected), quoted(actual)));
            match of_lines {
                true => tr!(
                    "The right lines in the wrong order: {rule}.",
                    "As linhas estão certas, mas na ordem errada: {rule}."
                ),
                false => tr!(
                    "The right items in the wrong order: {rule}.",
                    "Os itens estão certos, mas na ordem errada: {rule}."
                ),
            }
        }
        Cause::TextBefore(text) => tr!(
            "{} is printed before the answer; a judge takes any prompt as part of the output.",
            "{} é impresso antes da resposta; para o juiz, qualquer mensagem faz parte da saída.",
            quoted(text)
        ),
        Cause::TextAfter(text) => {
            tr!("Extra text follows the answer: {}.", "Há texto a mais depois da resposta: {}.", quoted(text))
        }
        Cause::Missing(text) => tr!(
            "Part of the answer is missing, starting with {}.",
            "Falta parte da resposta, a começar por {}.",
            quoted(text)
        ),
        Cause::Repeated(text) => tr!(
            "{} is repeated: it is printed too many times.",
            "{} está repetido: é impresso vezes demais.",
            quoted(text)
        ),
        Cause::Extra(text) => tr!(
            "{} is printed, and is not part of the answer.",
            "{} é impresso e não faz parte da resposta.",
            quoted(text)
        ),
        Cause::CutOff(a, b) => tr!(
            "{} is cut off after {kept} of its {all} characters.",
            "{} sai cortado, com {kept} de seus {all} caracteres.",
            quoted(a),
            kept = b.chars().count(),
            all = a.chars().count()
        ),
        Cause::WordBreaks(a, b) => tr!(
            "The right characters, with a space missing or added: the word {1} should be {0}.",
            "Os caracteres certos, com um espaço a menos ou a mais: a palavra {1} deveria ser {0}.",
            quoted(a),
            quoted(b)
        ),
        Cause::NumberFormat(a, b) => {
            tr!(
                "The right number, written another way: expected {}, not {}.",
                "O número certo, escrito de outro jeito: esperava {}, não {}.",
                quoted(a),
                quoted(b)
            )
        }
        Cause::LastDecimal(a, b) => tr!(
            "Only the last decimal differs: expected {}, not {}. That may be rounding, which differs between languages and between float and double (see --float-tolerance).",
            "Só a última casa decimal difere: esperava {}, não {}. Pode ser arredondamento, que varia entre linguagens e entre float e double (veja --float-tolerance).",
            quoted(a),
            quoted(b)
        ),
        Cause::Differs { line, expected, actual } => tr!(
            "Line {line} of the output has {} where the answer has {}.",
            "A linha {line} da saída tem {} onde a resposta tem {}.",
            quoted(actual),
            quoted(expected)
        ),
        Cause::Checker(said) if said.is_empty() => {
            tr!("The problem's checker refuses the output.", "O validador de saída do problema recusa a saída.")
        }
        Cause::Checker(said) => {
            tr!("The problem's checker says: {}", "O validador de saída do problema diz: {}", clipped(said, 200))
        }
        Cause::ExitCode { code, output_is_right, void_main } => {
            let ending = match output_is_right {
                true => tr!(
                    "The output is right, but the exit code is {code}; a judge wants 0.",
                    "A saída está certa, mas o código de saída é {code}; o juiz exige 0."
                ),
                false => {
                    tr!("The program ended with exit code {code}.", "O programa terminou com o código de saída {code}.")
                }
            };
            let advice = tr!(
                " Write `int main` in place of `void main`, and return 0.",
                " Troque `void main` por `int main` e retorne 0."
            );
            ending + if *void_main { &advice } else { "" }
        }
        Cause::Signal(number) => signal(*number),
        Cause::Exception { name, message, location } => {
            let message = if message.is_empty() { ".".into() } else { format!(": {}", clipped(message, 120)) };
            let stopped = tr!(
                "The program stopped with {}{}{message}",
                "O programa parou com {}{}{message}",
                escaped(name),
                at(location.as_ref())
            );
            let meaning =
                tr!(" (it tried to read past the end of the input).", " (ele tentou ler além do fim da entrada).");
            match name.rsplit('.').next() {
                Some("EOFError") => stopped + &meaning,
                Some("NoSuchElementException") if message.contains("No line found") => stopped + &meaning,
                Some("InputMismatchException") => {
                    stopped
                        + &tr!(
                            " A Scanner found something other than what it was asked for.",
                            " Um Scanner achou algo diferente do que lhe foi pedido."
                        )
                }
                _ => stopped,
            }
        }
        Cause::NeverStops => tr!(
            "The program prints the answer, but never stops at the end of the input.",
            "O programa imprime a resposta, mas nunca para no fim da entrada."
        ),
        Cause::TooSlow(limit, ..=200) => tr!(
            "The program was still running after {} on this tiny input; look for a loop that never stops, perhaps at the end of the input.",
            "O programa ainda rodava após {} nesta entrada mínima; procure um laço que nunca para, talvez no fim da entrada.",
            seconds(*limit)
        ),
        Cause::TooSlow(limit, _) => tr!(
            "The program was still running after {} of CPU time.",
            "O programa ainda rodava após {} de CPU.",
            seconds(*limit)
        ),
        Cause::Idle(limit) => tr!(
            "The program was asleep or waiting, and had not ended after {}.",
            "O programa dormia ou esperava, e não terminou em {}.",
            seconds(*limit)
        ),
        Cause::Memory(limit) => tr!(
            "The program needs more than {} MB of memory, stack included.",
            "O programa precisa de mais de {} MB de memória, contando a pilha.",
            limit >> 20
        ),
        Cause::Output(limit) => {
            tr!(
                "The program wrote more than {} MB; look for a loop that never stops.",
                "O programa escreveu mais de {} MB; procure um laço que nunca para.",
                limit >> 20
            )
        }
        Cause::Tasks => {
            tr!("The program started too many processes or threads.", "O programa criou processos ou threads demais.")
        }
    }
}

fn layout(layout: Layout, line: usize) -> String {
    match layout {
        Layout::ExtraBlankLine => {
            tr!("A blank line too many, at line {line}.", "Há uma linha em branco a mais, na linha {line}.")
        }
        Layout::MissingBlankLine => {
            tr!("A blank line is missing, at line {line}.", "Falta uma linha em branco, na linha {line}.")
        }
        Layout::TrailingSpace => tr!("Line {line} has a trailing space.", "A linha {line} termina com um espaço."),
        Layout::LeadingSpace => tr!("Line {line} starts with a space.", "A linha {line} começa com um espaço."),
        Layout::NoFinalNewline => tr!("The output has no final newline.", "Falta a quebra de linha no fim da saída."),
        Layout::CarriageReturn => {
            tr!("Line {line} has a carriage return (\\r).", "A linha {line} tem um retorno de carro (\\r).")
        }
        Layout::MissingLineBreak => {
            tr!("A line break is missing in line {line}.", "Falta uma quebra de linha na linha {line}.")
        }
        Layout::ExtraLineBreak => {
            tr!("Line {line} ends with a line break too early.", "A linha {line} é quebrada cedo demais.")
        }
        Layout::OtherEncoding => tr!(
            "The accents of line {line} are in another encoding than the answer's; save the source and the tests as UTF-8.",
            "Os acentos da linha {line} estão em outra codificação que os da resposta; salve o código e os testes em UTF-8."
        ),
        Layout::OtherSpacing => tr!("The spacing differs in line {line}.", "O espaçamento difere na linha {line}."),
    }
}

pub fn signal(number: i32) -> String {
    let name = gabarito_runner::signal_name(number);
    let meaning = match name.as_str() {
        "SIGSEGV" => tr!(
            " (segmentation fault): it used memory that is not its own",
            " (falha de segmentação): usou memória que não é dele"
        ),
        "SIGFPE" => {
            tr!(": an arithmetic error, such as a division by zero", ": um erro aritmético, como uma divisão por zero")
        }
        "SIGABRT" => tr!(
            ": it aborted, as after a failed assertion or damaged memory",
            ": abortou, como após uma asserção falsa ou memória corrompida"
        ),
        "SIGILL" | "SIGTRAP" => tr!(
            ": it reached code that the compiler took to be unreachable",
            ": chegou a um trecho que o compilador julgou inalcançável"
        ),
        _ => String::new(),
    };
    tr!("The program was killed by {name}{meaning}.", "O programa foi encerrado por {name}{meaning}.")
}

fn sanitizer(found: &Sanitizer) -> String {
    let meaning = match found.what.as_str() {
        what if what.ends_with("buffer-overflow") => {
            tr!("an access outside an array ({what})", "um acesso fora de um vetor ({what})")
        }
        "heap-use-after-free" => tr!("a use of freed memory", "um uso de memória já liberada"),
        "stack-overflow" => tr!("a stack overflow", "um estouro de pilha"),
        "SEGV" => tr!("an invalid memory access", "um acesso inválido à memória"),
        "ABRT" => tr!("the abort", "o abort"),
        what => format!("\"{}\"", clipped(what, 120)),
    };
    tr!("The sanitizers find {meaning}{}.", "Os sanitizadores apontam {meaning}{}.", at(found.location.as_ref()))
}
