//! `gabarito export`.

use crate::cli::{Export, Form};
use crate::exercises::Exercise;
use crate::fatal::Result;
use crate::{files, terminal};

pub fn run(arguments: &Export) -> Result<()> {
    let Form::Rust = arguments.to;
    let program = Exercise::required(&arguments.target.problem)?.rust_program();
    match &arguments.out {
        Some(path) => files::write_new(path, program.as_bytes()),
        None => Ok(terminal::print(&program)?),
    }
}
