//! Whatever happens to one or two of a campaign's files, nothing that the others hold is lost.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::Session;
use crate::codex::Source;
use crate::dice::Stream;
use crate::game::{Given, Revise, Saved, Seq};
use crate::rules::tests::random::Wanderer;
use crate::rules::tests::seeds;
use crate::state::Settings;
use crate::store::{NewCampaign, Store};

type Files = BTreeMap<PathBuf, Vec<u8>>;

fn files_in(folder: &Path) -> Files {
    let all = walkdir::WalkDir::new(folder).into_iter().flatten().filter(|it| it.file_type().is_file());
    let read = |path: &Path| (path.strip_prefix(folder).unwrap().to_owned(), fs::read(path).unwrap());
    all.filter(|it| it.file_name() != "lock").map(|it| read(it.path())).collect()
}

/// A campaign's files after each of three sittings, and the game after every answer.
struct Played {
    sittings: Vec<Files>,
    games: BTreeMap<Seq, Saved>,
}

fn played() -> Played {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::at(Some(folder.path().to_owned())).unwrap();
    let sheet = Source::new("sheet", include_str!("../../tests/samples/sheets/wren.toml")).parse().ok();
    let new =
        NewCampaign { name: "Wren".into(), seed: Some(4), settings: Settings::default(), sheet, ..Default::default() };
    store.create(&new).unwrap();
    let (mut played, mut wanderer) = (Played { sittings: Vec::new(), games: BTreeMap::new() }, Wanderer::new(4));
    for _ in 0..3 {
        let mut session = Session::open(&store, "Wren").unwrap();
        for turn in 0..25 {
            match turn {
                1 => session.answer(Given::Edit("hp 500".into())),
                7 | 8 | 15 => session.undo(),
                16 => session.revise(Revise::Redo),
                20 => session.answer(Given::Edit("xp +1".into())),
                _ => session.answer(session.game().consult(&mut wanderer).unwrap()),
            }
            .unwrap();
            played.games.insert(session.saved().progress.records, session.saved().clone());
        }
        session.close().unwrap();
        played.sittings.push(files_in(&store.folder_of("Wren").unwrap()));
    }
    played
}

/// Spoils one file in one of the ways that disks, editors and sync tools do. Returns what it did.
fn spoil(files: &mut Files, played: &Played, whims: &mut Stream) -> String {
    let name = files.keys().nth(whims.below(files.len() as u32) as usize).unwrap().clone();
    let mut bytes = files.remove(&name).unwrap();
    let at = whims.below(bytes.len().max(1) as u32) as usize;
    let end = bytes.len().min(at + 1 + whims.below(3_000) as usize);
    let way = ["removed", "stale", "cut short", "emptied", "holed", "CRLF"][whims.below(6) as usize];
    match way {
        "removed" => return format!("{name:?} removed"),
        "stale" => {
            let is_alike = |other: &Path| (other.parent(), other.extension()) == (name.parent(), name.extension());
            let older = &played.sittings[whims.below(2) as usize];
            let (old_name, old) = older.get_key_value(&name).or(older.iter().find(|it| is_alike(it.0))).unwrap();
            files.insert(old_name.clone(), old.clone());
            return format!("{name:?} stale");
        }
        "cut short" => bytes.truncate(at),
        "emptied" => bytes.clear(),
        "holed" => bytes[at..end].fill(0),
        _ => bytes = bytes.split(|&byte| byte == b'\n').collect::<Vec<_>>().join(&b"\r\n"[..]),
    }
    files.insert(name.clone(), bytes);
    format!("{name:?} {way} at {at}")
}

