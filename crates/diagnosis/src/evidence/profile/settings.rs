//! What a recording copy is told.

/// What unset memory holds, in C and C++.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Fill {
    #[default]
    Zero = 0,
    One = 1,
    /// A letter, and as a number a large one.
    Positive = 0x57,
    Negative = 0xC7,
}

#[derive(Clone, Copy)]
pub(crate) struct Settings {
    /// The run is stopped after this many steps. A step is a statement of C.
    pub steps: u64,
    /// The byte of the output that counts lead up to.
    pub watched_byte: usize,
    pub fill: Fill,
    /// The one variable to fill; the others get zeros.
    pub fill_site: Option<usize>,
    /// Whether an index outside an array is replaced by 0.
    pub stays_inside: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            steps: 3_000_000,
            watched_byte: i32::MAX as usize,
            fill: Fill::Zero,
            fill_site: None,
            stays_inside: false,
        }
    }
}

impl Settings {
    pub fn environment(self) -> Vec<(&'static str, String)> {
        vec![
            ("GABARITO_STEPS", self.steps.to_string()),
            ("GABARITO_BYTE", self.watched_byte.to_string()),
            ("GABARITO_FILL", (self.fill as u8).to_string()),
            ("GABARITO_FILL_SITE", self.fill_site.map_or("-1".into(), |site| site.to_string())),
            ("GABARITO_STAY_INSIDE", u8::from(self.stays_inside).to_string()),
        ]
    }
}
