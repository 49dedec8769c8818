//! Whose rows of Moodle's worksheet a submission's mark belongs in.
//!
//! A download names each folder `NAME_NUMBER`. The number is the participant's, except in a group assignment of Moodle
//! 4.1 or later, where the name and the number are the group's. The worksheet has no groups' numbers, only their names.

use std::collections::BTreeSet;

/// What a row of the worksheet says of its owner.
pub struct Participant {
    pub id: String,
    /// The word before the number. In blind marking, a download has it in place of every name.
    pub label: String,
    pub name: Option<String>,
    /// Only a group assignment's worksheet has it.
    pub group: Option<String>,
}

/// The name and the number of a folder in the download.
#[derive(Clone, Copy)]
pub struct Submitter<'a> {
    pub name: &'a str,
    pub id: &'a str,
}

/// Why a mark goes in no row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Doubt {
    NoRow,
    /// The row with its number has another name.
    OtherName,
    /// It fits several owners, or another submission fits the same one.
    Ambiguous,
}

/// For each submitter, the indexes of the participants who get its mark.
pub fn rows(submitters: &[Submitter<'_>], participants: &[Participant]) -> Vec<Result<Vec<usize>, Doubt>> {
    let claims: Vec<_> = submitters.iter().map(|&submitter| claim(submitter, participants)).collect();
    let is_contested = |row: &usize| claims.iter().flatten().filter(|rows| rows.contains(row)).count() > 1;
    let settled = |claim: &Result<Vec<usize>, Doubt>| match claim {
        Ok(rows) if rows.iter().any(is_contested) => Err(Doubt::Ambiguous),
        claim => claim.clone(),
    };
    claims.iter().map(settled).collect()
}

fn claim(submitter: Submitter<'_>, participants: &[Participant]) -> Result<Vec<usize>, Doubt> {
    // Namesakes are told apart by their numbers, in brackets.
    let name = submitter.name.strip_suffix(&format!(" ({})", submitter.id)).unwrap_or(submitter.name);
    if let Some(group) = group_named(name, participants)? {
        return Ok(indexes(participants, |participant| participant.group.as_deref() == Some(group)));
    }
    let numbered = indexes(participants, |participant| !submitter.id.is_empty() && participant.id == submitter.id);
    match numbered[..] {
        [] => Err(Doubt::NoRow),
        [row] if is_named(&participants[row], name) => Ok(numbered),
        [_] => Err(Doubt::OtherName),
        _ => Err(Doubt::Ambiguous),
    }
}

fn indexes(participants: &[Participant], fits: impl Fn(&Participant) -> bool) -> Vec<usize> {
    (0..participants.len()).filter(|&index| fits(&participants[index])).collect()
}

/// The group that a folder is named after. Moodle drops from a file's name the signs that some systems refuse.
fn group_named<'a>(name: &str, participants: &'a [Participant]) -> Result<Option<&'a str>, Doubt> {
    let groups: BTreeSet<&str> = participants.iter().filter_map(|participant| participant.group.as_deref()).collect();
    let letters = words(name).concat();
    let alike: Vec<&str> = groups.into_iter().filter(|group| words(group).concat() == letters).collect();
    let same: Vec<&str> = alike.iter().copied().filter(|group| group.replace('_', " ") == name).collect();
    match (&same[..], &alike[..]) {
        ([group], _) | ([], [group]) => Ok(Some(group)),
        (_, []) => Ok(None),
        _ => Err(Doubt::Ambiguous),
    }
}

/// Whether a folder of this name may be the participant's own.
fn is_named(participant: &Participant, folder: &str) -> bool {
    let mut folder = words(folder);
    // Before 4.1, Moodle gave each member of a group a folder, `GROUP-NAME`.
    if let Some(group) = &participant.group {
        match folder.strip_prefix(&words(group)[..]) {
            Some(rest) if !rest.is_empty() => folder = rest.to_vec(),
            _ => return false,
        }
    }
    if folder == words(&participant.label) {
        return true;
    }
    let Some(name) = &participant.name else { return participant.group.is_none() };
    let name = words(name);
    let holds = |whole: &[String], part: &[String]| !part.is_empty() && part.iter().all(|word| whole.contains(word));
    holds(&name, &folder) || holds(&folder, &name)
}

/// The words of a name, without accents or capitals.
fn words(name: &str) -> Vec<String> {
    let decomposed = icu_normalizer::DecomposingNormalizerBorrowed::new_nfd().normalize(name).to_lowercase();
    let words =
        decomposed.split([' ', '_', '-', ',']).map(|word| word.replace(|found: char| !found.is_alphanumeric(), ""));
    words.filter(|word| !word.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn owners(folders: &[(&str, &str)], sheet: &[(&str, &str, &str)]) -> Vec<Result<Vec<usize>, Doubt>> {
        let cell = |text: &str| (!text.is_empty()).then(|| text.to_owned());
        let participant = |&(id, name, group): &(&str, &str, &str)| Participant {
            id: id.into(),
            label: "Participante".into(),
            name: cell(name),
            group: cell(group),
        };
        let submitters: Vec<_> = folders.iter().map(|&(name, id)| Submitter { name, id }).collect();
        rows(&submitters, &sheet.iter().map(participant).collect::<Vec<_>>())
    }

    #[test]
    fn a_group_s_number_is_never_taken_for_a_participant_s() {
        let sheet = [("10", "Ana Luz", "Grupo: A"), ("11", "Bia Reis", "Grupo B"), ("12", "Caio Melo", "Grupo: A")];
        assert_eq!(
            owners(&[("Grupo A", "11"), ("Grupo B", "12"), ("Grupo B 2", "11")], &sheet),
            [Ok(vec![0, 2]), Ok(vec![1]), Err(Doubt::OtherName)]
        );
        assert_eq!(owners(&[("Grupo B-Bia Reis", "11")], &sheet), [Ok(vec![1])]);
        assert_eq!(owners(&[("G1", "5")], &[("1", "", "G:1"), ("2", "", "G/1")]), [Err(Doubt::Ambiguous)]);
    }

    #[test]
    fn a_row_whose_owner_is_in_doubt_gets_no_mark() {
        let sheet = [("1", "João da Silva", ""), ("2", "Ana Silva", ""), ("3", "Bia", ""), ("3", "Bia", "")];
        assert_eq!(
            owners(&[("Silva, Joao", "1"), ("Eva Silva", "2"), ("Bia", "3"), ("Caio", "4")], &sheet),
            [Ok(vec![0]), Err(Doubt::OtherName), Err(Doubt::Ambiguous), Err(Doubt::NoRow)]
        );
        assert_eq!(
            owners(&[("Ana", "2"), ("Participante", "2")], &sheet),
            [Err(Doubt::Ambiguous), Err(Doubt::Ambiguous)]
        );
    }
}
