//! Reads every script that could run in a fight, to see whether it can be solved and what must be kept track of.
//!
//! A step is probed once for all HP totals, so nothing in it may depend on them, and the fight must be decided
//! by whichever side reaches 0 first.

use super::{CardKey, Obstacle};
use crate::codex::notation::{Condition, Duration, Effect, Fact, Goods, Measure, Side};
use crate::codex::{Codex, Hooks, ItemKind, Moment, Script, Special, Step};
use crate::rules::scripts::{conditions, script};
use crate::state::{OptionalRule, State, Thing};

#[derive(Clone, Debug, PartialEq)]
pub struct Survey {
    /// The one foe that is standing.
    pub foe: usize,
    /// From this round on, the rounds repeat with a period.
    settled: u32,
    period: u32,
    /// What conditions read, apart from the round.
    facts: Vec<Fact>,
}

impl Survey {
    pub fn of(codex: &Codex, state: &State) -> Result<Self, Obstacle> {
        let mut standing = state.run.fight.iter().flat_map(|fight| fight.standing());
        let (Some((foe, _)), None) = (standing.next(), standing.next()) else { return Err(Obstacle::SeveralFoes) };
        let card = &state.foes()[foe].card;
        if super::missing(card).iter().any(|&key| key != CardKey::Shift) {
            return Err(Obstacle::LeftToPlayer);
        }
        let scripts = Scripts::of(codex, state, foe);
        let facts = scripts.facts();
        let reads_pack = facts.iter().any(|fact| matches!(fact, Fact::Has(_) | Fact::CanPay(_)));
        let is_tame = |script: &Script| !script.any_effect(|effect| !is_tame(state, effect, reads_pack));
        if state.settings().uses(OptionalRule::ArmourChecks)
            || !scripts.during().all(is_tame)
            || !scripts.end_with_the_foe()
            || facts.iter().any(is_untracked)
        {
            return Err(Obstacle::Effect);
        }
        let figures = &codex.rules.fight;
        let mut settled = u32::from(figures.movement_stops).max(figures.fatigue.len() as u32);
        let mut others = Vec::new();
        for fact in facts {
            match fact {
                Fact::Within(Measure::Round, range) => {
                    let last = if *range.end() == i32::MAX { *range.start() } else { range.end() + 1 };
                    settled = settled.max(last.max(0).unsigned_abs());
                }
                fact => others.push(fact),
            }
        }
        let every = [card.telegraph.map(|it| it.every), card.guard.map(|it| it.every)];
        let period = every.into_iter().flatten().map(|every| u32::from(every.get())).product();
        Ok(Self { foe, settled, period, facts: others })
    }

    /// The earliest round that goes just as this one does.
    pub fn fold(&self, round: u32) -> u32 {
        round.checked_sub(self.settled).map_or(round, |past| self.settled + past % self.period)
    }

    pub fn readings(&self, codex: &Codex, state: &State) -> Vec<i32> {
        let read = |fact: &Fact| match fact {
            Fact::Within(Measure::Flag(flag), _) => state.run.flags.get(flag).copied().unwrap_or(0),
            fact => conditions::is_true(codex, state, fact, Some(self.foe)).into(),
        };
        self.facts.iter().map(read).collect()
    }
}

/// Whether losing a thing could change a fight.
pub fn matters(thing: &Thing) -> bool {
    thing.worn || !thing.item.bonus.is_empty() || !thing.item.on.is_empty()
}

struct Scripts<'s> {
    /// The foe's, which stop when it falls.
    foes: Vec<&'s Script>,
    armour: Vec<&'s Script>,
    /// The adventurer's riders and hooks, which follow even a killing blow.
    own: Vec<&'s Script>,
    on_kill: Vec<&'s Script>,
}

