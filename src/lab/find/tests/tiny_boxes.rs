//! In a tiny box every pattern can be tried. The rules are random and seeded.

use std::collections::BTreeSet;

use super::naive::{Dice, Square};
use super::{ask, found, question};
use crate::lab::find::{BoxSize, Choice, Question, Verdict, Wanted};
use crate::world::{Cell, Pattern, Rect, Symmetry, TwoState};

/// The kinds of verdict that a test has met, so that it cannot pass by meeting only the easy ones.
#[derive(Default)]
struct Verdicts(BTreeSet<&'static str>);

impl Verdicts {
    /// Holds the verdict to the answers that brute force has in the box, and to those that it has in a larger one.
    fn compare(&mut self, question: &Question, is_in_box: bool, is_in_larger_box: impl Fn() -> bool) {
        let (kind, agrees) = match ask(question).verdict {
            Verdict::Found(_) => ("found", is_in_box),
            Verdict::NoneInBox => ("none", !is_in_box),
            Verdict::Impossible => ("impossible", !is_in_box && !is_in_larger_box()),
            _ => ("stopped", false),
        };
        assert!(agrees, "{kind} in {}: {question:?}", question.world.rule);
        self.0.insert(kind);
    }

    fn assert_all_were_met(&self) {
        assert_eq!(Vec::from_iter(self.0.clone()), ["found", "impossible", "none"]);
    }
}

fn in_box(table: TwoState, pattern: Pattern, wanted: Wanted, area: Rect) -> Question {
    Question { size: Some(BoxSize::of(area)), ..question(table.into(), pattern, wanted) }
}

#[test]
fn parents_agree_with_brute_force() {
    let mut verdicts = Verdicts::default();
    for seed in 0..60 {
        let mut dice = Dice::new(seed);
        let table = if seed % 4 == 0 { dice.barren_rule() } else { dice.rule() };
        let generations = 1 + dice.below(2);
        let child = dice.cells_in(Rect::new(0, 0, 3, 3)).after(dice.below(2) * generations, &table);
        let Some(middle) = child.bounds() else { continue };
        let area = BoxSize { width: 4, height: 3 }.around(middle);
        let parents = |area| Square::all_in(area).filter(move |parent| parent.after(generations, &table) == child);
        let question = in_box(table, child.pattern(), Wanted::Parent { generations }, area);
        let fewest = parents(area).map(|parent| parent.cells().count() as u128).min();
        verdicts.compare(&question, fewest.is_some(), || parents(BoxSize::square(4).around(middle)).count() > 0);
        if fewest.is_some() {
            let best = found(&Question { choice: Choice::Fewest, ..question });
            assert_eq!(Some(best.world.pattern.population()), fewest, "seed {seed}");
            assert_eq!(best.fewest_in, Some(BoxSize::of(area)));
        }
    }
    verdicts.assert_all_were_met();
}

#[test]
fn four_cells_that_no_sixteen_can_make_are_a_garden_of_eden() {
    let core = Rect::new(0, 0, 2, 2);
    let mut gardens = 0;
    for seed in 0..12 {
        let table = Dice::new(seed).barren_rule();
        let block = Square::of(core.cells());
        let mut children = Square::all_in(core.grown(1)).map(|parent| parent.next(&table));
        if !children.any(|child| child.cells().filter(|&cell| core.contains(cell)).count() == 4) {
            let answer = ask(&question(table.into(), block.pattern(), Wanted::Parent { generations: 1 }));
            assert_eq!(answer.verdict, Verdict::Impossible, "seed {seed}");
            gardens += 1;
        }
    }
    assert!(gardens > 0);
}

#[test]
fn asking_for_another_parent_gives_each_of_them_once() {
    let life = TwoState::life();
    let area = Rect::new(0, 0, 3, 3);
    let child = Square::of([Cell::new(1, 1)].into_iter());
    let parents =
        Vec::from_iter(Square::all_in(area).filter(|parent| parent.next(&life) == child).map(Square::pattern));
    let mut question = in_box(life, child.pattern(), Wanted::Parent { generations: 1 }, area);
    let mut given = Vec::new();
    while let Verdict::Found(parent) = ask(&question).verdict {
        assert!(parents.contains(&parent.world.pattern) && !given.contains(&parent.world.pattern));
        given.push(parent.world.pattern);
        question.choice = Choice::OtherThan(given.clone());
    }
    assert!(given.len() > 10);
    assert_eq!(given.len(), parents.len());
    assert_eq!(ask(&question).verdict, Verdict::NoneInBox);
}

#[test]
fn still_lifes_around_a_drawing_agree_with_brute_force() {
    let mut verdicts = Verdicts::default();
    for seed in 0..60 {
        let mut dice = Dice::new(seed);
        let table = dice.rule();
        let drawing = dice.cells_in(Rect::new(0, 0, 3, 2)).pattern();
        let middle = drawing.bounds().unwrap();
        let area = BoxSize { width: 4, height: 3 }.around(middle);
        let still_lifes = |area| Square::all_in(area).filter(|square| square.next(&table) == *square);
        let answers =
            |area| still_lifes(area).map(Square::pattern).filter(|still| drawing.difference(still).is_empty());
        let question = in_box(table, drawing.clone(), Wanted::StillLife, area);
        let fewest = answers(area).map(|still| still.population()).min();
        verdicts.compare(&question, fewest.is_some(), || answers(BoxSize::square(4).around(middle)).count() > 0);
        if fewest.is_some() {
            let best = found(&Question { choice: Choice::Fewest, ..question });
            assert_eq!(Some(best.world.pattern.population()), fewest, "seed {seed}");
            assert_eq!(best.added, best.world.pattern.difference(&drawing));
        }
    }
    verdicts.assert_all_were_met();
}

/// The phases and the displacement of a pattern that recurs within four generations.
fn recurrence(first: Square, table: &TwoState) -> Option<(Vec<Square>, Cell)> {
    let mut phases = vec![first];
    while phases.len() <= 4 {
        let next = phases[phases.len() - 1].next(table);
        let displacement = next.cells().next()? - first.cells().next()?;
        if displacement.x.abs().max(displacement.y.abs()) <= 4 && next == first.moved(displacement) {
            return Some((phases, displacement));
        }
        phases.push(next);
    }
    None
}

#[test]
fn oscillators_and_their_symmetries_agree_with_brute_force() {
    let mut verdicts = Verdicts::default();
    for seed in 0..30 {
        let table = Dice::new(seed).rule();
        let area = if seed % 2 == 0 { Rect::new(0, 0, 4, 3) } else { Rect::new(0, 0, 3, 4) };
        let mut cycles = Vec::from_iter(Square::all_in(area).filter_map(|first| recurrence(first, &table)));
        cycles.retain(|(_, displacement)| *displacement == Cell::default());
        let symmetries = [Symmetry::C1, Symmetry::C2, Symmetry::C4, Symmetry::D2, Symmetry::D4, Symmetry::D8];
        for symmetry in symmetries.into_iter().take(if table.is_isotropic() { 6 } else { 1 }) {
            for period in 1..=4 {
                let is_symmetric = |first: Pattern| symmetry.with_images(&first, first.bounds().unwrap()) == first;
                let answers = cycles.iter().map(|(phases, _)| phases);
                let answers = answers.filter(|phases| phases.len() == period && is_symmetric(phases[0].pattern()));
                let fits = |phases: &Vec<Square>| phases.iter().all(|phase| area.encloses(phase.bounds().unwrap()));
                let wanted = if period == 1 { Wanted::StillLife } else { Wanted::Oscillator { period: period as u64 } };
                let question = Question { symmetry, ..in_box(table, Pattern::default(), wanted, area) };
                verdicts.compare(&question, answers.clone().any(fits), || answers.clone().count() > 0);
            }
        }
    }
    verdicts.assert_all_were_met();
}

#[test]
fn spaceships_agree_with_brute_force() {
    let mut verdicts = Verdicts::default();
    for seed in 0..30 {
        let mut dice = Dice::new(seed);
        let table = dice.rule();
        let area = Rect::new(0, 0, 4, 3);
        let cycles = Vec::from_iter(Square::all_in(area).filter_map(|first| recurrence(first, &table)));
        let mut motions =
            BTreeSet::from_iter(cycles.iter().map(|(phases, displacement)| (phases.len(), *displacement)));
        motions.extend([(1, Cell::new(0, 1)), (2, Cell::new(-1, 1)), (2, Cell::new(2, 0)), (3, Cell::new(0, -1))]);
        for (period, displacement) in motions.into_iter().filter(|&(_, step)| step != Cell::default()) {
            let ships = cycles.iter().filter(|(phases, step)| phases.len() == period && *step == displacement);
            let fits = |phase: &Square| BoxSize::of(area).holds(phase.bounds().unwrap());
            let question =
                in_box(table, Pattern::default(), Wanted::Spaceship { period: period as u64, displacement }, area);
            let is_in_box = ships.clone().any(|(phases, _)| phases.iter().all(fits));
            verdicts.compare(&question, is_in_box, || ships.clone().count() > 0);
        }
    }
    verdicts.assert_all_were_met();
}
