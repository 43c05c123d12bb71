//! The lines of a card: manoeuvres, interrupts and armour, as people really type them.

#[cfg(test)]
mod tests;

use std::fmt;
use std::str::FromStr;

use super::{Element, Misread, number, pattern};
use crate::codex::{Id, Script, Special, Text};
use crate::dice::{Dice, Die, Pair, plain};

const RIDER_ADVICE: &str = "put effects in brackets, as in `[lose 1 attack]`, or the card's words after `special:`";

/// `4-3 Cudgel D6-1`, perhaps followed by effects in brackets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Manoeuvre {
    pub pair: Pair,
    pub name: Text,
    /// What its options are called. It is its name, unless `{id old-name}` follows that.
    pub id: Id,
    pub damage: Dice,
    pub element: Option<Element>,
    /// Follows a hit that does damage.
    pub rider: Script,
}

impl FromStr for Manoeuvre {
    type Err = Misread;

    fn from_str(text: &str) -> Result<Self, Misread> {
        const ADVICE: &str = "a manoeuvre is two faces, a name and its damage, as in `4-3 Cudgel D6-1`";
        let (line, rider) = with_rider(text)?;
        let start = pattern!(r"^([1-6]) *[-&,/]? *([1-6])[ :]+").captures(&line);
        let start = start.ok_or_else(|| Misread::new(text, ADVICE))?;
        let pair = Pair::new(number(&start[1])? as u8, number(&start[2])? as u8);
        if pair == Pair::MISHAP || pair == Pair::PRIME {
            return Err(Misread::new(text, "1-1 and 6-6 are the mishap and the prime, and cannot be manoeuvres"));
        }
        let rest = &line[start[0].len()..];
        let damage =
            pattern!(r"(?i)(?:^|[ :])(\d*d\d+(?: *[+-] *\d+)?|\d+$|\d+ +(?:damage|dmg))(?: *(?:damage|dmg))?\.? *");
        let damage = damage.captures(rest).ok_or_else(|| Misread::new(text, ADVICE))?;
        let whole = damage.get(0).expect("a match has a whole");
        if whole.end() < rest.len() {
            return Err(Misread::new(&rest[whole.end()..], RIDER_ADVICE));
        }
        let dice: Dice = damage[1].trim_end_matches(|c: char| !c.is_ascii_digit()).parse()?;
        if !matches!(dice.die, Die::D3 | Die::D6) {
            return Err(Misread::new(&damage[1], "damage is D3, D6 or a number"));
        }
        let named = &rest[..whole.start()];
        let (name, id) = match pattern!(r"^(.*)\{id ([^{}]+)\} *$").captures(named) {
            Some(parts) => (name_or(&parts[1], "Attack"), Some(Id::of(&parts[2]))),
            None => (name_or(named, "Attack"), None),
        };
        Ok(Self {
            pair,
            name,
            id: id.unwrap_or_else(|| Id::of(&name)),
            damage: dice,
            element: Element::named_in(&name),
            rider,
        })
    }
}

/// A set of the faces of one die.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Faces(u8);

impl Faces {
    pub fn has(self, face: u8) -> bool {
        self.0 & (1 << face) != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// A number under 64 that no other set has.
    pub fn number(self) -> usize {
        usize::from(self.0 >> 1)
    }

    fn add(&mut self, face: u8) {
        self.0 |= 1 << face;
    }
}

impl std::ops::BitOr for Faces {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl fmt::Display for Faces {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let faces: Vec<_> = (1..=6).filter(|&face| self.has(face)).map(|face| face.to_string()).collect();
        f.write_str(&faces.join(", "))
    }
}

/// An interrupt or a piece of armour: `Shuffle on primary 2, 3 -2 (movement)`, `Slate Vest 6 3 + 1 -3`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    pub name: Text,
    pub primary: Faces,
    pub secondary: Faces,
    pub reduction: i32,
    /// Whether it relies on movement, where the card says.
    pub movement: Option<bool>,
    pub element: Option<Element>,
    pub rider: Script,
}

impl Block {
    pub fn covers(&self, pair: Pair) -> bool {
        self.primary.has(pair.primary) || self.secondary.has(pair.secondary)
    }

