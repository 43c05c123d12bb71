//! Prose, effects and branches, in the order that they happen.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::de::value::MapAccessDeserializer;
use serde::de::{self, MapAccess, SeqAccess};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::notation::{Condition, Effect, Misread, Results, StatRoll, Test, Written, closing_bracket, split_list};
use super::{Id, Text, is_default};

/// How deep branches may nest. A save holds copies of scripts, and must itself stay within a file's limit on nesting.
const MOST_BRANCHING: usize = 12;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script(Arc<[Step]>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    Say(Text),
    Do(Written<Effect>),
    Branch(Arc<Branch>),
}

/// A fork on a condition, a roll or the player's choice.
#[serde_with::apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Branch {
    /// Prose that is taken as it stands, whatever it holds.
    pub say: Option<Text>,
    #[serde(rename = "if")]
    pub condition: Option<Written<Condition>>,
    pub test: Option<Written<Test>>,
    pub then: Script,
    #[serde(rename = "else")]
    pub otherwise: Script,
    pub ask: Text,
    pub options: Vec<Arc<Action>>,
    /// Dice that choose one of `cases`, or else `else`.
    pub roll: Option<Written<StatRoll>>,
    pub cases: Vec<Case>,
    /// Words of the book that d66 cannot carry out. The player is asked what came of them.
    pub unread: Text,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Case {
    #[cfg_attr(test, schemars(with = "String"))]
    pub on: Results,
    #[serde(rename = "do", default, skip_serializing_if = "is_default")]
    pub script: Script,
}

/// Something that the player may choose to do.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, remote = "Self")]
pub struct Action {
    /// What scripts and histories call it. Without one it goes by its label, and rewording that makes it another.
    #[serde(default, skip_serializing_if = "is_default")]
    id: Option<Id>,
    pub label: Text,
    #[serde(rename = "if", default, skip_serializing_if = "is_default")]
    pub condition: Option<Written<Condition>>,
    #[serde(rename = "do", default, skip_serializing_if = "is_default")]
    pub script: Script,
    #[serde(default, skip_serializing_if = "is_default")]
    pub repeat: bool,
}

impl Action {
    pub fn new(label: &str, condition: Option<Written<Condition>>, script: Script) -> Self {
        Self { label: label.into(), condition, script, ..Self::default() }
    }

    pub fn id(&self) -> Id {
        self.id.unwrap_or_else(|| Id::of(&self.label))
    }
}

impl Serialize for Action {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

/// An id that the label gives anyway is not kept, so that saves need not hold it.
impl<'de> Deserialize<'de> for Action {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let action = Self::deserialize(deserializer)?;
        Ok(Self { id: action.id.filter(|id| *id != Id::of(&action.label)), ..action })
    }
}

impl Branch {
    pub fn sides(&self) -> impl Iterator<Item = &Script> {
        let cases = self.cases.iter().map(|case| &case.script);
        [&self.then].into_iter().chain(cases).chain([&self.otherwise]).chain(self.options.iter().map(|it| &it.script))
    }

    /// What a roll leads to. One that a stat has taken off the end of the dice counts as that end.
    pub fn on(&self, result: i32) -> &Script {
        let natural = self.roll.as_ref().map_or(result, |it| result.clamp(it.dice.least(), it.dice.most()));
        let case = |result| self.cases.iter().find(|case| case.on.has(result));
        case(result)
            .or_else(|| case(natural).filter(|it| it.on.is_closed()))
            .map_or(&self.otherwise, |case| &case.script)
    }

    /// Whether the state alone says which way it goes.
    pub fn is_foregone(&self) -> bool {
        self.test.is_none() && self.roll.is_none() && self.options.is_empty() && self.unread.is_empty()
    }

    /// Its own, and its options'.
    pub fn conditions(&self) -> impl Iterator<Item = &Condition> {
        let options = self.options.iter().map(|option| &option.condition);
        std::iter::once(&self.condition).chain(options).filter_map(Option::as_deref)
    }

