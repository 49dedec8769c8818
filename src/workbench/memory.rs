//! What the page remembers between runs, in a hidden file of the folder.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use gabarito_message::{Message, shown_path};
use gabarito_runner::write_atomically;
use serde::{Deserialize, Serialize};

/// The hidden folder that holds this and the trash.
pub const FOLDER: &str = ".gabarito";

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Memory {
    /// The page's last port. With the same one, a browser gives it back what was typed while gabarito was not running.
    pub port: Option<u16>,
    /// The problem that was open.
    pub problem: String,
    /// The program that each problem had.
    pub programs: BTreeMap<String, String>,
    /// Text that was typed and not saved, by the name of its file, or of its problem and its box.
    pub drafts: BTreeMap<String, Draft>,
    /// For a brute force or an opinion, the program that it is a copy of.
    pub originals: BTreeMap<String, String>,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draft {
    pub text: String,
    /// What the file held when the typing began.
    pub base: String,
}

fn path(root: &Path) -> PathBuf {
    root.join(FOLDER).join("workbench.json")
}

impl Memory {
    /// A file that cannot be read is moved aside, since it may hold drafts.
    pub fn read(root: &Path) -> Self {
        let Ok(bytes) = std::fs::read(path(root)) else { return Self::default() };
        serde_json::from_slice(&bytes).unwrap_or_else(|_| {
            std::fs::rename(path(root), path(root).with_extension(gabarito_runner::digest([&bytes[..]]))).ok();
            Self::default()
        })
    }

    pub fn write(&self, root: &Path) -> Result<(), Message> {
        let json = serde_json::to_vec(self).expect("it has only texts and numbers");
        let written = std::fs::create_dir_all(root.join(FOLDER)).and_then(|()| write_atomically(&path(root), &json));
        written.map_err(|error| Message::about(&shown_path(&path(root)), &error))
    }

    /// Follows a file, or a problem's folder with all that is in it, to its new name.
    pub fn rename(&mut self, old: &str, new: &str) {
        let renamed = |name: &str| match name.strip_prefix(old) {
            Some(rest) if rest.is_empty() || old.ends_with('/') => format!("{new}{rest}"),
            _ => name.to_owned(),
        };
        self.problem = renamed(&self.problem);
        self.drafts = self.drafts.iter().map(|(name, draft)| (renamed(name), draft.clone())).collect();
        for names in [&mut self.programs, &mut self.originals] {
            *names = names.iter().map(|(key, value)| (renamed(key), renamed(value))).collect();
        }
    }
}
