//! Second solutions: reading them, and asking a chatbot for one.

use std::collections::BTreeMap;
use std::path::Path;

use gabarito_judge::tree::Tree;
use gabarito_judge::{Blob, Events, JudgeError, Opinion, Role};
use gabarito_message::{Locale, Localize, Message, msg, shown_path, tr};
use gabarito_runner::{Files, MAX_SOURCE_BYTES, Sources, is_clutter};

use crate::error::Error;
use crate::reply::program_in;

/// Where a problem keeps them.
pub(crate) const FOLDER: &str = "opinions";

fn is_reply(name: &str) -> bool {
    [".md", ".txt"].iter().any(|ending| name.to_lowercase().ends_with(ending))
}

fn sources(files: Files) -> Result<Sources, Message> {
    Sources::of_package(files).map_err(|error| JudgeError::Sources(Role::Solution, error).to_message())
}

pub(crate) fn of_reply(reply: &Blob) -> Result<Sources, Message> {
    let text = if reply.size() <= MAX_SOURCE_BYTES {
        reply.text().map_err(|error| error.to_message())?
    } else {
        String::new()
    };
    let (file, code) = program_in(&text).ok_or_else(|| {
        msg!(
            "no whole program was found in it. Paste the reply with its code",
            "nenhum programa inteiro foi encontrado aí. Cole a resposta com o código"
        )
    })?;
    sources(Files::from([(file, code.into_bytes())]))
}

/// The one that the user named: a program, or a chatbot's reply.
pub(crate) fn read(path: &Path) -> Result<Opinion, Error> {
    let name = shown_path(path);
    path.metadata().map_err(|error| Error::at(path, &error))?;
    let sources = match path.is_file() && is_reply(&name) {
        true => of_reply(&Blob::file(path.to_owned())),
        false => Sources::gather(&[path.to_owned()]).map_err(|error| error.to_message()),
    };
    Ok(Opinion { sources: sources.map_err(|error| Message::about(&name, &error))?, name })
}

/// Takes a problem's own out of its files, so that nothing else reads or exports them. Each file or folder is one.
pub(crate) fn take(tree: &mut Tree, events: &Events<'_>) -> Result<Vec<Opinion>, Error> {
    let mut programs: BTreeMap<String, Vec<(String, Blob)>> = BTreeMap::new();
    for (path, blob) in tree.under(FOLDER).filter(|(path, _)| !is_clutter(path)) {
        let (program, file) = path.split_once('/').unwrap_or((path, path));
        programs.entry(format!("{FOLDER}/{program}")).or_default().push((file.into(), blob.clone()));
    }
    tree.remove(FOLDER);
    let mut opinions = Vec::new();
    for (name, files) in programs {
        let read = match &files[..] {
            [(_, reply)] if is_reply(&name) => of_reply(reply),
            _ => gabarito_judge::tree::read_files(files.iter().map(|(file, blob)| (file.as_str(), blob)))
                .map_err(|error| error.to_message())
                .and_then(sources),
        };
        match read {
            Ok(sources) => opinions.push(Opinion { name, sources }),
            Err(why) => events.warn(Message::about(&gabarito_message::escaped(&name), &why))?,
        }
    }
    Ok(opinions)
}

/// What to ask a chatbot for. `examples` are inputs and their answers.
pub(crate) fn request(statement: &str, examples: &[(String, String)], locale: Locale) -> String {
    let mut text = tr!(
        locale,
        "Write a program in Python 3 for the problem below. It will only be run on tiny inputs, to test another program, so speed does not matter. Make it as plainly right as you can: try every possibility, or do step by step what the statement says, with no formula or trick. Read standard input, print exactly what is asked, and ask for nothing. Give the whole program in one block of code.\n",
        "Escreva um programa em Python 3 para o problema abaixo. Ele só vai rodar com entradas minúsculas, para testar outro programa, então a velocidade não importa. Faça-o o mais obviamente correto que puder: tente todas as possibilidades, ou faça passo a passo o que o enunciado diz, sem fórmula nem truque. Leia a entrada padrão, imprima exatamente o que se pede, e não peça nada. Dê o programa inteiro em um só bloco de código.\n"
    );
    text += &format!("\n{}\n", statement.replace("  \n", "\n").trim());
    for (number, (input, answer)) in (1..).zip(examples) {
        let (input, answer) = (input.trim_end(), answer.trim_end());
        text += &tr!(
            locale,
            "\nExample {number}, input:\n```\n{input}\n```\nOutput:\n```\n{answer}\n```\n",
            "\nExemplo {number}, entrada:\n```\n{input}\n```\nSaída:\n```\n{answer}\n```\n"
        );
    }
    text
}