    fn depth(&self) -> usize {
        let depth = |step: &Step| if let Step::Branch(inner) = step { inner.depth() } else { 0 };
        1 + self.sides().flat_map(Script::steps).map(depth).max().unwrap_or(0)
    }
}

impl Script {
    pub fn steps(&self) -> &[Step] {
        &self.0
    }

    /// Whether any of its effects means nothing without a foe.
    pub fn needs_foe(&self) -> bool {
        self.any_effect(Effect::needs_foe)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn prose(text: &str) -> Self {
        Self::from_iter([Step::Say(text.into())])
    }

    /// Reads effects that have no brackets round them.
    pub fn of_effects(text: &str) -> Result<Self, Misread> {
        split_list(text, &[';']).map(|phrase| phrase.parse().map(Step::Do)).collect()
    }

    /// Visits every step, on every side of every branch.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Step)) {
        for step in self.steps() {
            visit(step);
            if let Step::Branch(branch) = step {
                branch.sides().for_each(|script| script.walk(visit));
            }
        }
    }

    /// The conditions of all its branches.
    pub fn conditions(&self) -> Vec<&Condition> {
        let mut conditions = Vec::new();
        self.walk(&mut |step| {
            if let Step::Branch(branch) = step {
                conditions.extend(branch.conditions());
            }
        });
        conditions
    }

    pub fn any_effect(&self, wanted: impl Fn(&Effect) -> bool + Copy) -> bool {
        self.steps().iter().any(|step| match step {
            Step::Say(_) => false,
            Step::Do(effect) => wanted(effect),
            Step::Branch(branch) => branch.sides().any(|script| script.any_effect(wanted)),
        })
    }

    /// The effects that hang on no branch.
    pub fn effects_of_its_own(&self) -> impl Iterator<Item = &Effect> {
        self.0.iter().filter_map(|step| if let Step::Do(effect) = step { Some(&**effect) } else { None })
    }

    /// The same effects, as [`Self::of_effects`] reads them.
    pub fn effects(&self) -> String {
        let words = self.0.iter().filter_map(|step| if let Step::Do(it) = step { Some(it.words()) } else { None });
        words.collect::<Vec<_>>().join("; ")
    }

    /// Whether it can be told from the state alone, with no effects, dice or questions.
    pub fn is_narration(&self) -> bool {
        let mut is_plain = self.is_prose();
        self.walk(&mut |step| is_plain &= !matches!(step, Step::Branch(it) if !it.is_foregone()));
        is_plain
    }

    /// Whether it has no words that the player must be asked about.
    pub fn is_understood(&self) -> bool {
        self.unread().is_empty()
    }

    pub fn unread(&self) -> Vec<Text> {
        let mut unread = Vec::new();
        self.walk(&mut |step| {
            if let Step::Branch(branch) = step {
                unread.extend(Some(branch.unread).filter(|words| !words.is_empty()));
            }
        });
        unread
    }

    /// Every effect, on any side of any branch.
    pub fn all_effects(&self) -> Vec<&Written<Effect>> {
        let mut effects = Vec::new();
        self.walk(&mut |step| {
            if let Step::Do(effect) = step {
                effects.push(effect);
            }
        });
        effects
    }

    /// Whether it is only words, which leaves the outcome to the player.
    pub fn is_prose(&self) -> bool {
        !self.any_effect(|_| true)
    }
}

impl FromIterator<Step> for Script {
    fn from_iter<I: IntoIterator<Item = Step>>(steps: I) -> Self {
        Self(steps.into_iter().collect())
    }
}

impl FromStr for Script {
    type Err = Misread;

