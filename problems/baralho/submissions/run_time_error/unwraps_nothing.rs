// Looks at the top card before there is one.
// verdict: runtime_error
// smallest: 6 bytes
// cause: unwraps_nothing.rs:15: The program stopped
use std::collections::VecDeque;
use std::io::{self, Read};

fn main() -> io::Result<()> {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input)?;
    let names: Vec<&str> = input.split_whitespace().skip(1).collect();

    let mut pile = VecDeque::new();
    for name in names.into_iter().rev() {
        let _: &&str = pile.front().unwrap();
        pile.push_front(name);
        for _ in 1..name.chars().count() {
            if let Some(bottom) = pile.pop_back() {
                pile.push_front(bottom);
            }
        }
    }
    println!("{}", Vec::from(pile).join("\n"));
    Ok(())
}
