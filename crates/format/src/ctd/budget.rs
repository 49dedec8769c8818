//! The bounds that make every script end.

use super::error::{Outcome, ScriptErrorKind};

/// What is left of a bounded resource: steps or bytes.
pub(super) struct Budget(pub usize);

impl Budget {
    #[inline]
    pub(super) fn spend(&mut self, amount: usize) -> Outcome<()> {
        let Some(left) = self.0.checked_sub(amount) else { return Err(ScriptErrorKind::TooComplex) };
        self.0 = left;
        Ok(())
    }

    pub(super) fn refund(&mut self, amount: usize) {
        self.0 += amount;
    }
}