    fn from_str(text: &str) -> Result<Self, Misread> {
        let mut rest = text.trim();
        if !rest.contains('[') && !rest.contains(']') && !rest.ends_with(['.', '!', '?', '"', '\'', '”', '’', '…', ':'])
        {
            let advice = |Misread(why)| Misread(format!("{why} (if this is prose, end it with a full stop)"));
            return Self::of_effects(rest).map_err(advice);
        }
        let unmatched = || Misread::new(text, "its square brackets do not match");
        let mut steps = Vec::new();
        while !rest.is_empty() {
            let (prose, effects) = rest.split_at(rest.find('[').unwrap_or(rest.len()));
            if prose.contains(']') {
                return Err(unmatched());
            }
            if !prose.trim().is_empty() {
                steps.push(Step::Say(prose.split_whitespace().collect::<Vec<_>>().join(" ").into()));
            }
            if effects.is_empty() {
                break;
            }
            let end = closing_bracket(effects).ok_or_else(unmatched)?;
            for phrase in split_list(&effects[1..end], &[';']) {
                steps.push(Step::Do(phrase.parse()?));
            }
            rest = &effects[end + 1..];
        }
        Ok(Self::from_iter(steps))
    }
}

/// The script on one line, much as it would be written.
impl fmt::Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts = Vec::new();
        for run in self.0.chunk_by(|a, b| matches!((a, b), (Step::Do(_), Step::Do(_)))) {
            parts.push(match &run[0] {
                Step::Say(prose) => prose.to_string(),
                Step::Branch(branch) => branch.to_string(),
                Step::Do(_) => format!("[{}]", run.iter().cloned().collect::<Self>().effects()),
            });
        }
        f.write_str(&parts.join(" "))
    }
}

impl fmt::Display for Branch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts: Vec<String> = self.say.iter().map(Text::to_string).collect();
        parts.extend(self.condition.iter().map(|condition| format!("If {}:", condition.words())));
        parts.extend(self.test.iter().map(|test| format!("On {}:", test.words())));
        parts.extend(self.roll.iter().map(|roll| format!("Roll {}:", roll.words())));
        parts.extend(self.cases.iter().map(|case| format!("({}: {})", case.on, case.script)));
        parts.extend((!self.unread.is_empty()).then(|| format!("Asks about: {}", self.unread)));
        parts.extend([self.then.to_string(), self.ask.to_string()]);
        parts.extend(self.options.iter().map(|option| format!("({}: {})", option.label, option.script)));
        if !self.otherwise.is_empty() {
            parts.push(format!("Otherwise: {}", self.otherwise));
        }
        parts.retain(|part| !part.is_empty());
        f.write_str(&parts.join(" "))
    }
}

impl Serialize for Script {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.steps())
    }
}

impl Serialize for Step {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Say(prose) if reads_as_prose(prose) => serializer.serialize_str(prose),
            Self::Say(prose) => Branch { say: Some(*prose), ..Branch::default() }.serialize(serializer),
            Self::Do(effect) => serializer.collect_str(&format_args!("[{}]", effect.words())),
            Self::Branch(branch) => branch.serialize(serializer),
        }
    }
}

/// Whether words would read back as they stand.
fn reads_as_prose(words: &str) -> bool {
    words.ends_with('.') && !words.contains(['[', ']']) && words.split(' ').eq(words.split_whitespace())
}

/// Reads a string, a branch or a list of either. An untagged enum would lose TOML's line numbers.
pub(super) struct ScriptVisitor(pub fn(&str) -> Result<Script, Misread>);

impl<'de> de::Visitor<'de> for ScriptVisitor {
    type Value = Script;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a script: text in quotes, a branch in braces, or a list of those")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Script, E> {
        self.0(text).map_err(E::custom)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Script, A::Error> {
        let mut steps = Vec::new();
        while let Some(script) = list.next_element::<Script>()? {
            steps.extend_from_slice(script.steps());
        }
        Ok(Script::from_iter(steps))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Script, A::Error> {
        let branch = Branch::deserialize(MapAccessDeserializer::new(map))?;
        if branch.depth() > MOST_BRANCHING {
            return Err(de::Error::custom(format_args!("branches are nested past the limit of {MOST_BRANCHING}")));
        }
        Ok(match &branch.say {
            Some(prose) if branch == Branch { say: branch.say, ..Branch::default() } => Script::prose(prose),
            _ => Script::from_iter([Step::Branch(Arc::new(branch))]),
        })
    }
}

impl<'de> Deserialize<'de> for Script {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ScriptVisitor(str::parse))
    }
}
