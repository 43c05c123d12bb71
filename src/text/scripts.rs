//! What a script does, in brief.

use super::effects::Names;
use super::joined;
use crate::codex::notation::{Effect, Test, Written};
use crate::codex::{Branch, Codex, Script, Step, Table};
use crate::rules::scripts::{checks, conditions};
use crate::state::State;

type Words<'w> = &'w dyn Fn(&Written<Effect>) -> String;

/// A script's effects without its prose, and with the conditions that they hang on.
pub fn effects(script: &Script) -> String {
    worded(script, Names(None), &|effect| Names(None).effect(effect))
}

/// The same, with everything by its name in the codex.
pub fn named_effects(codex: &Codex, script: &Script) -> String {
    worded(script, Names(Some(codex)), &|effect| Names(Some(codex)).effect(effect))
}

/// A script's own prose, and then what it does.
pub fn in_full(codex: &Codex, script: &Script) -> String {
    let prose = script.steps().iter().map(|step| match step {
        Step::Say(prose) => &**prose,
        Step::Branch(branch) => &*branch.ask,
        Step::Do(_) => "",
    });
    let does = Some(named_effects(codex, script)).filter(|does| !does.is_empty()).map(|does| format!("[{does}]"));
    joined(prose.chain(does.as_deref()), " ")
}

/// The same as [`effects`], for a foe's card.
pub fn foes_effects(codex: Option<&Codex>, script: &Script) -> String {
    worded(script, Names(codex), &|effect| Names(codex).foes_effect(effect))
}

fn worded(script: &Script, names: Names<'_>, words: Words<'_>) -> String {
    let effects = |script: &Script| worded(script, names, words);
    let step = |step: &Step| match step {
        Step::Say(_) => String::new(),
        Step::Do(effect) => words(effect),
        Step::Branch(branch) => {
            let condition = branch.condition.as_deref().map(|it| names.condition(it));
            let test = branch.test.as_ref().map(|test| match **test {
                Test::Chance(_) => format!("a {} chance comes up", test.words()),
                Test::Check { .. } | Test::Lock(_) => format!("you pass {}", test.words()),
            });
            let gate = joined(condition.into_iter().chain(test), " and ");
            let side = |word: &str, script| {
                Some(effects(script)).filter(|it| !it.is_empty()).map(|it| format!("{word} {gate}: {it}"))
            };
            if branch.roll.is_some() {
                return joined(branch.sides().map(effects), " or ");
            }
            let options = branch.options.iter().map(|option| effects(&option.script)).filter(|it| !it.is_empty());
            let options = match joined(options.map(|it| format!("({it})")), " or ") {
                options if options.is_empty() => options,
                options => format!("you may choose {options}"),
            };
            let sides = [side("if", &branch.then), side("unless", &branch.otherwise), Some(options)];
            joined(sides.into_iter().flatten(), "; ")
        }
    };
    joined(script.steps().iter().map(step), "; ")
}

/// What a script would do if it ran now, with its conditions weighed and its chances given.
pub fn stakes(codex: &Codex, state: &State, script: &Script) -> String {
    let names = Names(Some(codex));
    let words = |effect: &Written<Effect>| match &**effect {
        Effect::Fight { foes, .. }
            if let [foe] = &foes[..]
                && let Some(card) = crate::rules::fight::card_here(codex, state, &foe.noun) =>
        {
            format!("{} ({} HP)", names.effect(effect), crate::rules::fight::hp_here(codex, state, card))
        }
        Effect::Roll { table, .. } if let Some(fortunes) = codex.tables.get(table).and_then(|it| fortunes(it)) => {
            fortunes
        }
        _ => names.effect(effect),
    };
    for_this_level(state, &Stakes { codex, state, foe: None, words: &words }.of(script))
}

/// The kinds of thing that a table's rows do, which say more than its name: `perhaps a fight or a find`.
fn fortunes(table: &Table) -> Option<String> {
    type IsOfKind = fn(&Effect) -> bool;
    let kinds: [(&str, IsOfKind); 6] = [
        ("a fight", |it| matches!(it, Effect::Fight { .. } | Effect::Patrol | Effect::Alarm)),
        ("harm", |it| matches!(it, Effect::LoseHp { .. } | Effect::Suffer { .. } | Effect::Die)),
        ("a loss", |it| matches!(it, Effect::Lose(_) | Effect::LoseAll(_) | Effect::Break(_))),
        ("healing", |it| matches!(it, Effect::Heal(_) | Effect::HealFully | Effect::GainHp(_))),
        ("a find", |it| matches!(it, Effect::Get(_))),
        ("XP", |it| matches!(it, Effect::GainXp(_))),
    ];
    let met = kinds.into_iter().filter(|(_, is)| !table.loot && table.rows.iter().any(|row| row.script.any_effect(is)));
    let met: Vec<_> = met.map(|(kind, _)| kind).collect();
    let (last, others) = met.split_last()?;
    Some(format!("perhaps {}", joined([&*others.join(", "), *last], " or ")))
}

