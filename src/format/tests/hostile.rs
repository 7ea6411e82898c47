//! Small files that ask for much. A preview's budget stands in for the real one, which is 64 times as large.

use std::fmt::Write as _;

use super::*;

fn previewed(text: &str) -> Result<PatternFile, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    preview(file.path()).map_err(|error| error.to_string())
}

#[test]
fn long_runs_cost_little() {
    let square = previewed(&format!("x = 0, y = 0\n{}!", "999999999999o$".repeat(20_000))).unwrap();
    assert_eq!(square.world.pattern, Pattern::filled(Rect::new(0, 0, 999_999_999_999, 20_000)));
    let steps: String = (0..300).map(|row| format!("{}o$", 5000 + row * 1_000_003)).collect();
    let population = (0..300).map(|row| 5000 + row * 1_000_003).sum();
    assert_eq!(previewed(&steps).unwrap().world.pattern.population(), population);
}

#[test]
fn cells_that_would_fill_the_memory_are_refused() {
    let texts = [
        "4000o32$".repeat(1000),
        "o999999999999b".repeat(5000) + "!",
        "99999o2$".repeat(5000),
        format!("!dblife\n{}", "4000O".repeat(1000)),
        (0..5000).map(|n| format!("{n}000000000000 7\n")).collect(),
        format!("[M2]\n{}", "$\n".repeat(500_000)),
    ];
    for text in texts {
        assert!(previewed(&text).unwrap_err().contains("16 MB of memory"), "{}", &text[..20]);
    }
}

/// Columns and rows of different nodes meet in every way, and each meeting is a new node once the tree is moved.
#[test]
fn a_tree_that_explodes_when_it_is_moved_is_refused() {
    const WIDE: u64 = 300;
    let mut text = String::from("[M2]\n");
    for _ in 0..WIDE {
        text.push_str("*$$$$$$$*$\n");
    }
    let mut random = 1u64;
    for level in 4..40 {
        for _ in 0..WIDE {
            write!(text, "{level}").unwrap();
            for _ in 0..4 {
                random = random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
                write!(text, " {}", (level - 4) * WIDE + 1 + (random >> 33) % WIDE).unwrap();
            }
            text.push('\n');
        }
    }
    assert!(previewed(&text).unwrap_err().contains("16 MB of memory"));
}

#[test]
fn endless_comments_are_cut_off() {
    let file = previewed(&format!("{}{GLIDER_RLE}", "#C\n".repeat(150_000))).unwrap();
    assert_eq!((file.world.pattern, file.info.comments.len(), file.notes.len()), (glider(), 100_000, 1));
}
