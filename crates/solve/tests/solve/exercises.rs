use gabarito_solve::baralho::Reveal;
use gabarito_solve::camisetas::{BlankLine, Names};
use gabarito_solve::shellsort::Gaps;
use gabarito_solve::text::Text;
use gabarito_solve::{aeroporto, baralho, camisetas};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

const KINDS: [&str; 6] = ["branco P", "branco M", "branco G", "vermelho P", "vermelho M", "vermelho G"];

fn check_shirts(classes: &[Vec<(usize, String)>], gaps: Gaps, names: Names) {
    let mut input = String::new();
    let mut lists = Vec::new();
    for class in classes {
        input += &format!("{}\n", class.len());
        input.extend(class.iter().map(|(kind, name)| format!("{name}\n{}\n", KINDS[*kind])));
        let mut class = class.clone();
        class.sort_by(|a, b| a.0.cmp(&b.0).then_with(|| names.compare(&a.1, &b.1)));
        lists.push(class.iter().map(|(kind, name)| format!("{} {name}\n", KINDS[*kind])).collect::<String>());
    }
    let mut options = camisetas::Options::default();
    (options.gaps, options.names) = (gaps, names);
    assert!(crate::camisetas(input + "0\n", &options).unwrap().0 == lists.join("\n"));
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn aeroporto_agrees_with_a_simulation(
        runs in vec((0..4usize, vec("[AB][0-9]{1,3}|[AB][0-9]{1,18}|Z[0-9]{60,70}|ABC7", 0..30)), 1..9),
        priority in Just(vec![0, 1, 2, 3]).prop_shuffle(),
        line_end in select(&["\n", "\r\n", "\r", "\n\n", " "][..]),
    ) {
        let letters = ["N", "S", "L", "O"];
        let (mut lines, mut queues, mut landed) = (Vec::new(), vec![Vec::new(); 4], Vec::new());
        for (direction, planes) in &runs {
            lines.push(letters[*direction]);
            lines.extend(planes.iter().map(String::as_str));
            queues[*direction].extend(planes.clone());
        }
        while queues.iter().any(|queue| !queue.is_empty()) {
            for &direction in &priority {
                if !queues[direction].is_empty() {
                    landed.push(queues[direction].remove(0));
                }
            }
        }
        let mut options = aeroporto::Options::default();
        options.priority = priority.iter().map(|&direction| letters[direction]).collect::<String>().parse().unwrap();
        let (output, warnings) = crate::aeroporto(lines.join(line_end) + line_end + "0", &options).unwrap();
        prop_assert_eq!((output, warnings), (landed.join(" ") + "\n", vec![]));
    }

    #[test]
    fn a_bad_line_among_planes_is_found_wherever_it_falls(
        before in vec("B[0-9]{1,9}", 0..40),
        bad in "B|7|B1B|B1B2|@1|\\[1|B1/|é1",
    ) {
        let input = format!("N\n{}\n{bad}\n{}0\n", before.join("\n"), "B1\n".repeat(50));
        let error = aeroporto::read(&Text::read(input.as_bytes(), None).unwrap()).unwrap_err();
        prop_assert_eq!(error.place().map(|place| place.line), Some(2 + before.len().max(1)));
    }

    #[test]
    fn the_trick_works_on_baralho_s_pile(names in vec("[a-cé]([ -]?[a-c]){0,50}", 1..120), after: bool) {
        let mut options = baralho::Options::default();
        options.reveal = if after { Reveal::After } else { Reveal::On };
        let (output, _) = crate::baralho(format!("{}\n{}", names.len(), names.join("\n")), &options).unwrap();
        let mut pile: Vec<&str> = output.lines().collect();
        for name in &names {
            for _ in name.matches(char::is_alphabetic).skip(usize::from(!after)) {
                let top = pile.remove(0);
                pile.push(top);
            }
            prop_assert_eq!(pile.remove(0), name);
        }
        prop_assert!(pile.is_empty());
    }

    #[test]
    fn camisetas_agrees_with_the_library_sort(
        classes in vec(vec((0..6usize, "(A{10}|A{22}|A{95})?[AaZÁ]( ?[ab]|a\u{301}|á){0,3}"), 1..60), 0..4),
        gaps in select(Gaps::ALL),
        names in select(&[Names::Bytes, Names::Alphabetical][..]),
    ) {
        check_shirts(&classes, gaps, names);
    }
}

#[test]
fn large_classes_among_small_ones_are_ordered_on_threads() {
    let class =
        |size: usize| (0..size).map(|at| (at * 7 % 6, format!("Maria Aparecida {}", at * 7919 % 10_007))).collect();
    let sizes = [3, 40_000, 1, 32_768, 20_000, 20_000, 5];
    check_shirts(&sizes.map(class), Gaps::Ciura, Names::Bytes);
}

#[test]
fn the_magicians_rule_gives_the_published_stack() {
    let names = "ace two three four five six seven eight nine ten jack queen king".replace(' ', "\n");
    let mut options = baralho::Options::default();
    options.reveal = Reveal::After;
    let (pile, _) = crate::baralho(format!("13\n{names}\n"), &options).unwrap();
    assert_eq!(pile.replace('\n', " "), "three eight seven ace queen six four two jack king ten nine five ");
}

#[test]
fn letters_are_what_a_reader_sees() {
    let counts =
        [("ás", 2), ("a\u{301}s", 2), ("König", 5), ("o louco", 6), ("d'ouro-d’Água", 10), ("10", 2), ("♠", 0)];
    for (name, count) in counts {
        assert_eq!(baralho::letters(name).count(), count, "{name}");
    }
}

#[test]
fn a_blank_line_can_follow_every_class() {
    let mut options = camisetas::Options::default();
    options.blank_line = BlankLine::After;
    assert_eq!(
        crate::camisetas("1\nA\nbranco P\n1\nB\nbranco G\n0", &options).unwrap().0,
        "branco P A\n\nbranco G B\n\n"
    );
}

#[test]
fn only_accents_that_change_the_order_are_reported() {
    for (second, pair) in [("Álvaro", Some(("Zeca", "Álvaro"))), ("José", None), ("ana", None)] {
        let text = Text::read(format!("2\nZeca\nbranco P\n{second}\nbranco P\n0").as_bytes(), None).unwrap();
        let input = camisetas::read(&text).unwrap().0;
        assert_eq!(camisetas::solve(&input, &Default::default()).unalphabetical_pair(), pair);
    }
}

#[test]
fn answers_written_in_parts_have_no_seams() {
    for sizes in [[70_000, 65_536, 0, 8_192], [1, 131_072, 8_193, 70_001]] {
        let queue = |direction: usize| (0..sizes[direction]).map(move |at| format!("B{}", 4 * at + direction));
        let list = |direction: usize| {
            format!("{}\r\n{}\n", ["N", "S", "L", "O"][direction], queue(direction).collect::<Vec<_>>().join("\r\n"))
        };
        let landed: Vec<String> = (0..600_000).filter(|id| id / 4 < sizes[id % 4]).map(|id| format!("B{id}")).collect();
        let (output, _) = crate::aeroporto([0, 1, 2, 3].map(list).concat() + "0", &Default::default()).unwrap();
        assert!(output == landed.join(" ") + "\n");
    }

    let class = |size: usize| (0..size).map(|at| (at % 6, format!("Ana {}", at * 7919 % 10_007))).collect();
    check_shirts(&[8_192, 8_191, 2, 49_151, 8_192].map(class), Gaps::Ciura, Names::Bytes);
}
