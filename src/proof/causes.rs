//! Why a lair cannot be finished. Each fault is at the line that causes it.

use super::attained::Attained;
use crate::codex::lair::{Combination, Lair, LairEnding, Mention, MentionFinder, Part};
use crate::codex::notation::{Condition, Effect, Fact, LairChange, Measure, Whereabouts};
use crate::codex::{Codex, Fault, Id};
use crate::state::Deed;

pub struct Causes<'c> {
    codex: &'c Codex,
    lair: &'c Lair,
    effects: Vec<&'c Effect>,
}

impl<'c> Causes<'c> {
    pub fn of(codex: &'c Codex, lair: &'c Lair) -> Self {
        let done = |(_, mention)| if let Mention::Does(effect) = mention { Some(effect) } else { None };
        Self { codex, lair, effects: lair.survey(codex).into_iter().filter_map(done).collect() }
    }

    fn moves(&self, prop: &Id, is_wanted: impl Fn(&Whereabouts) -> bool) -> bool {
        self.effects
            .iter()
            .any(|it| matches!(it, Effect::Lair(LairChange::Move(moved, to)) if moved == prop && is_wanted(to)))
    }

    fn is_never_placed(&self, prop: &Id) -> bool {
        self.lair.props[prop].home.is_none()
            && !self.moves(prop, |to| *to != Whereabouts::Nowhere)
            && !self.lair.combinations.values().any(|it| it.makes.as_ref() == Some(prop))
    }

    pub fn has_a_way_out(&self) -> bool {
        self.lair.routes().any(|(.., route)| route.leaves())
            || self.lair.props.values().any(|prop| prop.way_out)
            || self.effects.iter().any(|it| matches!(it, Effect::Lair(LairChange::End)))
    }

    /// Those that reading is enough to find.
    pub fn plain(&self) -> Vec<Fault> {
        let (lair, mut faults) = (self.lair, Vec::new());
        if !self.has_a_way_out() {
            let fault =
                lair.fault(&Part::Site(lair.start), "exits", "there is no way out, so no ending can be reached");
            faults.push(fault.fix("add an exit to \"town\", a thing with `way_out`, or the effect `end the lair`"));
        }
        if !lair.endings.values().any(|ending| ending.victory) {
            let part = lair.endings.keys().next().map_or(Part::Whole, |id| Part::Ending(*id));
            faults.push(lair.fault(&part, "", "no ending is a victory").fix("give one `victory = true`"));
        }
        for id in lair.props.keys().filter(|id| self.is_never_placed(id)) {
            let fault = lair.fault(&Part::Prop(*id), "", format!("the thing `{id}` is never placed, made or moved"));
            faults.push(fault.fix("say where it is with `in`"));
        }
        faults
    }

    /// A thing that a condition wants carried, and that cannot be, with the key that holds it down.
    fn held_down(&self, condition: Option<&'c Condition>) -> Option<(&'c Id, &'static str)> {
        condition.into_iter().flat_map(Condition::facts).find_map(|(fact, is_wanted)| {
            let Fact::Has(wanted) = fact else { return None };
            let (id, prop) = self.lair.props.get_key_value(&wanted.noun.id)?;
            let keys =
                [(prop.fixed, "fixed"), (prop.scenery, "scenery"), (prop.person, "person"), (prop.way_out, "way_out")];
            let key = keys.into_iter().find(|it| it.0)?.1;
            (is_wanted && !self.moves(id, |to| *to == Whereabouts::Carried)).then_some((id, key))
        })
    }

    fn cannot_be_carried(&self, condition: Option<&'c Condition>, outcome: &str) -> Option<Fault> {
        let (id, key) = self.held_down(condition)?;
        Some(self.cannot_be_taken(id, key, outcome))
    }

    fn cannot_be_taken(&self, id: &Id, key: &str, outcome: &str) -> Fault {
        let message = format!("`{id}` cannot be taken, as it is `{key}`, so {outcome}");
        self.lair.fault(&Part::Prop(*id), key, message).fix("make it portable, or `move` it to `you`")
    }

