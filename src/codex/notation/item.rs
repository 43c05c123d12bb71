//! An item that the codex does not know, on one line.

use super::{Misread, Money, pattern, split_list, variant};
use crate::codex::{Id, Item, ItemKind, Noun};

impl Item {
    /// An item that the codex does not know, as a player describes it: `rope (large)`, `lock pick +2 (3)`,
    /// `Tonic (potion, 8gc) [heal 6 HP]`, `Slate Vest 6 3 + 1 -3`. Words that mean nothing here stay in its name.
    pub fn described(text: &str, known: impl Fn(&Noun) -> Option<Self>) -> Result<Self, Misread> {
        let (line, script) = text.split_at(text.find('[').unwrap_or(text.len()));
        let line = line.trim();
        if let Some(pick) = pattern!(r"(?i)^(.*pick)s? *\+ *(\d+) *\((\d+)( uses)?\)$").captures(line) {
            let (bonus, uses) = (vec![format!("+{} picking", &pick[2]).parse()?], pick[3].parse().ok());
            return Ok(Self {
                kind: ItemKind::LockPick,
                bonus,
                uses,
                ..Self::named(&format!("{} +{}", &pick[1], &pick[2]))
            });
        }
        if let Some(parts) = pattern!(r"^(.*?) *([+-]\d{1,2})$").captures(line)
            && let Some(plain) = known(&Noun::new(&parts[1])).filter(|it| it.kind == ItemKind::Thrown)
        {
            let (name, quality) = (format!("{} {}", plain.name, &parts[2]), super::number(&parts[2])?);
            // `+1` and `-1` would have one id.
            let id = Id::of(&name.replace(" -", " minus "));
            let damage = plain.damage.saturating_add_signed(quality as i16);
            return Ok(Self { id, name: name.into(), damage, tags: vec![plain.id], stock: None, ..plain });
        }
        let marked = pattern!(r"^(.*?)\(((?:[^()]|\([^()]*\))*)\)$").captures(line).and_then(|parts| {
            let mut item = Self::plain(parts[1].trim(), &known);
            let own = std::mem::take(&mut item.bonus);
            split_list(&parts[2], &[',']).all(|mark| item.mark(mark)).then_some(())?;
            // A known thing's bonuses may be among the marks already.
            let others: Vec<_> = own.into_iter().filter(|bonus| !item.bonus.contains(bonus)).collect();
            item.bonus.splice(..0, others);
            Some(item)
        });
        let mut item = marked.unwrap_or_else(|| Self::plain(line, &known));
        if item.id.is_empty() {
            return Err(Misread::new(text, "give it a name"));
        }
        if !script.is_empty() {
            item.script = script.parse()?;
        }
        Ok(item)
    }

    /// The words that [`Self::described`] would read as this item. They have no comma outside brackets.
    pub fn description(&self) -> String {
        let line = self.armour_line().map_or(self.name.to_string(), |line| line.replace(',', " &"));
        let dispels: String = self.dispel.iter().map(|face| format!(" {face}")).collect();
        let marks = [
            (self.kind != Self::plain(&line, |_| None).kind).then(|| self.kind.word().to_owned()),
            self.part.map(|part| part.to_string()),
            self.uses.map(|uses| format!("{uses} uses")),
            (!dispels.is_empty()).then(|| format!("dispel{dispels}")),
            (self.fail != 0).then(|| format!("fail {:+}", self.fail)),
            (self.damage > 0).then(|| format!("damage {}", self.damage)),
            self.price.as_deref().map(Money::to_string),
        ];
        let mut marks: Vec<_> = marks.into_iter().flatten().collect();
        marks.extend(self.bonus.iter().map(|bonus| bonus.words().to_owned()));
        marks.extend(self.clone().qualities().into_iter().filter(|(_, is)| **is).map(|(word, _)| word.to_owned()));
        let marks = if marks.is_empty() { String::new() } else { format!(" ({})", marks.join(", ")) };
        match self.script.effects().as_str() {
            "" => format!("{line}{marks}"),
            effects => format!("{line}{marks} [{effects}]"),
        }
    }

    /// Its name and its faces, if it is armour. An entry may give the faces alone.
    pub fn armour_line(&self) -> Option<String> {
        let words = self.blocks.as_ref()?.words();
        let is_nameless = pattern!(r"(?i)^(\d|(on )?(primary|secondary) )").is_match(words);
        Some(if is_nameless { format!("{} {words}", self.name) } else { words.to_owned() })
    }

    fn qualities(&mut self) -> [(&'static str, &mut bool); 7] {
        [
            ("large", &mut self.large),
            ("heavy", &mut self.heavy),
            ("enchanted", &mut self.enchanted),
            ("engravable", &mut self.engravable),
            ("liquid", &mut self.liquid),
            ("once a room", &mut self.once_a_room),
            ("once a fight", &mut self.once_a_fight),
        ]
    }

    fn plain(line: &str, known: impl Fn(&Noun) -> Option<Self>) -> Self {
        known(&Noun::new(line)).or_else(|| line.parse().ok().map(Self::armour)).unwrap_or_else(|| {
            let id = Id::of(line);
            let says = |kind: &ItemKind| id.split('-').any(|word| word.trim_end_matches('s') == kind.word());
            let kind = [ItemKind::Potion, ItemKind::Scroll, ItemKind::Bomb, ItemKind::Rune].into_iter().find(says);
            Self { kind: kind.unwrap_or_default(), ..Self::named(line) }
        })
    }

    /// Takes one word from the brackets after a name, if it means anything.
    fn mark(&mut self, mark: &str) -> bool {
        let figure = |word: &str| {
            pattern!(r"^(\w+) +([+-]?\d+)$").captures(mark).filter(|it| &it[1] == word)?[2].parse::<i16>().ok()
        };
        if let Some((_, is)) = self.qualities().into_iter().find(|(word, _)| mark.eq_ignore_ascii_case(word)) {
            *is = true;
        } else if let Ok(kind) = variant(mark) {
            self.kind = kind;
        } else if let Ok(part) = variant(mark) {
            self.part = Some(part);
        } else if let Ok(price) = mark.parse() {
            self.price = Some(price);
        } else if let Ok(bonus) = mark.parse() {
            self.bonus.push(bonus);
        } else if let Some(uses) = mark.strip_suffix(" uses").and_then(|uses| uses.parse().ok()) {
            self.uses = Some(uses);
        } else if let Some(charges) = mark.strip_suffix(" uses").and_then(|uses| uses.parse().ok()) {
            self.charges = Some(charges);
        } else if let Some(doubles) = mark.strip_prefix("dispel ").and_then(crate::dice::faces) {
            self.dispel = doubles;
        } else if let Some(fail) = figure("fail") {
            self.fail = fail;
        } else if let Some(damage) = figure("damage") {
            (self.kind, self.damage) = (ItemKind::Thrown, damage.unsigned_abs());
        } else {
            return false;
        }
        true
    }
}
