//! The programs under a problem's `submissions` folder.

use gabarito_judge::package::Package;
use gabarito_judge::tree::read_files;
use gabarito_runner::{Files, Sources, is_clutter};

pub(crate) struct Shipped {
    /// Such as `accepted`.
    pub folder: String,
    /// Its file's or folder's name.
    pub name: String,
    /// By their paths from the folder that it is in.
    pub files: Files,
    /// `None` if it is no program that gabarito runs.
    pub sources: Option<Sources>,
}

pub(crate) fn shipped(package: &Package) -> Vec<Shipped> {
    let paths = package.tree.under("submissions").map(|(path, _)| path).filter(|path| !is_clutter(path));
    let mut programs: Vec<(&str, &str)> = paths
        .filter_map(|path| path.split_once('/'))
        .map(|(kind, rest)| (kind, rest.split('/').next().unwrap_or(rest)))
        .collect();
    programs.dedup();
    let program = |(kind, name): (&str, &str)| {
        let own = package
            .tree
            .under(&format!("submissions/{kind}"))
            .filter(|(path, _)| path.split('/').next() == Some(name) && !is_clutter(path));
        let files = read_files(own).unwrap_or_default();
        let inside = files.iter().map(|(path, bytes)| {
            (path.split_once('/').map_or(path.as_str(), |(_, rest)| rest).to_owned(), bytes.clone())
        });
        let sources = Sources::of_package(inside.collect()).ok();
        Shipped { folder: kind.into(), name: name.into(), files, sources }
    };
    programs.into_iter().map(program).collect()
}
