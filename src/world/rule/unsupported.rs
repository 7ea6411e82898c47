//! The notations of other programs that egalife knows but does not run, so that a refusal can name them.

/// Rules that are program code in Golly, with no published table.
const JVN_FAMILY: [&str; 6] = ["jvn29", "nobili32", "hutton32", "jvn-29", "jvn-32", "modjvn-32"];

/// What LifeViewer writes after a rule on triangles: for all neighbours, or for a part of them.
const TRIANGULAR_SUFFIXES: [&str; 7] = ["l", "le", "lv", "li", "lo", "lb", "lr"];

/// The family of rules that the text belongs to, as words that complete "egalife does not run ...".
pub(super) fn family_of(text: &str) -> Option<&'static str> {
    let text = String::from_iter(text.split_whitespace()).to_ascii_lowercase();
    let is_number_after = |prefix: &str| {
        text.strip_prefix(prefix).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit() || c == '/'))
    };
    let is_counts_before = |suffix: &str| text.strip_suffix(suffix).is_some_and(is_counts);
    let families = [
        (text.contains('|'), "alternating rules, which change from one generation to the next"),
        (text.ends_with("investigator"), "Investigator rules"),
        (JVN_FAMILY.contains(&&*text), "von Neumann's rules JvN29, Nobili32 and Hutton32"),
        (is_number_after("3d") || text.starts_with("busyboxes"), "3-D rules"),
        (
            is_number_after("m") && text.contains(',') || is_number_after("ms,d"),
            "Margolus rules, which turn blocks of cells",
        ),
        (text.starts_with("2pca4,"), "partitioned rules (PCA)"),
        (TRIANGULAR_SUFFIXES.into_iter().any(is_counts_before), "triangular rules in this notation"),
        (is_counts_before("ht"), "tripod rules in this notation"),
    ];
    families.into_iter().find(|&(is_member, _)| is_member).map(|(_, family)| family)
}

/// Whether the text lists births and survivals, with X, Y and Z for 10, 11 and 12.
fn is_counts(text: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_digit() || "bscg/_xyz".contains(c);
    text.contains(|c: char| c.is_ascii_digit()) && text.contains(['/', 's']) && text.chars().all(is_allowed)
}
