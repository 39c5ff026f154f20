//! Parts of the search tree that can be suspended, and resumed by any thread.

/// The unsearched part of a subtree: every sequence of choices, from `path` onwards, that shares its first `floor`
/// choices.
#[derive(Clone, Debug, Default)]
pub(super) struct Subtree {
    pub(super) path: Vec<u8>,
    pub(super) floor: usize,
    /// The circuits made by fewer choices than this are not worth routing again.
    pub(super) fitting: usize,
}

impl Subtree {
    /// Splits this into the branch for the current choice at depth `floor` and the branches after it, so that other
    /// threads can help and no single branch takes all the effort.
    pub(super) fn split(&self) -> Vec<Self> {
        if self.path.len() <= self.floor + 1 {
            return vec![self.clone()];
        }
        let mut later = self.path[..=self.floor].to_vec();
        later[self.floor] += 1;
        let later = Self { path: later, floor: self.floor, fitting: self.fitting.min(self.floor + 1) };
        vec![Self { floor: self.floor + 1, ..self.clone() }, later]
    }
}
