use crate::support::{Desk, EXERCISES, ran};

#[test]
fn the_language_comes_from_the_flag_then_the_variable_then_the_locale() {
    let desk = Desk::new();
    let is_portuguese = |flag: &[&str], variable, locale| {
        let mut command = desk.command(&[&["list"], flag].concat());
        ran(command.env("GABARITO_LANG", variable).env("LC_ALL", locale)).exits(0).stdout.contains("filas")
    };
    assert!(is_portuguese(&["--lang=pt"], "en", "en_US.UTF-8"));
    assert!(!is_portuguese(&["--lang", "en"], "pt", "pt_BR.UTF-8"));
    assert!(is_portuguese(&[], "pt", "en_US.UTF-8"));
    assert!(is_portuguese(&[], "", "pt_BR.UTF-8"));
    assert!(!is_portuguese(&[], "", "fr_FR.UTF-8"));
}

#[test]
fn every_command_has_help_with_examples_in_both_languages() {
    let desk = Desk::new();
    let help = desk.run("--help").exits(0).stdout;
    let listed =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).map_while(|line| line.split_whitespace().next());
    let commands: Vec<&str> = listed.collect();
    assert!(commands.contains(&"solve"));
    for command in commands {
        desk.run(&format!("{command} --help")).exits(0).says(&format!("Examples: gabarito {command}"));
        let portuguese = desk.run(&format!("{command} --help --lang pt")).exits(0).says("Uso:").stdout;
        for english in ["Options", "OPTIONS", "Print", "default", "possible"] {
            assert!(!portuguese.contains(english), "{portuguese}");
        }
    }
    desk.run("--version").exits(0).says(concat!("gabarito ", env!("CARGO_PKG_VERSION")));
}

#[test]
fn usage_mistakes_exit_2_with_a_near_match() {
    let desk = Desk::new();
    desk.run("slove").exits(2).says("Did you mean \"solve\"?");
    desk.run("solve camiseta").exits(2).says("Did you mean \"camisetas\"?");
    desk.run("solve camisetas --gaps x --lang pt").exits(2).says("esperava ciura, tokuda");
    desk.run("solve --lang pt").exits(2).says("falta: <PROBLEMA>");
}

#[test]
fn statements_have_examples_limits_and_origin() {
    let desk = Desk::new();
    for exercise in EXERCISES {
        desk.run("list").says(exercise);
        desk.run(&format!("show {exercise}"))
            .exits(0)
            .says("Example 1: output")
            .says("Origin")
            .says("256 MB")
            .says("assume");
        desk.run(&format!("show {exercise} --lang pt")).exits(0).says("Exemplo 1: saída").says("Origem").says("upomos");
    }
}

#[test]
fn completions_offer_the_exercises() {
    for shell in ["bash", "zsh"] {
        Desk::new().run(&format!("completions {shell}")).exits(0).says("aeroporto baralho camisetas");
    }
}