/// The lines that some files hold whole. It is worked out apart from the code under test.
fn lines_in(files: &Files) -> BTreeSet<Vec<u8>> {
    let text = |(name, bytes): (&PathBuf, &Vec<u8>)| match name.extension()?.to_str()? {
        "jsonl" => Some(bytes.clone()),
        "gz" => {
            let mut text = Vec::new();
            flate2::read::GzDecoder::new(&bytes[..]).read_to_end(&mut text).ok().map(|_| text)
        }
        _ => None,
    };
    let all: Vec<_> = files.iter().filter_map(text).collect();
    all.iter().flat_map(|text| text.split(|&byte| byte == b'\n')).map(|line| line.trim_ascii().to_vec()).collect()
}

fn check(played: &Played, seed: u64) {
    let whole = played.sittings.last().unwrap();
    let (mut left, mut whims) = (whole.clone(), Stream::new(seed, 0));
    let what: Vec<_> = (0..1 + (seed % 4).min(1)).map(|_| spoil(&mut left, played, &mut whims)).collect();
    let what = format!("seed {seed}: {what:?}");
    let root = tempfile::tempdir().unwrap();
    let (store, folder) = (Store::at(Some(root.path().to_owned())).unwrap(), root.path().join("campaigns/wren"));
    fs::create_dir_all(folder.join("backups")).unwrap();
    left.iter().for_each(|(name, bytes)| fs::write(folder.join(name), bytes).unwrap());

    let mut admits_a_loss = false;
    if Session::open(&store, "Wren").is_err() || store.recovery("Wren").is_ok() {
        admits_a_loss = store.recovery("Wren").unwrap_or_else(|why| panic!("{what}: {why:#}")).loses_something();
        store.recover("Wren").unwrap();
    }
    let mut session = Session::open(&store, "Wren").unwrap_or_else(|why| panic!("{what}: {why:#}"));
    let history = fs::read(&session.history().path).unwrap();
    let (held, recovered) = (lines_in(&left), lines_in(&Files::from([("history.jsonl".into(), history)])));
    let all: Vec<_> = whole[Path::new("history.jsonl")].trim_ascii().split(|&byte| byte == b'\n').collect();

    // The game stands where the TOML files or the unbroken records leave it, whichever is further.
    let is_whole = |name: &str| {
        let without_returns = |bytes: &Vec<u8>| bytes.iter().copied().filter(|&byte| byte != b'\r').collect::<Vec<_>>();
        left.get(Path::new(name)).map(without_returns).as_ref() == whole.get(Path::new(name))
    };
    let unbroken = all.iter().take_while(|line| held.contains(**line)).count();
    assert!(unbroken == all.len() || (is_whole("run.toml") && is_whole("campaign.toml")), "{what}: three are spoilt");
    let (now, then) = (session.saved(), &played.games[&(all.len() as Seq)]);
    assert!(now.checkpoint == then.checkpoint && now.progress.answers == then.progress.answers, "{what}");
    // A record that no file holds may be made again by the rules, which cannot tell its time.
    let timeless = |line: &[u8]| serde_json::from_slice(line).ok().map(|it| crate::game::Record { at: None, ..it });
    let is_remade = |line: &[u8]| recovered.iter().any(|it| timeless(it) == timeless(line));
    for (seq, line) in (1..).zip(&all) {
        assert!(
            recovered.contains(*line) || (!held.contains(*line) && (admits_a_loss || is_remade(line))),
            "{what}: record {seq} (held: {}, a loss admitted: {admits_a_loss})",
            held.contains(*line)
        );
    }

    let given = session.game().consult(&mut Wanderer::new(seed)).unwrap();
    session.answer(given).and_then(|()| session.undo()).unwrap_or_else(|why| panic!("{what}: {why}"));
    session.close().unwrap();
    let (saved, history, codex) = store.as_found("Wren").unwrap();
    let report = crate::review::verify(codex, &saved, &history).unwrap();
    assert!(report.difference.is_none() && (admits_a_loss || report.unchecked.is_empty()), "{what}: {report:?}");
}

#[test]
fn any_one_or_two_files_are_spoilt_and_nothing_that_the_rest_hold_is_lost() {
    use rayon::prelude::*;
    let played = played();
    seeds(80).into_par_iter().for_each(|seed| check(&played, seed));
}
