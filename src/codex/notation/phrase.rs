//! Reads an effect from its phrase.

use std::str::FromStr;

use super::{Affliction, Amount, Coin, Effect, Goods, Misread, Per, Several, Side, Stat, WhichGod};
use super::{Bonus, LairChange, Written, closing_bracket, number, split_list, variant};
use crate::codex::{Id, Noun};
use crate::dice::{Dice, MOST_POINTS, plain};

impl FromStr for Effect {
    type Err = Misread;

    fn from_str(text: &str) -> Result<Self, Misread> {
        // An effect is saved in square brackets, and must read back from there as itself.
        if text.contains(['[', ']']) && closing_bracket(&format!("[{text}]")) != Some(text.len() + 1) {
            return Err(Misread::new(text, "its square brackets do not match"));
        }
        if text.contains(';') && split_list(text, &[';']).next() != Some(text.trim()) {
            return Err(Misread::new(text, "semicolons divide effects, so divide a list with commas"));
        }
        if let Some(effect) = text.trim().strip_prefix("once a fight:").filter(|it| !it.contains("once a fight:")) {
            return Ok(Self::OnceAFight(Box::new(effect.parse()?)));
        }
        if let Some(effect) = text.trim().strip_prefix("allies:").filter(|it| !it.contains("allies:")) {
            return match effect.parse::<Written<Self>>()? {
                effect if effect.needs_foe() => Ok(Self::Allies(Box::new(effect))),
                _ => Err(Misread::new(text, "`allies:` takes an effect on a foe, as in `allies: foe heals 2 HP`")),
            };
        }
        let spaced = respaced(&plain(text));
        let lower = spaced.to_lowercase();
        let [written, lower] = [&spaced, &lower].map(|text| text.split_ascii_whitespace().collect::<Vec<_>>());
        let skip = usize::from(lower.first() == Some(&"you"));
        let phrase = Phrase { words: &lower[skip..], written: &written[skip..] };
        for reader in [Phrase::points, Phrase::fight, Phrase::lasting, Phrase::world, Phrase::goods] {
            if let Some(effect) = reader(&phrase)? {
                return Ok(effect);
            }
        }
        Err(Misread::new(text, "effects are like `lose D3 HP`, `get 2D6 SC`, `fight rat` or `+1 shift for 2 rounds`"))
    }
}

/// Closes up `D6 + 1` and opens up `2HP`, so that an amount is always one word.
fn respaced(text: &str) -> String {
    let mut spaced = String::with_capacity(text.len());
    for (at, c) in text.char_indices().filter(|&(at, _)| !text[at..].starts_with("  ")) {
        let [before, after] = [&*spaced, &text[at..]].map(str::as_bytes);
        let starts_with_a_figure = |text: &[u8]| text.trim_ascii_start().first().is_some_and(u8::is_ascii_digit);
        let is_within_a_sum = || match (before, after.trim_ascii_start()) {
            ([.., b'd' | b'D', b'3' | b'6'], [b'+' | b'-', rest @ ..]) => starts_with_a_figure(rest),
            ([.., b'd' | b'D', b'3' | b'6', b'+' | b'-'], rest) => starts_with_a_figure(rest),
            _ => false,
        };
        if let ([.., b'0'..=b'9'], [b'h' | b'H' | b'x' | b'X', b'p' | b'P', rest @ ..]) = (before, after)
            && !rest.first().is_some_and(u8::is_ascii_alphanumeric)
        {
            spaced.extend([' ', c]);
        } else if c != ' ' || !is_within_a_sum() {
            spaced.push(c);
        }
    }
    spaced
}

type Reading = Result<Option<Effect>, Misread>;

struct Phrase<'a> {
    /// In lower case.
    words: &'a [&'a str],
    written: &'a [&'a str],
}

