//! The engine's events on standard error: warnings, and on a terminal one line of progress.

use std::ops::ControlFlow;

use gabarito_engine::{Event, Locale, Sink};
use gabarito_message::tr;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::terminal;

/// Clears its line when dropped.
pub struct Progress {
    line: ProgressBar,
    locale: Locale,
    /// Many students are graded at once, so the steps of each would only flicker.
    is_class: bool,
}

impl Progress {
    pub fn new(locale: Locale) -> Self {
        let style = ProgressStyle::with_template("{msg}").expect("the template is valid");
        Self {
            line: ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear),
            locale,
            is_class: false,
        }
    }

    pub fn of_class(locale: Locale) -> Self {
        Self { is_class: true, ..Self::new(locale) }
    }

    /// Takes the line away while `print` runs.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.line.suspend(print)
    }

    fn show(&self, event: Event) {
        match event {
            Event::Warning { message } => self.line.suspend(|| terminal::warn(self.locale, message.get(self.locale))),
            _ if self.line.is_hidden()
                || self.is_class && !matches!(event, Event::Graded { .. } | Event::Calibrating) => {}
            _ => self.line.set_message(described(&event, self.locale)),
        }
    }
}

/// What is going on, in a few words.
pub fn described(event: &Event, locale: Locale) -> String {
    match *event {
        Event::Warning { ref message } => message.get(locale).into(),

        Event::Graded { done, total } => tr!(locale, "graded {done}/{total}", "corrigidos {done}/{total}"),
        Event::Calibrating => {
            tr!(locale, "timing the problem's own solutions…", "medindo as soluções do próprio problema…")
        }

        Event::Compiling => tr!(locale, "compiling…", "compilando…"),
        Event::Testing { number, total } => {
            tr!(locale, "testing {}/{}", "testando {}/{}", locale.grouped(number), locale.grouped(total))
        }
        Event::Shrinking { bytes } => tr!(
            locale,
            "found a failure; shrinking it: {} bytes",
            "falha encontrada; reduzindo: {} bytes",
            locale.grouped(bytes)
        ),
        Event::Diagnosing => tr!(locale, "looking for the cause…", "procurando a causa…"),
    }
}

impl Sink for Progress {
    fn event(&self, event: Event) -> ControlFlow<()> {
        self.show(event);
        ControlFlow::Continue(())
    }
}
