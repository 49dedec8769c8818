//! Which exercise of a list a file is named after, as students spell such names.

use gabarito_runner::regex;

/// What students put before an exercise's number.
const NUMBER_WORDS: [&str; 19] = [
    "e",
    "ex",
    "exe",
    "exer",
    "exerc",
    "exercicio",
    "exercise",
    "q",
    "quest",
    "questao",
    "question",
    "p",
    "prob",
    "problema",
    "problem",
    "atividade",
    "tarefa",
    "task",
    "item",
];
/// A shorter name with one letter wrong is another word.
const MIN_LETTERS_FOR_TYPO: usize = 6;

/// The index of the exercise that the innermost part of this path names, if it names just one.
pub fn exercise_of(path: &str, exercises: &[String]) -> Option<usize> {
    let without_ending = regex!(r"(?:\.[A-Za-z+]\w{0,3})+$").replace(path, "");
    let names: Vec<Vec<String>> = exercises.iter().map(|name| words(name)).collect();
    without_ending.rsplit('/').find_map(|part| {
        let part = words(part);
        let fits: Vec<usize> = names.iter().map(|name| fit(&part, name)).collect();
        let best = *fits.iter().max().filter(|&&best| best > 0)?;
        let fitting: Vec<usize> = (0..names.len()).filter(|&index| fits[index] > 0).collect();
        let first = fits.iter().position(|&fit| fit == best)?;
        // `double_list` holds `double` too, but `double_and_square` names two.
        let is_outdone = |&other: &usize| {
            other == first || best == usize::MAX || fits[other] < best && holds(&names[first], &names[other])
        };
        fitting.iter().all(is_outdone).then_some(first)
    })
}

/// The folders that hold all of these files, unless one is an exercise's very name. They are named after the list.
pub fn telling_nothing<'a>(mut paths: impl Iterator<Item = &'a String> + Clone, exercises: &[String]) -> &'a str {
    let all = paths.clone();
    let first = paths.next().map_or("", String::as_str);
    let mut shared = "";
    for (slash, _) in first.match_indices('/') {
        let folder = words(&first[shared.len()..slash]);
        let is_exercise = exercises.iter().any(|name| words(name) == folder);
        if is_exercise || !all.clone().all(|path| path.starts_with(&first[..=slash])) {
            break;
        }
        shared = &first[..=slash];
    }
    shared
}

/// In lower case, with no accents, no leading zeros, and not the `(1)` of a second download.
fn words(name: &str) -> Vec<String> {
    let plain = icu_normalizer::DecomposingNormalizerBorrowed::new_nfd().normalize(name);
    let plain = regex!(r"\p{Mn}|\(\d+\)").replace_all(&plain, "");
    let word = |found: regex::Match<'_>| {
        found.as_str().parse::<u64>().map_or(found.as_str().to_lowercase(), |number| number.to_string())
    };
    regex!(r"\d+|\p{Lu}?\p{Ll}+|\p{L}+").find_iter(&plain).map(word).collect()
}

/// Higher for a surer match, and 0 for none.
fn fit(part: &[String], exercise: &[String]) -> usize {
    let (typed, wanted) = (part.concat(), exercise.concat());
    if wanted.is_empty() {
        return 0;
    } else if part == exercise || typed == wanted && !wanted.contains(char::is_numeric) {
        return usize::MAX;
    }
    if let Some(label) = label_of(exercise) {
        let is_labelled = |pair: &[String]| {
            pair[1] == label
                && (NUMBER_WORDS.contains(&pair[0].as_str()) || pair[0] == exercise[0] && exercise.len() == 2)
        };
        return usize::from(part == [label] || part.windows(2).any(is_labelled));
    }
    let is_typo = wanted.len() >= MIN_LETTERS_FOR_TYPO
        && !wanted.contains(char::is_numeric)
        && strsim::damerau_levenshtein(&typed, &wanted) == 1;
    if holds(part, exercise) { wanted.len() } else { usize::from(is_typo) }
}

/// The `3` of `ex3`, or of `3`, or the `a` of `a`.
fn label_of(exercise: &[String]) -> Option<&str> {
    let is_label = |word: &String| word.len() == 1 || word.chars().all(char::is_numeric);
    match exercise {
        [label] if is_label(label) => Some(label),
        [word, label] if is_label(label) && NUMBER_WORDS.contains(&word.as_str()) => Some(label),
        _ => None,
    }
}

/// Whether some words in a row spell the other name.
fn holds(part: &[String], name: &[String]) -> bool {
    (1..=part.len()).any(|length| part.windows(length).any(|words| words.concat() == name.concat()))
}

#[test]
fn names_are_matched_as_students_spell_them_and_never_by_a_guess() {
    let named =
        |exercises: &str, path: &str| exercise_of(path, &Vec::from_iter(exercises.split(' ').map(String::from)));
    for path in ["média.py", "Media (1).py", "lista1/ana_MEDIA.c", "media/main.c", "media.py.py", "calculaMedia.java"]
    {
        assert_eq!(named("soma media", path), Some(1), "{path}");
    }
    for path in ["Exercício 02.c", "lista1_q2.py", "2.py", "lista1/ex2/main.c", "EX_2.PY"] {
        assert_eq!(named("ex1 ex2", path), Some(1), "{path}");
    }
    assert_eq!(
        [named("double double_list", "my_doublelist.py"), named("double square", "sqaure.py")],
        [Some(1), Some(1)]
    );
    for (exercises, path) in
        [("1 2", "lista1.py"), ("soma media", "soma_e_media.py"), ("soma media", "ex1.py"), ("ex1 ex2", "ex12.py")]
    {
        assert_eq!(named(exercises, path), None, "{path}");
    }
}
