/// Why an attempt ended unfinished. Every result that the attempt has cached is right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stop {
    /// A cancel came, or the budget ran out.
    Interrupted,
    /// A table has no room; with more, the attempt can be repeated.
    Full,
    OutOfMemory,
}
