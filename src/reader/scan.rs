//! Goes along a sentence, offering each place in it to the grammar's rules.
//!
//! Words that no rule claims are description, unless they speak of the rules. Then the sentence is in doubt, since a
//! wrong reading is worse than none.

use super::piece::Piece;
use super::words::{Match, Sentence, Word, find, matches};
use super::{Context, Voice, branches, foes, hedges, magic, points, tables, things, world};

/// A rule of the grammar. If it knows the words at the scanner's place, it takes them.
type Rule = fn(&mut Scanner<'_>) -> Option<()>;

const RULES: &[Rule] = &[
    world::idiom,
    world::offering,
    magic::enchantment,
    magic::immunity,
    magic::stake,
    things::lock_pick,
    branches::lock,
    branches::case,
    branches::outcome,
    world::favour,
    branches::condition,
    branches::dice,
    branches::check,
    tables::roll_on,
    branches::choice,
    branches::order,
    foes::marks,
    points::attacks,
    points::modifier,
    points::wound,
    world::plain_effect,
    things::worth,
    things::coins,
    things::gems,
    things::large,
    things::loss,
    foes::manoeuvre,
    things::named,
    foes::mention,
    foes::cue,
];

/// Words that no description has.
const RULE_WORDS: &[&str] = &[
    "hp|xp|fp|gc|sc|cc|damage|shift|discipline|precision|skill|quest|status|stats|reroll|re-roll|modifier|=|if|must",
    "whenever|randomly|deduct|subtract|triple|tripled|ignore|immunity|interrupt|interrupts|manoeuvre|manoeuvres",
    "ration|rations|lq|mq|hq|baseline|bloodied|soaked|permanent|permanently|enchanted",
    "unless|halved",
    "half your|of|the? hp|damage|coins|lost",
    "that many",
    "every|each|all god|gods",
    "in|for each of",
    "after # round|rounds|turn|turns",
    "joins|join the? fight|combat|battle",
    "one|all of your potions|scrolls|items|gems",
    "gem|gems is|are lost|gone|destroyed|consumed",
    "all portcullises",
    "armour .. dissolves|corrodes|breaks",
    "armour is damaged",
    "repair|mend .. armour",
    "no scrolls|potions|magic|spells can|may|work",
    "when you encounter|next",
    "select|choose the room",
    "not affected|affect",
    "killing blow",
    "# percent",
    "same happens",
    "to the|its value",
    "roll a|an|on|again|twice|the|for|two|to",
    "rolling|rolls for|a|an",
    "lose|loses|gain|gains|heal|heals|restore|restores|add %",
    "lose|gain|restore|restores|heal any|all|your|another",
    "±",
    "x #",
    "for each|every",
    "each|every|any time",
    "next time you|it|they|a|an|the",
    "next combat|round|turn|trap|room|foe|attack|fight|enemy|hit|level",
    "once per",
    "per room",
    "double|doubles the|damage|its|your|any|all",
    "destroy|destroys|destroying|melting|melts|removes|remove .. armour|potion|potions|scroll|scrolls|item|items|weapon",
    "armour|potion|potions|item|items|backpack .. destroyed|lost|taken|stolen|melts",
    "exit|exits|doorway|doorways .. blocked|barrier|locked|sealed",
    "drop|discard #",
    "not use .. armour",
    "cannot|can't attack|use|cast|leave|proceed",
    "you .. cursed|poisoned|paralysed|stunned|unconscious|teleported|transported",
];

pub struct Scanner<'a> {
    pub cx: &'a Context<'a>,
    pub words: &'a [Word],
    pub at: usize,
    /// The whole text, and which sentence this is.
    pub sentences: &'a [Sentence],
    pub nth: usize,
    /// What the sentences before came to.
    pub earlier: &'a [Piece],
    pub pieces: Vec<Piece>,
    claimed: Vec<bool>,
    is_in_doubt: bool,
}

impl<'a> Scanner<'a> {
    /// Returns the sentence's pieces, and whether they are all that it says.
    pub fn read(
        cx: &'a Context<'a>,
        sentences: &'a [Sentence],
        nth: usize,
        earlier: &'a [Piece],
    ) -> (Vec<Piece>, bool) {
        let words = &sentences[nth].words;
        let claimed = vec![false; words.len()];
        let mut scanner =
            Self { cx, words, at: 0, sentences, nth, earlier, pieces: Vec::new(), claimed, is_in_doubt: false };
        while scanner.at < words.len() {
            let (from, had, is_claimed) = (scanner.at, scanner.pieces.len(), scanner.claimed[scanner.at]);
            // A rule that has read some way before failing must leave the words for the next.
            let mut takes = |rule: &Rule| rule(&mut scanner).or_else(|| scanner.give_back(from)).is_some();
            if is_claimed || !RULES.iter().any(&mut takes) || scanner.at == from {
                scanner.at = from + 1;
            }
            scanner.is_in_doubt |= scanner.pieces.get(had).is_some_and(|it| hedges::is_hedged(&scanner, from, it));
        }
        scanner.pieces.pop_if(|last| *last == Piece::Revisit);
        let is_whole = !scanner.is_in_doubt
            && !scanner.pieces.contains(&Piece::Revisit)
            && !(0..words.len()).any(|at| scanner.speaks_of_the_rules(at));
        (scanner.pieces, is_whole)
    }