    /// The combinations that are never made because their things are in different places, and neither can be carried.
    pub fn kept_apart(&self, attained: &Attained<'_>) -> Vec<Fault> {
        let lair = self.lair;
        let stays = |id: &Id| !lair.props[id].is_portable() && !self.moves(id, |_| true);
        let cause = |(id, it): (&Id, &Combination)| {
            let is_apart = it.of.iter().all(stays) && lair.site_of(&it.of[0]) != lair.site_of(&it.of[1]);
            let fixed = it.of.iter().find(|prop| lair.props[*prop].fixed).filter(|_| is_apart)?;
            Some(self.cannot_be_taken(fixed, "fixed", &format!("`{id}` can never be made")))
        };
        let unmade = lair.combinations.iter().filter(|(id, _)| !attained.deeds.contains(&Deed::Combination(**id)));
        unmade.filter_map(cause).collect()
    }

    /// The cause, where it is a single line's fault.
    pub fn of_ending(&self, id: &Id, ending: &'c LairEnding, attained: &Attained<'_>) -> Option<Fault> {
        let outcome = format!("the ending `{id}` cannot be reached");
        let comes_first = attained.passed_over.get(id).map(|first| {
            let message = format!("`{first}` comes first and holds whenever it does, so {outcome}");
            self.lair.fault(&Part::Ending(*first), "", message).fix(format!("put `{id}` before this one"))
        });
        comes_first.or_else(|| self.cannot_be_carried(ending.condition.as_deref(), &outcome))
    }

    /// What is left to say of an ending that has no such cause.
    pub fn unreached(&self, id: &Id, ending: &LairEnding, attained: &Attained<'_>) -> Fault {
        let is_unmet = |(fact, is_wanted): (&Fact, bool)| is_wanted && attained.unmet.contains(&fact);
        let (key, why) = match &ending.condition {
            _ if !attained.has_left => ("", "no way out can be got to".to_owned()),
            Some(condition) if condition.facts().any(is_unmet) => ("if", format!("`{}` never holds", condition.text())),
            Some(condition) => ("if", format!("`{}` never holds at a way out", condition.text())),
            None => ("", "an earlier one always holds".to_owned()),
        };
        self.lair.fault(&Part::Ending(*id), key, format!("the ending `{id}` cannot be reached: {why}"))
    }

    /// The quests that start here and never finish, but for those that are meant to end in the dungeon.
    pub fn unfinished_quests(&self, attained: &Attained<'_>) -> Vec<Fault> {
        let started =
            self.effects.iter().filter_map(|it| if let Effect::StartQuest(id) = it { Some(id) } else { None });
        let unfinished = |id: &Id| {
            let stage = self.codex.quests.get(id)?.stages.get(*attained.stages.get(id)?)?;
            let outcome = format!("the quest `{id}` can never be finished");
            let never_holds = || {
                let message = format!("{outcome}: `{}` never holds at that stage", stage.until.text());
                self.lair.fault_in_quest(id, stage.until.text(), message)
            };
            let fault = self.cannot_be_carried(Some(&stage.until), &outcome).unwrap_or_else(never_holds);
            (!stage.until.facts().any(|(fact, _)| self.is_of_the_dungeon(fact))).then_some(fault)
        };
        started.collect::<indexmap::IndexSet<_>>().into_iter().filter_map(unfinished).collect()
    }

    fn is_of_the_dungeon(&self, fact: &Fact) -> bool {
        let is_fought = |creature: &Id| {
            let mut dungeon = MentionFinder::new(self.codex);
            let slots = crate::codex::Slot::all(self.codex.rules.depths.len());
            for table in slots.filter_map(|slot| self.codex.table(slot)) {
                dungeon.table(Some(&table.id));
            }
            dungeon.scripts(self.codex.levels.values().flat_map(|level| &level.bosses));
            dungeon.mentions.iter().any(|it| {
                matches!(it, Mention::Does(Effect::Fight { foes, .. }) if foes.iter().any(|foe| foe.noun.means(creature)))
            })
        };
        matches!(fact, Fact::Within(Measure::Depth | Measure::Mapped, _))
            || matches!(fact, Fact::Slain(it) if is_fought(it))
    }
}
