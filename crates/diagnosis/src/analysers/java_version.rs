//! A `main` that gabarito starts on any JDK, and that a judge's older Java would not.

use gabarito_message::msg;
use gabarito_runner::languages::{JAVA, needs_java_25};
use gabarito_runner::{Language, SourceFile};

use crate::finding::{Finding, Place};

pub(crate) fn find(language: &Language, files: &[SourceFile]) -> Option<Finding> {
    let (file, main) =
        files.iter().filter(|_| *language == JAVA).find_map(|file| Some((file, needs_java_25(&file.tree)?)))?;
    let message = msg!(
        "this form of `main` needs Java 25. An older judge wants a class with `public static void main(String[] args)`.",
        "esta forma de `main` exige o Java 25. Um juiz mais antigo quer uma classe com `public static void main(String[] args)`."
    );
    Some(Finding::note("java-25", message).at(Place::of(file, main)))
}