impl<'s> Scripts<'s> {
    fn of(codex: &'s Codex, state: &'s State, foe: usize) -> Self {
        let card = &state.foes()[foe].card;
        // Runes that are stilled, and things that are not worn, may yet come into play.
        let things = state.run.pack.things.iter().map(|thing| &thing.item).chain(&state.adventurer().runes);
        let hooks: Vec<_> = script::hung(codex, state).map(|(_, on)| on).chain(things.map(|item| &item.on)).collect();
        let each_round = |on: &'s Hooks| {
            [Moment::Round, Moment::Hit, Moment::Wounded].into_iter().filter_map(|moment| on.get(&moment))
        };
        let specials = [&card.prime, &card.mishap].into_iter().flatten().map(|Special(script)| script);
        Self {
            foes: (card.manoeuvres.iter().map(|it| &it.rider))
                .chain(card.interrupts.iter().map(|it| &it.rider))
                .chain(specials)
                .chain(each_round(&card.on))
                .collect(),
            armour: state.run.pack.worn().filter_map(|(_, worn)| Some(&worn.block()?.0.rider)).collect(),
            own: (state.adventurer().manoeuvres.iter().map(|it| &it.rider))
                .chain(hooks.iter().copied().flat_map(each_round))
                .collect(),
            on_kill: hooks.into_iter().chain([&card.on]).filter_map(|on| on.get(&Moment::Kill)).collect(),
        }
    }

    fn during(&self) -> impl Iterator<Item = &'s Script> {
        self.foes.iter().chain(&self.armour).chain(&self.own).copied()
    }

    fn facts(&self) -> Vec<Fact> {
        let conditions = self.during().flat_map(Script::conditions);
        conditions.flat_map(Condition::facts).map(|(fact, _)| fact.clone()).collect()
    }

    /// Whether nothing can harm the adventurer once the foe has fallen.
    fn end_with_the_foe(&self) -> bool {
        use Effect::*;
        let harms = |script: &&Script| {
            script.any_effect(|it| matches!(it, LoseHp { .. } | Drain(_) | Die | FoePerforms(_)) || is_wild(it))
        };
        let fells = |script: &&Script| script.any_effect(|it| matches!(it, FoeLoses { .. } | FoeDies | FoeFlees));
        let harms_after_felling = |script: &&Script| {
            let mut steps = Vec::new();
            script
                .walk(&mut |step| steps.extend(matches!(step, Step::Do(_)).then(|| Script::from_iter([step.clone()]))));
            steps.iter().skip_while(|step| !fells(step)).any(|step| harms(&step))
        };
        let thorns_come_first = self.armour.iter().any(fells) && self.foes.iter().any(harms);
        !thorns_come_first
            && !self.own.iter().chain(&self.on_kill).any(harms)
            && !self.foes.iter().chain(&self.armour).any(harms_after_felling)
    }
}

/// Whether an effect could lead anywhere.
fn is_wild(effect: &Effect) -> bool {
    matches!(effect, Effect::Roll { .. } | Effect::Fight { .. } | Effect::Patrol | Effect::Alarm)
}

/// Whether all that an effect does to the fight is a change of HP, or something that a situation holds.
fn is_tame(state: &State, effect: &Effect, reads_pack: bool) -> bool {
    use Effect::*;
    let would_be_missed = |taken: &dyn Fn(&Thing) -> bool| {
        reads_pack || state.run.pack.things.iter().any(|thing| matters(thing) && taken(thing))
    };
    match effect {
        Lose(list) | FoeSteals(list) => list.iter().all(|goods| match goods {
            Goods::Coins(..) => !would_be_missed(&|thing| thing.item.kind == ItemKind::Gem),
            Goods::Things(several, _) => !would_be_missed(&|thing| thing.counts_as(&several.noun)),
        }),
        Break(noun) => !would_be_missed(&|thing| thing.is(noun)),
        LoseAll(_) => !reads_pack,
        Get(list) => !reads_pack && list.iter().all(|goods| matches!(goods, Goods::Coins(..))),
        Modify { duration, .. } => *duration != Duration::Good,
        // A prime in the extra attack could earn another, without end.
        Attacks { side, count } => *side == Side::Adventurer || *count <= 0,
        FoeGainsHp(_) | AllowAThrow | Enchant(_) | Stake(_) | TakeBackTheStake | OnceAFight(_) => false,
        GainHp(_) | GainXp(_) | HealBurns | GetWhatIsNeeded | Mend | Banish | StartQuest(_) => false,
        effect => !is_wild(effect),
    }
}

fn is_untracked(fact: &Fact) -> bool {
    use Fact::*;
    matches!(fact, Hurt | Burnt | Needy | Portcullis | Within(Measure::Hp | Measure::FoeHp | Measure::Mapped, _))
}
