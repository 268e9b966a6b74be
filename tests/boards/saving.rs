//! Files named by `-o`.

use std::fs;
use std::io::Write;

use crate::support::{command, run};

const CASE: &str = "4\n1 2 3 4\n3 1 4 2\n";

#[test]
fn a_file_is_written_whole_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("flow.dot");
    let to_file = ["dot", "-o", path.to_str().unwrap()];
    assert_eq!(run(&to_file, CASE).answer(), "");
    run(&to_file, format!("5\n1 5 2 4 3\n3 1 4 2 5\n{CASE}4\n1 2")).exits(2);
    assert_eq!(
        fs::read_to_string(&path).unwrap(),
        run(&["dot"], CASE).answer()
    );
    assert_eq!(
        folder.path().read_dir().unwrap().count(),
        1,
        "a draft is left"
    );

    let nowhere = folder.path().join("missing/flow.dot");
    run(&["dot", "-o", nowhere.to_str().unwrap()], CASE)
        .exits(2)
        .says("cannot write to");
}

#[test]
fn a_killed_run_leaves_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("flow.dot");
    let mut child = command(&["dot", "-o", path.to_str().unwrap()])
        .spawn()
        .unwrap();
    // More than the pipe and the reader's buffer hold, so the first graph has been written.
    let file = CASE.to_owned() + &"\n".repeat(2 << 20);
    let input = child.stdin.as_mut().unwrap();
    input.write_all(file.as_bytes()).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn the_input_is_not_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let [path, alias] = ["cases.txt", "./cases.txt"].map(|name| folder.path().join(name));
    fs::write(&path, CASE).unwrap();
    run(
        &["dot", path.to_str().unwrap(), "-o", alias.to_str().unwrap()],
        "",
    )
    .exits(2)
    .says("it is the input");
    assert_eq!(fs::read_to_string(&path).unwrap(), CASE);
}

#[test]
fn a_read_only_file_is_replaced_only_by_who_may_write_to_it() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut permissions = file.as_file().metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&file, permissions.clone()).unwrap();
    let may_write = fs::write(&file, "").is_ok();
    run(&["dot", "-o", file.path().to_str().unwrap()], CASE).exits(if may_write { 0 } else { 2 });
    assert_eq!(fs::metadata(&file).unwrap().permissions(), permissions);
}

#[cfg(target_os = "linux")]
#[test]
fn a_stream_that_the_shell_appends_to_keeps_its_start() {
    let mut log = tempfile::NamedTempFile::new().unwrap();
    writeln!(log, "earlier").unwrap();
    let status = command(&["dot", "data/sample.txt", "-o", "/dev/stdout"])
        .stdout(fs::File::options().append(true).open(&log).unwrap())
        .status();
    assert!(status.unwrap().success());
    assert!(
        fs::read_to_string(&log)
            .unwrap()
            .starts_with("earlier\ndigraph")
    );
}

#[test]
fn the_name_of_a_picture_gets_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("flow.svg");
    run(&["dot", "-o", path.to_str().unwrap()], CASE)
        .exits(0)
        .says("dot -Tsvg");
}

#[cfg(unix)]
#[test]
fn a_link_is_written_through_though_its_target_is_not_there_yet() {
    use std::os::unix::fs::symlink;

    for (command, flag, start) in [("dot", "-o", "digraph"), ("plan", "--svg", "<")] {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        fs::create_dir(path("runs")).unwrap();
        symlink("runs/last", path("latest")).unwrap();
        symlink("first", path("runs/last")).unwrap();
        run(&[command, flag, path("latest").to_str().unwrap()], CASE).answer();
        assert!(path("latest").is_symlink() && path("runs/last").is_symlink());
        assert!(
            fs::read_to_string(path("runs/first"))
                .unwrap()
                .starts_with(start)
        );

        symlink("circle", path("circle")).unwrap();
        run(&[command, flag, path("circle").to_str().unwrap()], CASE).exits(2);
    }
}

#[cfg(unix)]
#[test]
fn a_folder_that_cannot_be_written_is_named_as_the_cause() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    let save = |name| run(&["dot", "-o", path(name).to_str().unwrap()], CASE);
    save("missing/flow.dot")
        .exits(2)
        .says("missing does not exist");
    save("flow.dot").answer();
    save("flow.dot/inner").exits(2).says("in the folder");

    let set_mode = |mode| fs::set_permissions(&folder, fs::Permissions::from_mode(mode)).unwrap();
    set_mode(0o555);
    let (may_write, saved) = (fs::write(path("probe"), "").is_ok(), save("flow.dot"));
    set_mode(0o755);
    if !may_write {
        saved.exits(2).says("no new file can be made in the folder");
    }
}