    fn speaks_of_the_rules(&self, at: usize) -> bool {
        let word = &self.words[at];
        let is_a_rule = |pattern: &&str| {
            matches(&self.words[at..], pattern).is_some_and(|it| !self.claimed[at..at + it.length].contains(&true))
        };
        let is_of_a_fight = self.cx.voice != Voice::Row && word.is("round|turn|armour") && self.pieces.is_empty();
        let leads_to_a_reading = word.is("must") && self.claimed.get(at + 1) == Some(&true);
        let is_in_place_of_one = word.is("instead") && at > 0 && self.claimed[at - 1];
        let is_a_fumble = word.lower.starts_with('0') && word.lower.len() > 1;
        !self.claimed[at]
            && !leads_to_a_reading
            && (word.written == "%"
                || word.dice().is_some()
                || word.is_a_code()
                || word.is_a_check()
                || is_a_fumble
                || word.lower.strip_prefix(['x', '×']).is_some_and(|times| times.parse::<u8>().is_ok())
                || is_in_place_of_one
                || RULE_WORDS.iter().any(is_a_rule)
                || (is_of_a_fight && self.cx.voice == Voice::Special))
    }

    pub fn rest(&self) -> &'a [Word] {
        &self.words[self.at..]
    }

    pub fn before(&self) -> &'a [Word] {
        &self.words[..self.at]
    }

    /// Whether the word just before is one of some.
    pub fn follows(&self, any: &str) -> bool {
        self.before().last().is_some_and(|word| word.is(any))
    }

    /// Whether the words up to a place fit a pattern whose first word no rule has taken.
    pub fn ends_unclaimed(&self, end: usize, pattern: &str) -> bool {
        let fits = |start: usize| matches(&self.words[start..end], pattern).is_some_and(|it| start + it.length == end);
        (0..end).any(|start| !self.claimed[start] && fits(start))
    }

    pub fn sees(&self, pattern: &str) -> Option<Match> {
        matches(self.rest(), pattern).filter(|found| found.length > 0)
    }

    pub fn take(&mut self, pattern: &str) -> Option<Match> {
        let found = self.sees(pattern)?;
        self.take_words(found.length);
        Some(found)
    }

    pub fn take_any(&mut self, patterns: &[&str]) -> Option<Match> {
        patterns.iter().find_map(|pattern| self.take(pattern))
    }

    pub fn take_words(&mut self, count: usize) -> &'a [Word] {
        self.claim(self.at, count);
        self.at += count;
        &self.words[self.at - count..self.at]
    }

    /// Takes words from elsewhere in the sentence.
    pub fn claim(&mut self, from: usize, count: usize) {
        self.claimed[from..from + count].fill(true);
    }

    /// Goes back, because the words since a place were not what they seemed.
    pub fn give_back(&mut self, from: usize) -> Option<()> {
        self.claimed[from..self.at].fill(false);
        self.at = from;
        None
    }

    pub fn is_claimed(&self, at: usize) -> bool {
        self.claimed[at]
    }

    pub fn push(&mut self, piece: Piece) -> Option<()> {
        self.pieces.push(piece);
        Some(())
    }

    pub fn does(&mut self, effect: impl Into<String>) -> Option<()> {
        self.push(Piece::Do(effect.into()))
    }

    /// The words are an instruction, but not one that can be carried out.
    pub fn doubt(&mut self) -> Option<()> {
        self.is_in_doubt = true;
        Some(())
    }

    /// Every piece so far, the latest first.
    pub fn so_far(&self) -> impl Iterator<Item = &Piece> {
        self.earlier.iter().chain(&self.pieces).rev()
    }

    pub fn sentence_has(&self, pattern: &str) -> bool {
        find(self.words, pattern).is_some()
    }

    pub fn text_has(&self, pattern: &str) -> bool {
        self.sentences.iter().any(|sentence| find(&sentence.words, pattern).is_some())
    }
}
