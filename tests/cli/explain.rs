use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use serde_json::Value;

use crate::support::{Desk, EXERCISES, repository};

fn index(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

fn list(value: &Value) -> Vec<Value> {
    value.as_array().unwrap().clone()
}

/// The answer that following the steps, and nothing else, leads to.
fn replay(trace: &Value) -> String {
    let mut queues: Vec<Vec<Value>> = trace["queues"]
        .as_array()
        .into_iter()
        .flatten()
        .map(|queue| list(&queue["planes"]).into_iter().rev().collect())
        .collect();
    let (mut answer, mut row, mut class, mut comparisons) = (Vec::<String>::new(), Vec::new(), Vec::new(), 0);
    let word = |value: &Value| value.as_str().unwrap().to_owned();
    for step in trace["steps"].as_array().unwrap() {
        let turns = |row: &[usize]| step["moves"].as_u64().unwrap_or(1) as usize % row.len();
        match step["kind"].as_str().unwrap() {
            "land" => answer.push(word(&queues[index(&step["queue"])].pop().unwrap())),
            "skip" => assert!(queues[index(&step["queue"])].is_empty()),
            "round" => {
                answer.extend(list(&step["queues"]).iter().map(|queue| word(&queues[index(queue)].pop().unwrap())))
            }
            "place" => row.insert(0, index(&step["card"])),
            "lift" => {
                let turns = turns(&row);
                row.rotate_right(turns);
                if step["card"] == 0 {
                    answer = row.iter().map(|&card| word(&trace["cards"][card]) + "\n").collect();
                }
            }
            "letter" | "spell" => {
                let turns = turns(&row);
                row.rotate_left(turns);
            }
            "show" => assert_eq!([row.remove(0), index(&step["card"])], [answer.len() - row.len() - 1; 2]),
            "class" => {
                class = list(&trace["classes"][index(&step["class"])]);
                row = (0..class.len()).collect();
            }
            "compare" => {
                comparisons += 1;
                if step["moved"] == true {
                    row.swap(index(&step["left"]), index(&step["right"]));
                }
            }
            "pass" => {
                (row, comparisons) =
                    (list(&step["order"]).iter().map(index).collect(), comparisons + index(&step["comparisons"]))
            }
            "sorted" => answer.push(
                row.iter()
                    .map(|&at| ["colour", "size", "name"].map(|key| word(&class[at][key])).join(" ") + "\n")
                    .collect(),
            ),
            kind => assert_eq!(kind, "gap"),
        }
    }
    assert_eq!(trace["comparisons"].as_u64().unwrap_or(0), comparisons as u64);
    match trace["exercise"].as_str().unwrap() {
        "aeroporto" => answer.join(" ") + "\n",
        "baralho" => answer.concat(),
        _ => answer.join("\n"),
    }
}

#[track_caller]
fn agrees_with_solve(desk: &Desk, exercise: &str, options: &str) -> Value {
    let run = |command: &str| desk.run(&format!("{command} {exercise} in {options}")).exits(0).stdout;
    let trace: Value = serde_json::from_str(&run("explain --json")).unwrap();
    assert!(replay(&trace) == run("solve"), "{}", desk.read("in"));
    assert!(run("explain").lines().chain(run("explain --lang pt").lines()).all(|line| line.chars().count() <= 80));
    trace
}

#[test]
fn replaying_the_steps_gives_the_answer_of_solve() {
    let cases = [
        ("([NSLO]\n(B[0-9]{1,18}\n){0,5}){1,9}0\n", ["", "--priority LONS"]),
        ("9\n([a-cé]( ?[a-c]){0,40}\n){9}", ["", "--reveal after"]),
        (
            "(14\n([AÁZ][ab]{0,2}( B{30})?\n(branco|vermelho) [PMG]\n){14}){1,3}0\n",
            ["--gaps shell", "--names alphabetical"],
        ),
    ];
    let (desk, mut random) = (Desk::new(), TestRunner::deterministic());
    for (exercise, (pattern, options)) in EXERCISES.into_iter().zip(cases) {
        for options in options.repeat(15) {
            desk.write("in", pattern.new_tree(&mut random).unwrap().current());
            assert_eq!(agrees_with_solve(&desk, exercise, options)["summarised"], false);
        }
    }
}

#[test]
fn long_runs_are_summarised_and_say_so() {
    let shirts: String = (0..4000).map(|at| format!("A{}\nbranco P\n", at * 7919 % 4001)).collect();
    let inputs = [
        format!("N\n{}0\n", "B1\n".repeat(13_000)),
        format!("600\n{}", ("a".repeat(100) + "\n").repeat(600)),
        format!("4000\n{shirts}0\n"),
    ];
    let desk = Desk::new();
    for (exercise, input) in EXERCISES.into_iter().zip(inputs) {
        assert_eq!(agrees_with_solve(desk.write("in", input), exercise, "")["summarised"], true);
    }
    desk.run("explain camisetas in").says("summarised by pass");
    desk.run("explain camisetas in --html page.html").exits(0);
    if let Some(seen) = desk.browse("page.html") {
        assert!(seen["notice"].as_str().unwrap().contains("summarised by pass"));
    }
    desk.write("in", format!("N\n{}0\n", "B1\n".repeat(200_001)))
        .run("explain aeroporto in")
        .exits(2)
        .says("at most 200,000");
}

#[test]
fn the_closing_table_counts_a_textbook_sort() {
    // Five shirts in reverse: insertion sort compares all ten pairs, and gaps 4 and 1 need 1 + 7.
    let desk = Desk::new();
    desk.write("in", "5\nE\nbranco P\nD\nbranco P\nC\nbranco P\nB\nbranco P\nA\nbranco P\n0\n");
    desk.run("explain camisetas in")
        .says("0 branco P E > 4 branco P A name swap 1 1")
        .says("* ciura 8 4")
        .says("insertion sort 10 10");
}

#[test]
fn each_page_plays_to_the_end_and_back_with_names_as_text() {
    let desk = Desk::new();
    let hostile = "</script><b>x<!--";
    let inputs = [
        (
            std::fs::read_to_string(repository("problems/aeroporto/data/sample/2.in")).unwrap(),
            "B10 B9 B6 B7 B3 B8 B2 B5 B1 B4".to_owned(),
        ),
        (format!("3\nas\n{hostile}\nrei\n"), format!("as {hostile} rei")),
        (format!("3\nZé\nvermelho P\nAna\nbranco G\n{hostile}\nbranco M\n0\n"), format!("{hostile} Ana Zé")),
    ];
    for (exercise, (input, end)) in EXERCISES.into_iter().zip(inputs) {
        desk.write("in", input).run(&format!("explain {exercise} in --html page.html")).exits(0);
        let Some(seen) = desk.browse("page.html") else { return };
        assert_eq!(list(&seen["end"]).iter().map(|name| name.as_str().unwrap()).collect::<Vec<_>>().join(" "), end);
        assert!(seen["second"].as_str().unwrap().starts_with("2 / "));
        assert!(
            seen["back"] == seen["start"]
                && list(&seen["sentences"]).last() == Some(&seen["start"])
                && seen["translated"] != seen["start"]
        );
        assert!(!seen["sentences"].to_string().contains("undefined"));
        let trace = desk.run(&format!("explain {exercise} in")).stdout;
        assert!(seen["printed"].as_str().unwrap().contains(trace.trim_end()));
    }
    desk.write("mine.html", "mine").run("explain camisetas in --html mine.html").exits(2).says("already exists");
}

#[test]
fn the_largest_inputs_fit_in_two_megabytes() {
    let desk = Desk::new();
    desk.write("in", format!("300\n{}", ("a".repeat(100) + "\n").repeat(300)))
        .run("explain baralho in --html page.html")
        .exits(0);
    assert!(desk.read("page.html").len() < 2_000_000);
    assert!(desk.browse("page.html").is_none_or(|seen| seen["second"] == "2 / 30,600"));
}

#[test]
fn ordinary_inputs_are_shown_whole() {
    let desk = Desk::new();
    let browse = |exercise: &str, input: String| {
        desk.write("in", input).run(&format!("explain {exercise} in --html page.html")).exits(0);
        desk.browse("page.html")
    };
    let cards: String = (0..52).map(|at| format!("valete {at} de {}\n", ["copas", "ouros"][at % 2])).collect();
    let Some(seen) = browse("baralho", format!("52\n{cards}")) else { return };
    assert!(seen["marks"][0][0].as_str().unwrap().contains("The pile is ready!") && seen["marks"][0][1] == 52);
    assert_eq!(seen["hidden"], serde_json::json!({"laptop": 0, "phone": 0}));
    let planes: String = (0..24).map(|at| format!("B{}\n", 1_000_000_000 + at)).collect();
    assert_eq!(list(&browse("aeroporto", format!("N\n{planes}0\n")).unwrap()["end"]).len(), 24);
    let class: String = (0..60).map(|at| format!("Daniel Souza Souza {}\nbranco P\n", at * 7 % 60)).collect();
    let seen = browse("camisetas", format!("60\n{class}").repeat(3) + "0\n").unwrap();
    assert!(
        seen["marks"][2][0].as_str().unwrap().contains("Class 3 of 3")
            && seen["marks"][2][2].as_str().unwrap().contains("comparisons\n0")
    );
    assert_eq!(seen["hidden"], serde_json::json!({"laptop": 0, "phone": 0}));
    assert!(!seen["chosen"].as_str().unwrap().starts_with("ciura"));
}
