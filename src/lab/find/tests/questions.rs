//! Questions as people ask them. Every answer is run again by the oracle.

use super::{ask, found, question};
use crate::lab::find::{BoxSize, Choice, Question, Verdict, Wanted, find};
use crate::lab::{Kind, identify};
use crate::paint::text_pixels;
use crate::progress::Progress;
use crate::world::oracle::{self, picture, rule};
use crate::world::{Cell, Orientation, Pattern, Rect, Rule, Symmetry};

fn lettering(text: &str) -> Pattern {
    Pattern::from_cells(text_pixels(text).map(|pixel| Cell::new(pixel.x.into(), pixel.y.into()))).unwrap()
}

fn parent_of(pattern: &Pattern, generations: u64) -> Question {
    question(Rule::life(), pattern.clone(), Wanted::Parent { generations })
}

fn free(rule_text: &str, wanted: Wanted) -> Question {
    question(rule(rule_text), Pattern::default(), wanted)
}

fn ship(period: u64, x: i64, y: i64) -> Wanted {
    Wanted::Spaceship { period, displacement: Cell::new(x, y) }
}

#[test]
fn a_secret_message_appears_in_its_place() {
    let far = Cell::new(-1_000_000_007, 12_345);
    let two_lines = lettering("Happy").union(&lettering("birthday").moved(Cell::new(0, 14)).unwrap());
    let upright = lettering("Ada").oriented(Orientation::CLOCKWISE);
    for (message, generations) in [(two_lines, 1), (upright, 2), (lettering("Hi").moved(far).unwrap(), 3)] {
        let parent = found(&parent_of(&message, generations));
        assert_eq!(oracle::advance(&parent.world, generations).pattern, message);
    }
}

#[test]
fn one_thread_gives_the_same_answer_and_all_cores_give_a_right_one() {
    let message = lettering("Bob");
    for question in [parent_of(&message, 2), free("Life", Wanted::Oscillator { period: 3 })] {
        assert_eq!(ask(&question), ask(&question));
    }
    let parent = found(&Question { threads: None, ..parent_of(&message, 2) });
    assert_eq!(oracle::advance(&parent.world, 2).pattern, message);
}

#[test]
fn fewer_cells_and_another_go_on_from_an_answer() {
    let message = lettering("Al");
    let first = found(&parent_of(&message, 2)).world.pattern;
    let fewer = found(&Question { choice: Choice::FewerThan(first.clone()), ..parent_of(&message, 2) });
    assert!(fewer.world.pattern.population() < first.population());
    let other = found(&Question { choice: Choice::OtherThan(vec![first.clone()]), ..parent_of(&message, 2) });
    assert_ne!(other.world.pattern, first);
    for parent in [fewer, other] {
        assert_eq!(oracle::advance(&parent.world, 2).pattern, message);
    }
    let least = Question { choice: Choice::FewerThan(picture("OO O.")), ..parent_of(&picture("OO OO"), 1) };
    assert_eq!(ask(&least).verdict, Verdict::NoneInBox);
}

#[test]
fn a_cancel_leaves_the_fewest_so_far_unproven() {
    let message = lettering("Hello");
    let question = Question { choice: Choice::Fewest, ..parent_of(&message, 1) };
    let answer = find(&question, &Progress::cancelled_after(200_000)).unwrap();
    let Verdict::Found(best) = &answer.verdict else { panic!("{answer}") };
    assert_eq!(best.fewest_in, None);
    assert!(answer.to_string().contains("may be one with fewer"));
    assert!(best.world.pattern.population() < found(&parent_of(&message, 1)).world.pattern.population());
    assert_eq!(oracle::advance(&best.world, 1).pattern, message);
}

#[test]
fn a_long_outline_is_held_still_and_a_solid_patch_cannot_be() {
    let frame = Rect::new(0, 0, 40, 30);
    let outline = Pattern::filled(Rect { height: 1, ..frame }).union(&Pattern::filled(Rect::new(0, 8, 1, 22)));
    let still = found(&question(Rule::life(), outline.clone(), Wanted::StillLife));
    assert_eq!(oracle::advance(&still.world, 1).pattern, still.world.pattern);
    assert_eq!(outline.union(&still.added), still.world.pattern);
    assert_eq!(ask(&question(Rule::life(), picture("OOO OOO"), Wanted::StillLife)).verdict, Verdict::Impossible);
}

#[test]
fn an_oscillator_holds_the_drawing_in_its_first_phase() {
    let drawing = picture("OOO").moved(Cell::new(70, -9)).unwrap();
    let oscillator = found(&question(Rule::life(), drawing.clone(), Wanted::Oscillator { period: 2 })).world;
    assert!(drawing.difference(&oscillator.pattern).is_empty());
    assert_ne!(oracle::advance(&oscillator, 1).pattern, oscillator.pattern);
    assert_eq!(oracle::advance(&oscillator, 2).pattern, oscillator.pattern);
}

#[test]
fn ships_fly_the_way_that_was_asked() {
    for (period, x, y) in [(4, 1, 1), (4, -1, 1), (4, 1, -1), (4, -2, 0), (4, 0, 2), (3, 1, 0), (3, 0, -1), (2, 0, 1)] {
        let found = found(&free("Life", ship(period, x, y)));
        let displacement = Cell::new(x, y);
        assert_eq!(found.kind, Some(Kind::Spaceship { period, displacement }));
        assert_eq!(Ok(oracle::advance(&found.world, period).pattern), found.world.pattern.moved(displacement));
    }
}

