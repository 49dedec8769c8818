//! Sentences that several rules say.

use gabarito_message::{Message, msg};
use gabarito_syntax::in_code;

pub fn stray_semicolon(keyword: &str) -> Message {
    msg!(
        "This `;` ends the `{keyword}`, so what follows is not part of it.",
        "Este `;` encerra o `{keyword}`, então o que vem depois não faz parte dele."
    )
}

pub fn integer_division(division: &str) -> Message {
    msg!(
        "{division} divides integers, which drops the fraction: 7 / 2 is 3.",
        "{division} divide inteiros, o que descarta a fração: 7 / 2 dá 3."
    )
}

pub fn too_deep(function: &str) -> Message {
    msg!(
        "{} calls itself deeper and deeper, without reaching a case that stops it, until the program runs out of room.",
        "{} chama a si mesma cada vez mais fundo, sem chegar a um caso que a pare, até o programa ficar sem espaço.",
        in_code(function)
    )
}

pub fn overflow(operation: &str, type_name: &str) -> Message {
    let (operation, name) = (gabarito_message::clipped(operation, 60), in_code(type_name));
    match type_name {
        "int" => msg!(
            "{operation} does not fit in an `int`, which ends at 2,147,483,647.",
            "{operation} não cabe em um `int`, que vai até 2.147.483.647."
        ),
        _ => msg!("{operation} does not fit in {name}.", "{operation} não cabe em {name}."),
    }
}

pub fn division_by_zero() -> Message {
    msg!("This divides by zero.", "Aqui há uma divisão por zero.")
}

pub fn stopped_here() -> Message {
    msg!("The program stopped in this line.", "O programa parou nesta linha.")
}

pub fn input_has_ended() -> Message {
    msg!(
        "The input has already ended when this read runs. The program asks for more than the input has.",
        "A entrada já acabou quando esta leitura acontece. O programa pede mais do que a entrada tem."
    )
}

pub fn stops_at_space(read: &str) -> Message {
    msg!(
        "{read} stops at the first space, and this line of the input has more words. Read the whole line.",
        "{read} para no primeiro espaço, e esta linha da entrada tem mais palavras. Leia a linha inteira."
    )
}

/// How many places an array has.
pub fn places(length: u64) -> Message {
    match length {
        0 => msg!("there is no place at all", "não há nenhuma posição"),
        1 => msg!("there is only the place 0", "só existe a posição 0"),
        _ => msg!("there are {length} places, counted from 0", "há {length} posições, contadas a partir de 0"),
    }
}
