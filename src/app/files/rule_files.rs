//! Taking up a rule file that was opened, or that differs from a pattern's own copy.

use crate::app::action::Action;
use crate::app::dialogs::{QuestionDialog, choose_rule};
use crate::app::effects::Effect;
use crate::app::jobs::{Job, JobKind};
use crate::app::messages::sentence;
use crate::app::tabs::Tabs;
use crate::format::{Existing, KeptRule, PatternFile};
use crate::world::Rule;

/// Makes it the present rule, and keeps it among the user's rules. A lesson keeps its own rule.
pub(super) fn adopt_rule(rule: Rule) -> Action {
    let leave_exercise = |tabs: &mut Tabs| {
        if tabs.shown().exercise.is_some() {
            tabs.add(tabs.blank_document());
        }
    };
    Action::tabs(leave_exercise).then(choose_rule(rule, None)).then(keep(rule, Existing::Keep))
}

fn keep(rule: Rule, existing: Existing) -> Action {
    let tell = move |outcome| match outcome {
        KeptRule::Kept => Action::say(format!("The rule is {rule}, and is kept in your rules")),
        KeptRule::NameIsTaken => {
            let words =
                format!("You have a different rule called {rule}. Patterns that name it would get the new one.");
            let question = QuestionDialog::new("Rule File", words)
                .answer("&Keep Mine", Action::say(format!("The new {rule} is only on this board")))
                .answer("&Replace It", keep(rule, Existing::Replace));
            Action::dialog(question.without_cancel())
        }
    };
    Action::ask(move |context| {
        let task = context.effects.ask(|reply| Effect::KeepRule(rule, existing, reply));
        Job::new(JobKind::SavesWork, "Keeping the rule", task, tell).into()
    })
}

/// The question for a pattern whose own copy of a rule differs from the rule's file. It takes the notes.
pub(super) fn offer_rule_on_disk(file: &mut PatternFile) -> Option<Action> {
    let other = file.rule_on_disk.take()?;
    let lines: Vec<String> = file.notes.drain(..).map(|note| sentence(&note)).collect();
    let question = QuestionDialog::new("Two Rules", lines.join("\n"))
        .answer("&Keep Its Copy", Action::Nothing)
        .answer("Use the &File", choose_rule(other.rule, None));
    Some(Action::dialog(question.without_cancel()))
}