#[test]
fn a_ship_s_mirror_lies_along_its_flight() {
    let cells = found(&Question { symmetry: Symmetry::D2, ..free("Life", ship(3, 1, 0)) }).world.pattern;
    assert_eq!(cells.oriented(Orientation::FLIP_VERTICAL).at_origin(), cells.at_origin());
}

#[test]
fn the_glider_fits_three_by_three_one_phase_at_a_time_and_is_alone_there() {
    let mut question = Question { size: Some(BoxSize::square(3)), ..free("Life", ship(4, 1, 1)) };
    let glider = found(&question).world;
    assert_eq!(identify(&glider, 100).unwrap().apgcode(), Some("xq4_153"));
    question.choice = Choice::OtherThan(vec![glider.pattern]);
    assert_eq!(ask(&question).verdict, Verdict::NoneInBox);
}

#[test]
fn a_rule_s_gliders_are_found_without_a_speed() {
    for rule_text in ["Life", "B2/S", "B3/S2-i34q", "B36/S125", "B2/S34H"] {
        let ship = found(&free(rule_text, Wanted::AnySpaceship));
        let Some(Kind::Spaceship { period, displacement }) = ship.kind else { panic!("{rule_text}") };
        assert_eq!(Ok(oracle::advance(&ship.world, period).pattern), ship.world.pattern.moved(displacement));
    }
}

#[test]
fn a_long_period_is_found_where_random_cells_make_it() {
    let oscillator = found(&free("Life", Wanted::Oscillator { period: 15 })).world;
    assert_eq!(identify(&oscillator, 100).unwrap().period(), Some(15));
}

#[test]
fn what_a_rule_forbids_is_impossible() {
    let cases = [
        ("Life", ship(3, 2, 0), "that fast"),
        ("Life", ship(3, -1, 1), "that fast"),
        ("B45/S2345", Wanted::AnySpaceship, "leave its place"),
        ("B1357/S1357", Wanted::AnySpaceship, "runs away"),
        ("B1/S012345678", Wanted::Oscillator { period: 2 }, "runs away"),
        ("B2/S", Wanted::StillLife, "nothing stands still"),
    ];
    for (rule_text, wanted, words) in cases {
        let answer = ask(&free(rule_text, wanted));
        assert!(answer.verdict == Verdict::Impossible && answer.to_string().contains(words), "{rule_text}: {answer}");
    }
}

#[test]
fn a_hopeless_search_says_what_it_tries_and_stops_when_told() {
    for question in [free("Life", ship(19, 2, 1)), parent_of(&lettering("Deep"), 12)] {
        let progress = Progress::cancelled_after(3000);
        assert_eq!(find(&question, &progress).unwrap().verdict, Verdict::Stopped);
        assert_ne!(progress.activity(), "");
    }
}

#[test]
fn marks_and_colours_are_searched_as_the_rule_beneath() {
    for rule_text in ["LifeHistory", "QuadLife"] {
        let parent = found(&question(rule(rule_text), picture("OOO"), Wanted::Parent { generations: 1 }));
        assert_eq!(parent.world.rule, Rule::life());
    }
}

#[test]
fn what_cannot_be_searched_is_refused_with_the_reason() {
    let block = picture("OO OO");
    let far_apart = Pattern::from_cells([Cell::new(0, 0), Cell::new(1 << 40, 0)]).unwrap();
    let sized = |width, height, question| Question { size: Some(BoxSize { width, height }), ..question };
    let cases = [
        (free("B2/S/C3", Wanted::StillLife), "only dead or alive"),
        (free("B03/S23", Wanted::StillLife), "B0"),
        (free("Life", ship(2, 3, 0)), "faster than light"),
        (free("Life", ship(2, i64::MIN, 0)), "faster than light"),
        (free("Life", ship(2, 0, 0)), "must move"),
        (free("Life", ship(u64::MAX, 1, 0)), "from 1 to 64"),
        (free("Life", Wanted::Oscillator { period: 1 }), "from 2 to 64"),
        (parent_of(&Pattern::default(), 1), "no live cells"),
        (parent_of(&block, 0), "from 1 to 16"),
        (parent_of(&far_apart, 1), "from 1 to 1000"),
        (parent_of(&block.moved(Rect::UNIVERSE.corner()).unwrap(), 1), "edge of the universe"),
        (sized(0, i64::MAX, parent_of(&block, 1)), "from 1 to 1000"),
        (sized(300, 300, parent_of(&block, 2)), "50,000 cells at most"),
        (sized(1, 9, question(Rule::life(), block.clone(), Wanted::StillLife)), "larger than the box"),
        (Question { symmetry: Symmetry::C2, ..free("Life", ship(4, 2, 0)) }, "one mirror"),
        (Question { symmetry: Symmetry::C2, ..free("B2/S34H", Wanted::StillLife) }, "same in every direction"),
        (Question { choice: Choice::Fewest, ..free("Life", Wanted::AnySpaceship) }, "fewer cells"),
        (Question { choice: Choice::FewerThan(picture("O")), ..parent_of(&block, 1) }, "does not answer"),
        (Question { memory: 10_000, ..parent_of(&block, 1) }, "more memory"),
    ];
    for (question, reason) in cases {
        let refusal = find(&question, &Progress::cancelled_after(100_000)).unwrap_err().to_string();
        assert!(refusal.contains(reason), "{refusal}");
    }
}
