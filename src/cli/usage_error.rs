//! clap's errors, said in the user's language.

use clap::error::{ContextKind, ErrorKind};
use gabarito_engine::did_you_mean;
use gabarito_message::{Locale, Localize, Message, escaped, quoted, tr};

/// The message for a mistake, or `None` when the "error" is a request for help or the version.
pub fn message(error: &clap::Error) -> Option<Message> {
    let is_request = matches!(
        error.kind(),
        ErrorKind::DisplayHelp | ErrorKind::DisplayVersion | ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand
    );
    (!is_request).then(|| Message::new(|locale| mistake(error, locale)))
}

fn mistake(error: &clap::Error, locale: Locale) -> String {
    let context = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let (argument, value) = (escaped(&context(ContextKind::InvalidArg)), quoted(&context(ContextKind::InvalidValue)));
    let mut lines = vec![match error.kind() {
        ErrorKind::InvalidValue if context(ContextKind::InvalidValue).is_empty() => {
            tr!(locale, "{argument} needs a value", "{argument} precisa de um valor")
        }
        ErrorKind::InvalidValue | ErrorKind::ValueValidation => {
            let valid = context(ContextKind::ValidValue);
            let expected = std::error::Error::source(error)
                .and_then(|source| source.downcast_ref::<Message>())
                .map_or(valid, |expected| expected.localize(locale));
            tr!(
                locale,
                "{value} will not do for {argument}; expected {expected}",
                "{value} não serve para {argument}; esperava {expected}"
            )
        }
        ErrorKind::InvalidSubcommand => {
            let name = quoted(&context(ContextKind::InvalidSubcommand));
            tr!(locale, "there is no command {name}", "não existe o comando {name}")
        }
        ErrorKind::MissingSubcommand => tr!(locale, "a command is missing", "falta um comando"),
        ErrorKind::MissingRequiredArgument => {
            let usage = anstream::adapter::strip_str(&context(ContextKind::Usage)).to_string();
            let usage = usage.trim_start_matches("Usage:").trim();
            tr!(locale, "missing: {argument}\nUsage: {usage}", "falta: {argument}\nUso: {usage}")
        }
        ErrorKind::ArgumentConflict => match context(ContextKind::PriorArg) {
            prior if prior == argument => tr!(locale, "{argument} was given twice", "{argument} foi dado duas vezes"),
            prior => tr!(locale, "{argument} cannot go with {prior}", "{argument} não pode ser usado com {prior}"),
        },
        ErrorKind::InvalidUtf8 => tr!(locale, "an argument is not valid UTF-8", "um argumento não é UTF-8 válido"),
        _ => tr!(locale, "unexpected argument: {argument}", "argumento inesperado: {argument}"),
    }];
    let suggestions =
        [ContextKind::SuggestedSubcommand, ContextKind::SuggestedArg, ContextKind::SuggestedValue].map(context);
    let nearest = suggestions.iter().find_map(|list| list.rsplit(", ").next().filter(|meant| !meant.is_empty()));
    lines.push(nearest.map_or_else(
        || tr!(locale, "Add --help to see how it is used.", "Acrescente --help para ver como usar."),
        |meant| did_you_mean(meant).localize(locale),
    ));
    lines.join("\n")
}
