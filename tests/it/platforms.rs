//! What differs from one system to the next.

use crate::support::{Sandbox, sample};

#[test]
fn names_that_windows_keeps_for_devices_work_everywhere() {
    let (home, away) = (Sandbox::new(), Sandbox::new());
    home.run(&["import", &sample("tables/sacks.csv"), "--pack", "aux", "--id", "con"]);
    assert!(home.path("packs/_aux").is_dir());
    home.run(&["check", "aux"]);
    home.run(&["new", "nul", "--pack", "aux"]);
    let backup = home.path("backup.d66").display().to_string();
    home.run(&["backup", "nul", &backup]);
    away.run(&["restore", &backup]);
    assert!(away.play("nul").now["events"].as_array().unwrap().is_empty() && away.path("packs/_aux").is_dir());
}

#[test]
fn nothing_is_written_to_the_systems_temporary_folder() {
    let sandbox = Sandbox::new();
    sandbox.run(&["sample", "in-town"]);
    for args in
        [&["backup", "in-town", "b.d66"][..], &["backup", "in-town", "b.d66"], &["restore", "b.d66", "--as", "again"]]
    {
        let nowhere = ["TMPDIR", "TMP", "TEMP"].map(|name| (name, sandbox.path("nowhere")));
        assert!(sandbox.command(args).envs(nowhere).output().unwrap().status.success(), "{args:?}");
    }
}
