//! The difference between two states, as a JSON patch (RFC 6902).
//!
//! `json_patch::diff` compares lists place by place, so a potion drunk from the top of the pack would rewrite every
//! thing below it. This one sees what has left a list or joined it.

use json_patch::jsonptr::PointerBuf;
use json_patch::{AddOperation, Patch, PatchOperation, RemoveOperation, ReplaceOperation};
use serde_json::Value;

/// `skipped` names lists whose first so many places have been left out of both.
pub fn between(from: &Value, to: &Value, skipped: &[(&str, usize)]) -> Patch {
    let mut differ = Differ { path: PointerBuf::new(), operations: Vec::new(), skipped };
    differ.compare(Some(from), Some(to));
    Patch(differ.operations)
}

struct Differ<'a> {
    skipped: &'a [(&'a str, usize)],
    path: PointerBuf,
    operations: Vec<PatchOperation>,
}

impl Differ<'_> {
    fn compare(&mut self, from: Option<&Value>, to: Option<&Value>) {
        let operation = match (from, to) {
            (Some(Value::Object(from)), Some(Value::Object(to))) => {
                for key in from.keys().chain(to.keys().filter(|key| !from.contains_key(*key))) {
                    self.compare_at(key.as_str(), from.get(key), to.get(key));
                }
                return;
            }
            (Some(Value::Array(from)), Some(Value::Array(to))) => return self.compare_lists(from, to),
            (_, None) => PatchOperation::Remove(RemoveOperation { path: self.path.clone() }),
            (None, Some(to)) => PatchOperation::Add(AddOperation { path: self.path.clone(), value: to.clone() }),
            (_, Some(to)) => PatchOperation::Replace(ReplaceOperation { path: self.path.clone(), value: to.clone() }),
        };
        self.operations.push(operation);
    }

    fn compare_at<'k>(
        &mut self,
        key: impl Into<json_patch::jsonptr::Token<'k>>,
        from: Option<&Value>,
        to: Option<&Value>,
    ) {
        if from != to {
            self.path.push_back(key);
            self.compare(from, to);
            self.path.pop_back();
        }
    }

    fn compare_lists(&mut self, mut from: &[Value], mut to: &[Value]) {
        // Whether the first of one list comes a little way down the other.
        let comes_later = |first: &[Value], other: &[Value]| {
            first.first().is_none_or(|first| other[0] != *first && other.iter().take(8).any(|it| it == first))
        };
        let mut place =
            self.skipped.iter().find(|(list, _)| *list == self.path.as_str()).map_or(0, |(_, count)| *count);
        while !from.is_empty() || !to.is_empty() {
            if !from.is_empty() && from.len() >= to.len() && comes_later(to, from) {
                self.compare_at(place, from.split_off_first(), None);
                continue;
            }
            let has_joined = !to.is_empty() && comes_later(from, to);
            self.compare_at(place, if has_joined { None } else { from.split_off_first() }, to.split_off_first());
            place += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::dice::Stream;

    #[test]
    fn a_thing_taken_from_the_top_of_a_list_is_one_operation() {
        let patch = between(&json!([{ "a": 1 }, { "b": 2 }, { "c/~": 3 }]), &json!([{ "b": 2 }, { "c/~": 4 }]), &[]);
        let expected = json!([{ "op": "remove", "path": "/0" }, { "op": "replace", "path": "/1/c~1~0", "value": 4 }]);
        assert_eq!(json!(patch), expected);
    }

    #[test]
    fn every_patch_leads_where_it_should() {
        fn any(whims: &mut Stream, depth: u32) -> Value {
            let (kind, length) = (whims.below(depth + 1), whims.below(6));
            match kind {
                0 => whims.below(3).into(),
                1 => (0..length).map(|_| (whims.below(4).to_string(), any(whims, depth - 1))).collect(),
                _ => (0..length).map(|_| any(whims, depth - 2)).collect(),
            }
        }
        let mut whims = Stream::new(13, 0);
        for _ in 0..3_000 {
            let (mut from, to) = (any(&mut whims, 4), any(&mut whims, 4));
            let patch = between(&from, &to, &[]);
            json_patch::patch(&mut from, &patch).unwrap();
            assert_eq!(from, to);
        }
    }
}
