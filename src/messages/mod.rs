//! The words for what the libraries return.

pub mod causes;
pub mod faults;
pub mod notes;
pub mod packages;
pub mod reading;

use std::io::{self, ErrorKind};

pub fn io_error(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::NotFound => tr!("no such file or folder", "arquivo ou pasta não encontrado"),
        ErrorKind::PermissionDenied => tr!("permission denied", "permissão negada"),
        ErrorKind::IsADirectory => tr!("this is a folder; expected a file", "isto é uma pasta; esperava um arquivo"),
        ErrorKind::NotADirectory => tr!("this is not a folder", "isto não é uma pasta"),
        ErrorKind::StorageFull => tr!("the disk is full", "o disco está cheio"),
        ErrorKind::AlreadyExists => tr!(
            "already exists, and was left as it is; remove it or choose another name",
            "já existe e ficou como estava; apague-o ou escolha outro nome"
        ),
        _ => crate::terminal::escaped(&error.to_string()),
    }
}

pub fn did_you_mean(meant: &str) -> String {
    let meant = crate::terminal::quoted(meant);
    tr!("Did you mean {meant}?", "Você quis dizer {meant}?")
}