    /// Reads `primary 1s and 4s or secondary 2`.
    fn named_faces(text: &str) -> Result<[Faces; 2], Misread> {
        let mut faces = [Faces::default(); 2];
        let mut die = None;
        for word in text.split([' ', ',', '&', '/', ':']).filter(|word| !word.is_empty()) {
            match (word.to_lowercase().trim_end_matches('s').trim_end_matches('\'').as_bytes(), die) {
                (b"primary", _) => die = Some(0),
                (b"secondary", _) => die = Some(1),
                (b"on" | b"and" | b"or" | b"die", _) => {}
                (&[face @ b'1'..=b'6'], Some(die)) => faces[die].add(face - b'0'),
                _ => return Err(Misread::new(word, "faces from 1 to 6 belong here")),
            }
        }
        Ok(faces)
    }

    /// Reads `A B + C D`, where A and C are primary faces.
    fn printed_faces(text: &str) -> Result<[Faces; 2], Misread> {
        let sets: Option<Vec<_>> = text.split('+').map(crate::dice::faces).collect();
        let sets = sets.unwrap_or_default();
        let shape: Vec<_> = sets.iter().map(Vec::len).collect();
        if !matches!(shape[..], [1 | 2] | [2, 1 | 2]) || text.contains(',') {
            return Err(Misread::new(text, "write `on primary 2, 3`, or dice as printed: `5`, `5 4`, `5 4 + 2 1`"));
        }
        let mut faces = [Faces::default(); 2];
        for (die, &face) in sets.iter().flat_map(|set| set.iter().enumerate()) {
            faces[die].add(face);
        }
        Ok(faces)
    }
}

impl FromStr for Block {
    type Err = Misread;

    fn from_str(text: &str) -> Result<Self, Misread> {
        const ADVICE: &str = "write a name, the faces and what it takes off, as in `Shuffle on primary 2, 3 -2`";
        let (line, rider) = with_rider(text)?;
        let mark = pattern!(r"(?i) *\((not )?movement\)").captures(&line);
        let movement = mark.as_ref().map(|mark| mark.get(1).is_none());
        let line = mark.map_or(line.clone(), |mark| line.replacen(&mark[0], "", 1));
        let end = pattern!(r"(?i)[ ,:]*- *(\d+)(?: *(?:damage|dmg))?\.? *$");
        let (line, reduction) = match end.captures(&line) {
            Some(end) => (&line[..line.len() - end[0].len()], number(&end[1])?),
            None if !rider.is_empty() => (line.as_str(), 0),
            None => return Err(Misread::new(text, ADVICE)),
        };
        let (name, [primary, secondary]) = match pattern!(r"(?i)\b(on +)?(primary|secondary)\b").find(line) {
            Some(start) => (&line[..start.start()], Self::named_faces(&line[start.start()..])?),
            None => {
                let start = pattern!(r"(^| )\d").find(line).ok_or_else(|| Misread::new(text, ADVICE))?.start();
                (&line[..start], Self::printed_faces(&line[start..])?)
            }
        };
        if primary.is_empty() && secondary.is_empty() {
            return Err(Misread::new(text, ADVICE));
        }
        Ok(Self {
            name: name_or(name, "Block"),
            primary,
            secondary,
            reduction,
            movement,
            element: Element::named_in(name),
            rider,
        })
    }
}

/// Splits off `[effects]`, or the card's own words after `special:`, which may be beyond us.
fn with_rider(text: &str) -> Result<(String, Script), Misread> {
    if let Some(parts) = pattern!(r"(?i)^([^\[]*?\d[^\[]*?)[ ,.+]+special(?: attack)? *: *(\S.*)$").captures(text) {
        return Ok((plain(parts[1].trim()), parts[2].parse::<Special>()?.0));
    }
    let (line, rider) = text.split_at(text.find('[').unwrap_or(text.len()));
    Ok((plain(line.trim()), rider.parse()?))
}

fn name_or(name: &str, unnamed: &str) -> Text {
    let name = name.trim_matches([' ', ',', ':', '-']);
    if name.is_empty() { unnamed.into() } else { name.into() }
}