/// The same for a script on a foe's card.
pub fn foes_stakes(codex: &Codex, state: &State, foe: usize, script: &Script) -> String {
    let words = |effect: &Written<Effect>| Names(Some(codex)).foes_effect(effect);
    for_this_level(state, &Stakes { codex, state, foe: Some(foe), words: &words }.of(script))
}

/// `2 HP per level` is `6 HP` to an adventurer of level 3. Dice are left as they are.
pub fn for_this_level(state: &State, words: &str) -> String {
    let worked = |found: &regex_lite::Captures<'_>| {
        let times = if &found[4] == "level" { state.adventurer().level } else { state.depth() };
        format!("{}{} {}", &found[1], found[2].parse::<u64>().unwrap_or(0).saturating_mul(times.into()), &found[3])
    };
    crate::codex::notation::pattern!(r"(^| )(\d+) (HP|XP|[GSC]C) per (level|depth)")
        .replace_all(words, worked)
        .into_owned()
}

struct Stakes<'s> {
    codex: &'s Codex,
    state: &'s State,
    foe: Option<usize>,
    words: Words<'s>,
}

impl Stakes<'_> {
    fn of(&self, script: &Script) -> String {
        let step = |step: &Step| match step {
            Step::Say(_) => String::new(),
            Step::Do(effect) => (self.words)(effect),
            Step::Branch(branch) => self.of_branch(branch),
        };
        let mut parts: Vec<_> = script.steps().iter().map(step).collect();
        parts.dedup();
        joined(parts, ", ")
    }

    fn of_branch(&self, branch: &Branch) -> String {
        if branch.roll.is_some() {
            return joined(branch.sides().map(|side| self.of(side)), " or ");
        }
        if !conditions::allows(self.codex, self.state, branch.condition.as_deref(), self.foe) {
            return self.of(&branch.otherwise);
        }
        let then = joined([&*self.of(&branch.then), if branch.options.is_empty() { "" } else { "a choice" }], ", ");
        let Some(test) = &branch.test else { return then };
        let percent = 100.0 * checks::chance(self.state, **test);
        let chance = match **test {
            Test::Chance(_) => format!("{percent:.0}%"),
            Test::Check { .. } => format!("{}, {percent:.0}%", test.words()),
            Test::Lock(_) => "a lock to pick".into(),
        };
        match (then, self.of(&branch.otherwise)) {
            (then, otherwise) if then.is_empty() && otherwise.is_empty() => then,
            (then, otherwise) if otherwise.is_empty() => format!("{chance}: {then}"),
            (then, otherwise) => format!("{}; else {otherwise}", joined([chance, then], ": ")),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{from_value, json};

    use super::*;
    use crate::rules::tests::bundled;

    #[test]
    fn a_foes_effects_are_told_in_plain_words() {
        for (condition, told) in [
            ("round = 2 or round = 4", "it is round 2 or 4"),
            ("soaked or round = 3", "you are soaked or it is round 3"),
            ("round = 2 or round = 4 and soaked", "it is round 2 or it is round 4 and you are soaked"),
            ("not soaked and round >= 3", "you are not soaked and round 3 has come"),
            ("round <= 4 and foe-hp < 81", "it is not past round 4 and its HP is 80 or less"),
            ("round = 3 and not bell-cut and gate-open", "it is round 3 and the time is right"),
            ("round = 3 and has toll-chit", "it is round 3 and you have toll chit"),
        ] {
            let script = json!({ "if": condition, "then": "drain D6 HP" });
            assert_eq!(foes_effects(None, &from_value(script).unwrap()), format!("if {told}: it drains D6 HP"));
        }
    }

    #[test]
    fn stakes_give_chances_and_names() {
        let mut state = State::default();
        state.campaign.adventurer.precision = 3;
        for (script, told) in [
            (json!({ "test": "PC8", "then": "Safe.", "else": "lose D6 HP" }), "PC8, 72%; else lose D6 HP"),
            (json!(["pay 2 SC", { "test": "3 in 6", "then": "get toll-chit" }]), "pay 2sc, 50%: get Toll Chit"),
            (json!("add 2 to entry-noise; set entry-strike; soaked"), "Noise +2, Soaked"),
            (
                json!({ "if": "has rope", "then": "die", "else": "+1 calls for good" }),
                "1 more call a level on each god for good",
            ),
        ] {
            assert_eq!(stakes(bundled(), &state, &from_value(script).unwrap()), told);
        }
    }
}
