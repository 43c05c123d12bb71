use serde::Deserialize;

/// How a level's map is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Look {
    pub walls: Option<Hue>,
    pub ground: Option<Hue>,
    pub floor: char,
    pub rock: char,
}

impl Default for Look {
    fn default() -> Self {
        Self { walls: None, ground: None, floor: '·', rock: '░' }
    }
}

/// One of a terminal's own colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Hue {
    Red,
    Yellow,
    Green,
    Cyan,
    Blue,
    Magenta,
    Grey,
}
