//! Help in the user's language. clap's own headings and flags are English, so all are replaced.

use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Arg, ArgAction, Subcommand};
use gabarito_message::{Locale, tr};

use crate::terminal::BOLD;

/// The command line, with the help of the subcommands that are `wanted`. Writing it all would slow every start.
pub fn command(locale: Locale, wanted: impl Fn(&str) -> bool) -> clap::Command {
    let languages = [PossibleValue::new("pt").aliases(["pt-BR", "pt_BR"]), PossibleValue::new("en")];
    let root = clap::Command::new("gabarito")
        .bin_name("gabarito")
        .version(env!("CARGO_PKG_VERSION"))
        .subcommand_required(true)
        .arg_required_else_help(true)
        .disable_help_subcommand(true)
        .disable_help_flag(true)
        .disable_version_flag(true)
        .max_term_width(100)
        .subcommand_help_heading(tr!(locale, "Commands", "Comandos"))
        .subcommand_value_name(tr!(locale, "COMMAND", "COMANDO"))
        .args([
            Arg::new("lang")
                .long("lang")
                .value_name("pt|en")
                .value_parser(PossibleValuesParser::new(languages))
                .ignore_case(true)
                .global(true)
                .display_order(900)
                .help(tr!(locale, "The language of messages", "O idioma das mensagens")),
            Arg::new("help").short('h').long("help").action(ArgAction::Help).global(true).display_order(901).help(tr!(
                locale,
                "Print this help",
                "Mostra esta ajuda"
            )),
            Arg::new("version").short('V').long("version").action(ArgAction::Version).display_order(902).help(tr!(
                locale,
                "Print the version",
                "Mostra a versão"
            )),
        ]);
    let root = super::commands::Command::augment_subcommands(root).about(tr!(
        locale,
        "The answer key for programming exercises",
        "O gabarito dos exercícios de programação"
    ));
    translated(root, locale).mut_subcommands(|command| {
        let about = picked(&command.get_about().map(ToString::to_string).unwrap_or_default(), locale);
        if wanted(command.get_name()) { translated(command, locale) } else { command }.about(about)
    })
}

/// One half of a `both!`. Any other text is the same in both languages.
fn picked(text: &str, locale: Locale) -> String {
    text.split_once('¦').map_or(text, |(en, pt)| locale.pick(en, pt)).to_owned()
}

fn translated(command: clap::Command, locale: Locale) -> clap::Command {
    let command = command.mut_args(|argument| {
        let help = picked(&argument.get_help().map(ToString::to_string).unwrap_or_default(), locale);
        match argument.get_value_names().and_then(<[_]>::first).map(|name| picked(name, locale)) {
            Some(name) => argument.value_name(name).help(help),
            None => argument.help(help),
        }
    });
    let (usage, heading) = (tr!(locale, "Usage", "Uso"), tr!(locale, "Examples", "Exemplos"));
    let examples = examples(command.get_name()).iter().fold(String::new(), |all, line| all + "\n  gabarito " + line);
    let usage_line = usage_line(&command, locale);
    let mut positions = 0..;
    command
        .override_usage(usage_line)
        .help_template(format!("{{about}}\n\n{BOLD}{usage}:{BOLD:#} {{usage}}\n\n{{all-args}}{{after-help}}"))
        .after_help(format!("{BOLD}{heading}:{BOLD:#}{examples}"))
        .mut_args(|argument| {
            let heading = if argument.is_positional() {
                tr!(locale, "Arguments", "Argumentos")
            } else {
                tr!(locale, "Options", "Opções")
            };
            // Under a heading of our own, clap would list them by name.
            let argument = if argument.is_positional() { argument.display_order(positions.next()) } else { argument };
            let takes_values = argument.get_action().takes_values();
            argument.help_heading(heading).hide_possible_values(takes_values).hide_default_value(takes_values)
        })
}

fn usage_line(command: &clap::Command, locale: Locale) -> String {
    if command.has_subcommands() {
        return tr!(locale, "gabarito COMMAND [OPTIONS]", "gabarito COMANDO [OPÇÕES]");
    }
    let shown = command.get_arguments().filter(|argument| argument.is_positional() || argument.is_required_set());
    let words = shown.map(|argument| {
        let value = argument.get_value_names().and_then(<[_]>::first).map_or("", |name| name.as_str());
        match (argument.get_long(), argument.get_action()) {
            (Some(flag), _) => format!("--{flag} {value} "),
            (None, ArgAction::Append) => format!("{value}... "),
            _ if argument.is_required_set() => format!("{value} "),
            _ => format!("[{value}] "),
        }
    });
    format!("gabarito {} {}{}", command.get_name(), words.collect::<String>(), tr!(locale, "[OPTIONS]", "[OPÇÕES]"))
}

fn examples(command: &str) -> &'static [&'static str] {
    match command {
        "solve" => &[
            "solve aeroporto 1.in",
            "solve baralho --reveal after < 1.in",
            "solve camisetas 1.in --names alphabetical",
        ],
        "export" => &[
            "export camisetas --to rust --out main.rs",
            "export ./soma --to icpc-legacy --out soma.zip",
            "export baralho --to vpl --out vpl_evaluate.cases",
        ],
        "check" => &[
            "check main.c",
            "check camisetas main.c",
            "check aeroporto main.c fila.c --runs 10000",
            "check baralho Main.java --input Main.fail.in",
            "check ./soma mine.c --against brute.py",
        ],
        "trace" => &["trace camisetas main.c", "trace main.py --input main.fail.in --html steps.html"],
        "open" => &["open", "open exercises --no-browser"],
        "explain" => &["explain aeroporto 1.in", "explain camisetas 1.in --gaps knuth --html sort.html"],
        "grade" => {
            &["grade camisetas moodle.zip --out grades", "grade ./soma moodle.zip --out grades --worksheet Notas.csv"]
        }
        "audit" => &["audit ./soma", "audit ./tests --against reference.c"],
        "gen" => &["gen camisetas --seed 7", "gen ./soma --size max > big.in"],
        "validate" => &["validate baralho 1.in"],
        "new" => &["new soma --from statement.txt", "new soma"],
        "doctor" => &["doctor"],
        "list" => &["list"],
        "show" => &["show baralho", "show camisetas --lang pt"],
        "completions" => &["completions bash > ~/.local/share/bash-completion/completions/gabarito"],
        _ => &["show aeroporto", "solve aeroporto 1.in", "check aeroporto main.c", "check --help"],
    }
}
