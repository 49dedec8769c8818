//! A shirt, and the groups that a list has.

use std::fmt;

/// A shirt's colour, in the order of the lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Colour {
    /// White.
    Branco,
    /// Red.
    Vermelho,
}

/// A shirt's size, in the order of the lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Size {
    /// Small.
    P,
    /// Medium.
    M,
    /// Large.
    G,
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["branco", "vermelho"][*self as usize])
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["P", "M", "G"][*self as usize])
    }
}

/// One student's shirt. It displays as its line of the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shirt<'a> {
    /// The first key of the order.
    pub colour: Colour,
    /// The second key.
    pub size: Size,
    /// The student's name: the last key.
    pub name: &'a str,
}

impl fmt::Display for Shirt<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.colour, self.size, self.name)
    }
}

/// The six pairs of colour and size, in the order of the lists, and their text.
pub(super) const GROUPS: [(Colour, Size, &str); 6] = [
    (Colour::Branco, Size::P, "branco P "),
    (Colour::Branco, Size::M, "branco M "),
    (Colour::Branco, Size::G, "branco G "),
    (Colour::Vermelho, Size::P, "vermelho P "),
    (Colour::Vermelho, Size::M, "vermelho M "),
    (Colour::Vermelho, Size::G, "vermelho G "),
];
