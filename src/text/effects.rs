//! One effect or condition in plain words. No id or flag reaches the player from here.

use super::{capitalised, joined, things};
use crate::codex::notation::{Condition, Effect, Fact, Goods, Measure, Several, Side, Times, WhichGod, Written};
use crate::codex::{Codex, Id, Noun};
use crate::dice::Dice;

const IN_ROUND: &str = "it is round ";

/// With a codex things go by their names, and without one by their ids spelt out.
#[derive(Clone, Copy, Default)]
pub struct Names<'c>(pub Option<&'c Codex>);

fn spelt(id: &str) -> String {
    if Id::of(id).eq_ignore_ascii_case(id) { id.replace('-', " ") } else { id.to_owned() }
}

impl Names<'_> {
    pub fn of(self, noun: &Noun) -> String {
        let item = |codex: &Codex| codex.item(noun).map(|item| item.name);
        let name = self.0.and_then(|codex| item(codex).or_else(|| codex.creature(noun).map(|card| card.name)));
        name.map_or_else(|| spelt(&noun.text), |name| name.to_string())
    }

    pub fn several(self, it: &Several) -> String {
        let different = if it.different { "different " } else { "" };
        match it.amount {
            amount if amount == Dice::fixed(1) => self.of(&it.noun),
            amount => format!("{amount} × {different}{}", self.of(&it.noun)),
        }
    }

    pub fn goods(self, list: &[Goods]) -> String {
        let goods = |it: &Goods| match it {
            Goods::Coins(amount, coin, Times::ONCE) if amount.count == 0 => format!("{amount}{coin}"),
            Goods::Coins(amount, coin, times) => times.written(*amount, &coin.to_string().to_uppercase()),
            Goods::Things(things, Times::ONCE) => self.several(things),
            Goods::Things(things, times) => times.written(things.amount, &self.of(&things.noun)),
        };
        joined(list.iter().map(goods), ", ")
    }

    fn god(self, god: &WhichGod) -> String {
        match god {
            WhichGod::Named(name) => {
                let known = self.0.and_then(|codex| codex.gods.get(&Id::of(name))).map(|god| god.name.to_string());
                known.unwrap_or_else(|| joined(spelt(name).split(' ').map(capitalised), " "))
            }
            WhichGod::Any => "any god".into(),
            WhichGod::Random => "a random god".into(),
            WhichGod::That => "that god".into(),
        }
    }

    fn gauge(self, flag: &Id) -> Option<String> {
        let lairs = self.0?.rolled_lairs.values().map(|lair| &lair.plan);
        let mut levels = self.0?.levels.values().map(AsRef::as_ref).chain(lairs);
        levels.find_map(|level| level.gauges.get(flag)).map(ToString::to_string)
    }

    /// Empty if it only keeps a flag that the sheet does not show.
    pub fn effect(self, effect: &Written<Effect>) -> String {
        let sign = |is_down: bool| if is_down { '-' } else { '+' };
        match &**effect {
            Effect::Get(list) => format!("get {}", self.goods(list)),
            Effect::Lose(list) if matches!(list[..], [Goods::Coins(..)]) => format!("pay {}", self.goods(list)),
            Effect::Lose(_) if effect.words().starts_with("lose all") => effect.words().to_owned(),
            Effect::Lose(list) => format!("lose {}", self.goods(list)),
            Effect::FoeSteals(list) => format!("foe steals {}", self.goods(list)),
            Effect::Break(noun) => format!("break {}", self.of(noun)),
            Effect::Stock(noun) => format!("{} on sale", self.of(noun)),
            Effect::Fight { foes, ambush } => {
                let foes = joined(foes.iter().map(|it| self.several(it)), " and ");
                if *ambush { format!("an ambush by {foes}") } else { format!("fight {foes}") }
            }
            Effect::Roll { table, .. } => match self.0.and_then(|codex| codex.tables.get(table)) {
                Some(table) if table.loot => "loot".into(),
                Some(table) => format!("a roll on “{}”", table.name),
                None if self.0.is_some() => effect.words().to_owned(),
                None => "a roll of the dice".into(),
            },
            Effect::Patrol => "fight a patrol".into(),
            Effect::Alarm => "a patrol may hear".into(),
            Effect::Suffer { affliction, .. } => things::affliction(*affliction).into(),
            Effect::Clear(affliction) => format!("no longer {}", things::affliction(*affliction)),
            Effect::Modify { side, bonus, duration } => {
                let foe = if *side == Side::Foe && !bonus.stat.is_state() { "foe has " } else { "" };
                format!("{foe}{} for {}", things::bonus(bonus), things::duration(*duration))
            }
            Effect::Favour { points, god } => format!("{points:+} favour with {}", self.god(god)),
            Effect::Shrine(god) => format!("a shrine to {}", self.god(god)),
            Effect::AddFeature(feature) => format!("the room gains: {}", spelt(feature)),
            Effect::RemoveFeature(_) | Effect::Lair(_) => String::new(),
            Effect::Set { flag, to } => self.gauge(flag).map(|it| format!("{it} to {to}")).unwrap_or_default(),
            Effect::Count { flag, amount, down } => {
                self.gauge(flag).map(|it| format!("{it} {}{amount}", sign(*down))).unwrap_or_default()
            }
            Effect::StartQuest(_) => "a quest".into(),
            Effect::Stagger => "stops a wind-up or guard".into(),
            Effect::OnceAFight(effect) => format!("once a fight, {}", self.effect(effect)),
            Effect::Allies(effect) => format!("each other {}", self.effect(effect)),
            _ => effect.words().to_owned(),
        }
    }

    /// The same on a foe's card, where `lose 4 HP` would read as the foe's loss.
    pub fn foes_effect(self, effect: &Written<Effect>) -> String {
        let words = self.effect(effect);
        let subject = match **effect {
            _ if words.is_empty() || words.to_lowercase().starts_with("you") => "",
            Effect::LoseHp { .. } | Effect::Lose(_) | Effect::LoseAll(_) | Effect::Die | Effect::Get(_) => "you ",
            Effect::Attacks { side: Side::Adventurer, .. } | Effect::EachRound { side: Side::Adventurer, .. } => "you ",
            Effect::Modify { side: Side::Adventurer, .. } => "you have ",
            Effect::Suffer { .. } => "you are ",
            Effect::Drain(_) => return words.replacen("drain", "it drains", 1),
            Effect::Fight { .. } => return words.replacen("fight", "it calls up", 1),
            _ if let Some(rest) = words.strip_prefix("foe ") => return format!("it {rest}"),
            _ => "",
        };
        format!("{subject}{words}")
    }

    pub fn condition(self, condition: &Condition) -> String {
        let clauses = |clauses: &mut dyn Iterator<Item = (&Fact, bool)>| {
            let mut clauses: Vec<_> = clauses.map(|(fact, wanted)| self.clause(fact, wanted)).collect();
            clauses.dedup();
            clauses
        };
        let alternatives: Vec<_> = condition.alternatives().map(|mut it| clauses(&mut it)).collect();
        // What every alternative needs is said once.
        let is_shared = |clause: &&String| alternatives.iter().all(|other| other.contains(clause));
        let own = |clauses: &Vec<String>| joined(clauses.iter().filter(|clause| !is_shared(clause)), " and ");
        let mut either: Vec<_> = alternatives.iter().map(own).collect();
        either.dedup();
        let lone_round =
            |it: &String| it.strip_prefix(IN_ROUND).filter(|round| !round.contains(' ')).map(str::to_owned);
        let either = match either.iter().map(lone_round).collect::<Option<Vec<_>>>() {
            _ if either.iter().any(String::is_empty) => String::new(),
            Some(rounds) => format!("{IN_ROUND}{}", joined(rounds, " or ")),
            None => joined(either, " or "),
        };
        let shared = alternatives.iter().take(1).flatten().filter(is_shared);
        joined([either, joined(shared, " and ")], ", and ")
    }

    fn clause(self, fact: &Fact, wanted: bool) -> String {
        let (not, no) = if wanted { ("", "") } else { ("not ", "no ") };
        let you_are = |what: &str| format!("you are {not}{what}");
        match fact {
            Fact::Has(things) => format!("you have {no}{}", self.several(things)),
            Fact::CanPay(sum) => format!("you have {}{sum}", if wanted { "" } else { "under " }),
            Fact::Wields(weapon) => format!("you wield {no}{}", spelt(weapon)),
            Fact::Here(feature) => format!("there is {no}{} here", spelt(feature)),
            Fact::Suffers(affliction) => you_are(&things::affliction(*affliction).to_lowercase()),
            Fact::Hurt => you_are("hurt"),
            Fact::Burnt => you_are("burnt"),
            Fact::Fighting => you_are("in a fight"),
            Fact::Lit => format!("you have {no}light"),
            Fact::FoeIs(kind) => format!("the foe is {not}{}", kind.word()),
            Fact::Within(measure, range) if let Some(what) = self.measure(measure) => {
                let is_a_round = *measure == Measure::Round;
                match (*range.start(), *range.end(), wanted) {
                    (1, i32::MAX, true) if *measure == Measure::FoesStanding => "a foe is left".into(),
                    (1, i32::MAX, true) if *measure == Measure::FoeHp => "it is standing".into(),
                    (2, i32::MAX, true) if *measure == Measure::FoesStanding => "it is not alone".into(),
                    (least, i32::MAX, true) if *measure == Measure::FoesStanding => {
                        format!("{least} or more foes stand")
                    }
                    (_, 1, true) if *measure == Measure::FoesStanding => "it is alone".into(),
                    (least, most, true) if *measure == Measure::FoesStanding && least == most => {
                        format!("{least} foes stand")
                    }
                    (i32::MIN, last, true) if is_a_round => format!("it is not past round {last}"),
                    (first, i32::MAX, true) if is_a_round => format!("round {first} has come"),
                    (round, _, true) if is_a_round => format!("{IN_ROUND}{round}"),
                    (i32::MIN, most, _) => format!("{what} is {not}{most} or less"),
                    (least, i32::MAX, _) => format!("{what} is {not}{least} or more"),
                    (exactly, ..) => format!("{what} is {not}{exactly}"),
                }
            }
            // A flag's name would mean nothing, or give a secret away.
            _ => "the time is right".into(),
        }
    }

    fn measure(self, measure: &Measure) -> Option<String> {
        let name = match measure {
            Measure::Level => "your level",
            Measure::Depth => "the dungeon level",
            Measure::Hp => "your HP",
            Measure::Round => "the round",
            Measure::Mapped => "the share mapped",
            Measure::FoeHp => "its HP",
            Measure::FoesStanding => "the number of foes",
            Measure::Reputation => "your reputation",
            Measure::LargeItems => "your count of large things",
            Measure::ArmourWorn => "your count of armour",
            Measure::Favour(_) => "your favour",
            Measure::Flag(flag) => return self.gauge(flag),
        };
        Some(name.into())
    }
}
