// Skips the first name with the count.
// verdict: wrong_answer
// smallest: 6 bytes
// cause: missing
use std::collections::VecDeque;
use std::io::{self, Read};

fn main() -> io::Result<()> {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input)?;
    let names: Vec<&str> = input.split_whitespace().skip(2).collect();

    let mut pile = VecDeque::new();
    for name in names.into_iter().rev() {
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
