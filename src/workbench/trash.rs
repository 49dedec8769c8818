//! Where whatever the page deletes or replaces goes, so that it can be brought back.
//!
//! Each deletion is a numbered folder with the files under their own names, and a list of those names beside it.

use std::fs;
use std::path::PathBuf;

use gabarito_message::{Message, msg, quoted};

use super::folder::{Folder, failed};
use super::memory;

/// The page lists no more. The older ones stay on the disk.
const MAX_LISTED: usize = 20;

type Done<T> = Result<T, Message>;

impl Folder {
    fn bin(&self) -> PathBuf {
        self.root.join(memory::FOLDER).join("trash")
    }

    fn numbers(&self) -> Vec<u32> {
        let names = self.bin().read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name());
        let mut numbers: Vec<u32> = names.filter_map(|name| name.to_str()?.parse().ok()).collect();
        numbers.sort_unstable();
        numbers
    }

    /// Makes the folder of a new deletion.
    fn new_deletion(&self, names: &[String]) -> Done<PathBuf> {
        let place = self.bin().join((self.numbers().last().unwrap_or(&0) + 1).to_string());
        for name in names {
            fs::create_dir_all(place.join(name).parent().unwrap_or(&place)).map_err(failed(&place))?;
        }
        fs::write(place.with_extension("txt"), names.join("\n")).map_err(failed(&place))?;
        Ok(place)
    }

    /// Moves those of these files and folders that exist.
    pub fn discard(&self, names: &[String]) -> Done<()> {
        let mut existing = Vec::new();
        for name in names.iter().map(|name| name.trim_end_matches('/')) {
            if self.path(name)?.symlink_metadata().is_ok() {
                existing.push(name.to_owned());
            }
        }
        if existing.is_empty() {
            return Ok(());
        }
        let place = self.new_deletion(&existing)?;
        existing.iter().try_for_each(|name| fs::rename(self.root.join(name), place.join(name)).map_err(failed(&place)))
    }

    /// Keeps a text that is about to be lost, as a version of the file of this name.
    pub fn keep_version(&self, name: &str, text: &str) -> Done<()> {
        let name = if self.path(name).is_ok() && !name.contains('?') { name } else { "draft.txt" };
        let place = self.new_deletion(&[name.to_owned()])?;
        fs::write(place.join(name), text).map_err(failed(&place))
    }

    fn names_in(&self, number: u32) -> Vec<String> {
        let listed = fs::read_to_string(self.bin().join(format!("{number}.txt"))).unwrap_or_default();
        listed.lines().map(String::from).collect()
    }

    /// Each deletion's number and its first name, the newest first.
    pub fn deletions(&self) -> Vec<(u32, String)> {
        let named = self
            .numbers()
            .into_iter()
            .rev()
            .filter_map(|number| Some((number, self.names_in(number).into_iter().next()?)));
        named.take(MAX_LISTED).collect()
    }

    /// Brings a deletion back. Where a name is taken, all of it gets the same new number, so that a test stays a pair.
    pub fn restore(&self, number: u32) -> Done<()> {
        let (place, names) = (self.bin().join(number.to_string()), self.names_in(number));
        if names.is_empty() {
            return Err(msg!(
                "{} is no longer in the trash",
                "{} não está mais na lixeira",
                quoted(&number.to_string())
            ));
        }
        let suffix = self.free_suffix(&names)?;
        for name in &names {
            let path = self.path(&super::folder::with_suffix(name, &suffix))?;
            fs::create_dir_all(path.parent().unwrap_or(&self.root)).map_err(failed(&path))?;
            fs::rename(place.join(name), &path).map_err(failed(&path))?;
        }
        fs::remove_file(place.with_extension("txt")).map_err(failed(&place))
    }
}
