//! Files that the program writes: checked first, replaced whole, and never its own input.

use crate::desk::Desk;

#[test]
fn an_output_never_takes_the_place_of_the_brain() {
    let desk = Desk::new();
    let before = desk.read("paper");
    for arguments in [
        "export paper --csv paper",
        "export paper --uf2 ./paper",
        "prove paper --course-out paper",
        "train --from paper --curve paper",
        "train --out new --curve ./new",
    ] {
        desk.refuses(arguments, &["would overwrite"]);
    }
    assert_eq!((desk.read("paper"), desk.file_count()), (before, 2));
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_the_work() {
    let desk = Desk::new();
    let before = desk.read("paper");
    let endless = "train --learner q --decisions 18446744073709551615";
    desk.refuses(&format!("{endless} --out nowhere/b"), &["cannot write nowhere/b"]);
    desk.refuses(&format!("{endless} --out paper --curve ."), &["directory"]);
    assert_eq!((desk.read("paper"), desk.file_count()), (before, 2));
}

#[cfg(unix)]
#[test]
fn an_output_that_is_standard_output_adds_to_what_is_there() {
    let desk = Desk::new();
    for name in ["-", "/dev/stdout"] {
        desk.write("log", "earlier\n");
        let log = std::fs::File::options().append(true).open(desk.path("log")).unwrap();
        let mut command = desk.command(&format!("train --episodes 2 --curve {name} --json"));
        assert!(command.stdout(log).output().unwrap().status.success());
        let log = String::from_utf8(desk.read("log")).unwrap();
        let starts: Vec<_> = log.lines().map(|line| &line[..2]).collect();
        assert_eq!((starts, desk.file_count()), (vec!["ea", "ep", "1,", "2,", "{\""], 3));
    }
}

#[cfg(unix)]
#[test]
fn replacing_a_file_follows_links_and_keeps_permissions() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};

    let desk = Desk::new();
    let mode = |name| desk.path(name).metadata().unwrap().permissions().mode() & 0o777;
    fs::set_permissions(desk.path("paper"), Permissions::from_mode(0o640)).unwrap();
    symlink("paper", desk.path("link")).unwrap();
    symlink("new", desk.path("dangling")).unwrap();
    desk.refuses("export paper --csv link", &["would overwrite"]);
    desk.run("train --decisions 5 --out link --curve dangling");
    assert!(desk.path("link").is_symlink() && desk.path("dangling").is_symlink());
    assert_eq!(desk.json("info paper")["decisions"], 5);
    assert_eq!([mode("paper"), mode("new")], [0o640, mode("proved")]);

    fs::set_permissions(desk.path("paper"), Permissions::from_mode(0o444)).unwrap();
    desk.refuses("train --out paper", &["read-only"]);
}