impl Phrase<'_> {
    /// The words from one on, as they were written.
    fn from(&self, index: usize) -> String {
        self.written[index..].join(" ")
    }

    fn points(&self) -> Reading {
        let mut words = self.words.to_vec();
        let per = words.windows(2).enumerate().find_map(|(at, pair)| match pair {
            ["per", "level"] => Some((at, Per::Level)),
            ["per", "depth"] => Some((at, Per::Depth)),
            _ => None,
        });
        if let Some((at, _)) = per {
            words.drain(at..at + 2);
        }
        let amount = |word: &str| word.parse().map(|dice| Amount { dice, per: per.map(|(_, per)| per) });
        let each_round = |side, verb: &str, n: &str, duration: &[&str]| -> Result<Effect, Misread> {
            let heals = verb.starts_with("heal");
            Ok(Effect::EachRound { side, amount: amount(n)?, heals, duration: duration.join(" ").parse()? })
        };
        Ok(Some(match words[..] {
            ["lose", n, "hp"] | ["take", n, "damage"] => Effect::LoseHp { amount: amount(n)?, element: None },
            ["lose", n, "hp", "to", element] => Effect::LoseHp { amount: amount(n)?, element: Some(variant(element)?) },
            ["heal", n, "hp"] => Effect::Heal(amount(n)?),
            ["heal", "fully"] => Effect::HealFully,
            ["heal", "burns"] => Effect::HealBurns,
            ["heal", n] if amount(n).is_ok() => Effect::Heal(amount(n)?),
            ["gain", n, "hp"] => Effect::GainHp(amount(n)?),
            ["gain", n, "xp"] => Effect::GainXp(amount(n)?),
            ["die"] => Effect::Die,
            ["foe" | "it", "loses", n, "hp"] | ["foe" | "it", "takes", n, "damage"] => {
                Effect::FoeLoses { amount: amount(n)?, all: false }
            }
            ["foes", "lose", n, "hp"] => Effect::FoeLoses { amount: amount(n)?, all: true },
            ["foe" | "it", "heals", n, "hp"] => Effect::FoeHeals(amount(n)?),
            ["foe" | "it", "gains", n, "hp"] => Effect::FoeGainsHp(amount(n)?),
            ["drain", n, "hp"] => Effect::Drain(amount(n)?),
            [verb @ ("lose" | "heal"), n, "hp", "each", "round", "for", ref duration @ ..] => {
                each_round(Side::Adventurer, verb, n, duration)?
            }
            ["foe", verb @ ("loses" | "heals"), n, "hp", "each", "round", "for", ref duration @ ..] => {
                each_round(Side::Foe, verb, n, duration)?
            }
            _ => return Ok(None),
        }))
    }

    fn fight(&self) -> Reading {
        let attacks = |side, verb: &str, count: &[&str]| -> Result<Effect, Misread> {
            let count = match count {
                ["a" | "an" | "one" | "next"] | ["your" | "its" | "the", "next"] | ["an", "extra"] => 1,
                [count] | [count, "extra"] => number(count)?,
                _ => return Err(Misread::new(&self.from(0), "write it as `lose 1 attack`")),
            };
            Ok(Effect::Attacks { side, count: if verb.starts_with("gain") { count } else { -count } })
        };
        Ok(Some(match *self.words {
            [verb @ ("fight" | "ambush"), _, ..] => {
                Effect::Fight { foes: Several::list(&self.from(1))?, ambush: verb == "ambush" }
            }
            ["patrol"] => Effect::Patrol,
            ["alarm"] => Effect::Alarm,
            [verb @ ("lose" | "gain" | "skip" | "miss"), ref count @ .., "attack" | "attacks" | "round" | "turn"]
                if count.len() <= 2 =>
            {
                attacks(Side::Adventurer, verb, count)?
            }
            [
                "foe" | "it",
                verb @ ("loses" | "gains" | "skips" | "misses"),
                ref count @ ..,
                "attack" | "attacks" | "round" | "turn",
            ] => attacks(Side::Foe, verb, count)?,
            ["foe", "performs", _, ..] => Effect::FoePerforms(self.from(2).into()),
            ["foe", "steals", _, ..] => Effect::FoeSteals(Goods::list(&self.things_from(2))?),
            ["foe" | "it", "flees"] => Effect::FoeFlees,
            ["foe" | "it", "dies"] => Effect::FoeDies,
            ["banish", "foe"] => Effect::Banish,
            ["stagger", "foe"] => Effect::Stagger,
            ["foes", "go", "first"] => Effect::FoesGoFirst,
            ["allow", "a", "throw"] => Effect::AllowAThrow,
            _ => return Ok(None),
        }))
    }

    fn lasting(&self) -> Reading {
        let start = usize::from(self.words.first() == Some(&"foe"));
        let Some(end) = self.words.iter().position(|&word| word == "for") else { return Ok(None) };
        let bonus: Bonus = match self.words[start..end].join(" ").parse() {
            Ok(bonus) => bonus,
            Err(misread) if self.words[start].starts_with(['+', '-']) => return Err(misread),
            Err(_) => return Ok(None),
        };
        let on_foe = start == 1 || matches!(bonus.stat, Stat::NoInterrupts | Stat::NoMovementInterrupts);
        let side = if on_foe { Side::Foe } else { Side::Adventurer };
        Ok(Some(Effect::Modify { side, bonus, duration: self.from(end + 1).parse()? }))
    }

    fn world(&self) -> Reading {
        let god = |at: usize| match self.words[at..] {
            ["any", "god"] => WhichGod::Any,
            ["that", "god"] => WhichGod::That,
            ["a", "random", "god"] => WhichGod::Random,
            _ => WhichGod::Named(self.from(at).into()),
        };
        let count =
            |flag, amount: &str, down| amount.parse::<Dice>().map(|amount| Effect::Count { flag, amount, down });
        Ok(Some(match *self.words {
            ["nothing"] => Effect::Nothing,
            ["take", "back", "the", "stake"] => Effect::TakeBackTheStake,
            ["roll", table] => Effect::Roll { table: Id::of(table), modifier: 0 },
            ["roll", table, modifier] => Effect::Roll { table: Id::of(table), modifier: number(modifier)? },
            [name @ ("bloodied" | "soaked")] => Effect::Suffer { affliction: variant(name)?, ticks: 0 },
            [name @ ("bloodied" | "soaked"), ticks] => {
                Effect::Suffer { affliction: variant(name)?, ticks: number(ticks)? }
            }
            ["clear", name] => Effect::Clear(variant::<Affliction>(name)?),
            ["gain", n, "favour", "with", _, ..] => Effect::Favour { points: number(n)?, god: god(4) },
            ["lose", n, "favour", "with", _, ..] => Effect::Favour { points: -number(n)?, god: god(4) },
            ["shrine", "to", _, ..] => Effect::Shrine(god(2)),
            ["add", "feature", feature] => Effect::AddFeature(Id::of(feature)),
            ["remove", "feature", feature] => Effect::RemoveFeature(Id::of(feature)),
            ["set", flag] => Effect::Set { flag: Id::of(flag), to: 1 },
            ["unset", flag] => Effect::Set { flag: Id::of(flag), to: 0 },
            ["add", n, "to", flag] => count(Id::of(flag), n, false)?,
            ["take", n, "from", flag] => count(Id::of(flag), n, true)?,
            ["start", "quest", quest] => Effect::StartQuest(Id::of(quest)),
            ["begin", "quest", _, ..] => Effect::BeginQuest(self.from(2).into()),
            ["offer", n, "things" | "thing"] => Effect::Offer(number(n)?),
            ["free", "a", "prisoner"] => Effect::FreePrisoner,
            ["stock", "the", "market", "with", _, ..] => Effect::Stock(Noun::new(&self.from(4))),
            ["open", "the", "way"] => Effect::OpenTheWay,
            ["lift", "portcullises"] => Effect::LiftPortcullises,
            ["reveal", "the", "shaft"] => Effect::RevealShaft,
            ["allow", "another", "trip", "to", "town"] => Effect::AnotherTrip,
            ["complete", "the", "level"] => Effect::CompleteLevel,
            _ => return Ok(LairChange::read(self.words)?.map(Effect::Lair)),
        }))
    }

    fn goods(&self) -> Reading {
        // `lose 2 HP and a tooth` is not the loss of two things called "HP and a tooth".
        if self.words.iter().any(|word| matches!(word.trim_end_matches([',', '.']), "hp" | "xp"))
            && !self.written.iter().any(|word| word.contains('['))
        {
            return Ok(None);
        }
        Ok(Some(match *self.words {
            ["get", "what", "is", "needed"] => Effect::GetWhatIsNeeded,
            ["get", _, ..] => Effect::Get(Goods::list(&self.from(1))?),
            ["lose", "all", kind @ ("potions" | "scrolls" | "items" | "gems" | "rations")] => {
                Effect::Lose(Goods::list(&format!("{MOST_POINTS} {kind}"))?)
            }
            ["lose", "all", coin] => Effect::LoseAll(
                Coin::from_word(coin).ok_or_else(|| Misread::new(coin, "`lose all` takes copper, silver or gold"))?,
            ),
            ["lose" | "pay", _, ..] => Effect::Lose(Goods::list(&self.things_from(1))?),
            ["break", _, ..] => Effect::Break(Noun::new(&self.things_from(1))),
            ["mend"] => Effect::Mend,
            ["enchant", "armour", "with", _, ..] => Effect::Enchant(self.from(3).parse()?),
            ["stake", _, ..] => Effect::Stake(self.from(1).parse()?),
            _ => return Ok(None),
        }))
    }

    fn things_from(&self, index: usize) -> String {
        self.from(index + usize::from(matches!(self.words[index], "a" | "an")))
    }
}

#[test]
fn an_amount_is_one_word_however_it_was_spaced() {
    assert_eq!(respaced("lose 2d6  + 1HP, D3 -1 xp; 2Xp"), "lose 2d6+1 HP, D3-1 xp; 2 Xp");
    assert_eq!(respaced("get   D6 + a 2hpa, 6 - 1, 3 é"), "get D6 + a 2hpa, 6 - 1, 3 é");
}
