use crate::fixture::*;

#[test]
fn frames_go_on_while_an_asset_waits_for_what_it_names() {
    let mut site = Site::new(&[
        ("level.note", "link quick.note\nlink slow.note"),
        ("quick.note", "say quick"),
        ("slow.note", "await slow disk"),
    ]);
    site.assets().set_background(true);
    let level = site.load("level.note");
    site.run_until(|site| site.assets().progress().done == 2);
    assert_eq!((site.assets().progress().total, level.is_ready()), (3, false));
    assert!(site.load("quick.note").is_ready());

    signal("slow disk");
    site.run_until(|_| level.is_ready());
    assert_eq!(site.arrived(), ["level.note", "slow.note"]);
    assert_eq!(site.assets().progress().fraction(), 1.0);
}

#[test]
fn an_edit_during_a_load_is_not_lost() {
    let mut site = Site::new(&[("a.note", "say old\nsignal half read\nawait edit made")]);
    site.assets().set_background(true);
    let a = site.load("a.note");
    await_signal("half read");
    site.edit("a.note", "say new");
    signal("edit made");
    site.run_until(|_| a.is_ready());
    assert_eq!(text(&a), "new");
}

#[test]
fn all_that_one_edit_changes_arrives_in_one_frame() {
    let mut site = Site::new(&[("base.note", "say 1"), ("user.note", "need base.note")]);
    let (user, base) = (site.load_now("user.note"), site.load_now("base.note"));
    site.assets().set_background(true);
    site.write("user.note", "need base.note\nawait user may end");
    site.edit("base.note", "say 2");
    site.run_until(|site| site.assets().progress().done == 1);
    assert_eq!(text(&base), "1");
    signal("user may end");
    site.run_until(|_| text(&base) == "2");
    assert_eq!(text(&user), "2");
}

#[test]
fn a_game_ends_without_waiting_for_a_load() {
    let site = Site::new(&[("a.note", "signal under way\nawait game gone\nneed a.note#other\nsignal loader ended")]);
    let a = site.load("a.note");
    await_signal("under way");
    drop(site);
    signal("game gone");
    await_signal("loader ended");
    assert!(!a.is_ready());
}
