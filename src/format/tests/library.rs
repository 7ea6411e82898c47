use crate::format::library::{entries, find, suggestions};

#[test]
fn every_entry_reads_cleanly_and_is_found_by_its_slug() {
    for entry in entries() {
        let file = entry.file();
        assert_eq!((&*file.info.name, &*file.info.author), (entry.name(), entry.author()));
        assert_eq!(file.info.comments[..2], [entry.claim(), entry.description()]);
        assert_eq!((file.notes.len(), find(entry.slug)), (0, Some(entry)));
    }
}

#[test]
fn the_kinds_come_first_and_other_folders_bear_their_rules_name() {
    let folders: Vec<_> = entries().chunk_by(|a, b| a.folder == b.folder).map(|folder| folder[0].folder).collect();
    assert_eq!(folders[..3], ["Still lifes", "Oscillators", "Spaceships"]);
    assert_eq!(folders[9..12], ["3-4 Life", "HighLife", "Day & Night"]);
    for entry in entries().iter().filter(|entry| folders[9..].contains(&entry.folder)) {
        assert_eq!(entry.file().world.rule.name(), Some(entry.folder));
    }
}

#[test]
fn a_name_is_taken_loosely_and_a_near_miss_gets_suggestions() {
    assert_eq!(find("Gosper Glider Gun").unwrap().slug, "gosper-glider-gun");
    assert_eq!(find("gilder"), None);
    assert_eq!(suggestions("gilder")[0], "glider");
    assert!(suggestions("gosper").contains(&"gosper-glider-gun"));
    assert_eq!(suggestions("qqqq"), [""; 0]);
}
