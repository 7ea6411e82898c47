//! Finding the first generation of a run from which something is true.

/// The first number of generations after `failing` at which a property holds, given that it does not hold of `failing`
/// and holds from `holds_after` on.
///
/// `probe` advances a state by some generations. It gives the later state if the property still fails there, and
/// `None` if it holds. Each probe starts from the latest failing state, so all of them together run the distance once.
pub(super) fn first_holding<T, E>(
    mut failing: T,
    mut holds_after: u64,
    mut probe: impl FnMut(&T, u64) -> Result<Option<T>, E>,
) -> Result<u64, E> {
    let mut fails_after = 0;
    while holds_after - fails_after > 1 {
        let step = (holds_after - fails_after) / 2;
        match probe(&failing, step)? {
            Some(later) => {
                failing = later;
                fails_after += step;
            }
            None => holds_after = fails_after + step,
        }
    }
    Ok(holds_after)
}
