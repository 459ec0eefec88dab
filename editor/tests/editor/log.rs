//! The Log panel.

use egui::OutputCommand;
use egui_kittest::kittest::Queryable;
use leveret_assets::WorldAssets;
use leveret_core::{LogEntry, LogLevel};
use leveret_editor::{Editor, Tab};

use crate::narrative::fill;
use crate::rig::{Rig, SCENE};

fn showing_log(mut rig: Rig) -> Rig {
    rig.desk().reveal(Tab::Log);
    rig.frames(2);
    rig
}

fn copied(rig: &mut Rig, button: &str) -> String {
    rig.get_by_label(button).click();
    rig.step();
    let text = |command: &_| if let OutputCommand::CopyText(text) = command { Some(text.clone()) } else { None };
    rig.output().platform_output.commands.iter().find_map(text).unwrap()
}

#[test]
fn messages_are_counted_filtered_copied_and_cleared() {
    let mut rig = Rig::new("children: {}");
    rig.control(|editor, game| editor.set_open(game, false));
    rig.world().log(LogLevel::Info, "the gate opens");
    for _ in 0..3 {
        rig.world().log(LogLevel::Warning, "the gate sticks");
        rig.world().log(LogLevel::Error, "no key");
        rig.frames(1);
    }
    rig.control(|editor, game| editor.set_open(game, true));
    let mut rig = showing_log(rig);
    assert_eq!(rig.query_all_by_label("×3").count(), 2);

    fill(&mut rig, "Search the log", "GATE");
    assert_eq!(
        copied(&mut rig, "Copy"),
        "Info in frame 1: the gate opens\nWarning in frame 3, 3 times: the gate sticks\n"
    );
    rig.click("Info 1");
    assert!(rig.shows("the gate sticks") && !rig.shows("the gate opens") && !rig.shows("no key"));
    rig.click("Clear");
    assert!(rig.shows("The log is empty"));
}

#[test]
fn a_long_message_is_cut_in_the_list_and_whole_when_clicked() {
    let mut rig = showing_log(Rig::new("children: {}"));
    let message = Vec::from_iter((1..=9).map(|number| format!("step {number}"))).join("\r\n");
    rig.world().log(LogLevel::Error, &message);
    rig.frames(2);
    assert!(rig.shows("step 4") && rig.shows("and 5 more lines") && !rig.shows("step 9"));
    rig.click("step 2");
    assert!(rig.shows("step 9"));
    assert_eq!(copied(&mut rig, "Copy message"), message);
}

#[test]
fn chatter_is_bounded_and_pushes_no_error_out() {
    let mut rig = showing_log(Rig::new("children: {}"));
    let chatter = (0..3000).map(|number| LogEntry::new(LogLevel::Info, format!("tick {number}")));
    let huge = (0..50).map(|number| LogEntry::new(LogLevel::Warning, format!("{number}{}", "é".repeat(50_000))));
    let messages = Vec::from_iter([LogEntry::new(LogLevel::Error, "no key")].into_iter().chain(huge).chain(chatter));
    rig.control(|editor, game| editor.log(game, &messages));
    rig.frames(3);
    assert!(rig.shows("Info 1000") && rig.shows("Warnings 31") && rig.shows("Errors 1") && rig.shows("tick 2999"));
}

#[test]
fn a_files_fault_stands_until_it_is_mended() {
    let scene = "Fletcher: {source: barks.csv}\nchildren: {crate: {from: crate.yaml}}";
    let sheet = |priority| format!("ID,Priority Value,Flags,How to handle busy\nHello,{priority},,");
    let rig = Rig::with(&[(SCENE, scene), ("crate.yaml", "Transform:"), ("barks.csv", &sheet("high"))], |_| {});
    let mut rig = showing_log(rig);
    rig.control(Editor::play);
    let save = |rig: &mut Rig, name, text: &str| {
        std::fs::write(rig.file(name), text).unwrap();
        rig.world().assets().reload(name);
        rig.frames(3);
    };
    save(&mut rig, "crate.yaml", "# A crate\nTransform: {scael: 2}");
    rig.world().log(LogLevel::Info, "Burdock: Night watch. Ears up, voices down.");
    rig.world().log(LogLevel::Error, "the microscene of `/level/night`: there is no `../fox`\n  in the step `rounds`");
    rig.frames(1);
    rig.click("  in the step `rounds`");
    rig.picture("log");
    rig.click("Clear");
    assert!(rig.shows("2 faults stand") && rig.shows("crate.yaml, line 2") && rig.shows("scael"));
    assert!(rig.shows("barks.csv, line 2"));

    save(&mut rig, "crate.yaml", "Transform: {scale: 2}");
    assert!(rig.shows("1 fault stands") && !rig.shows("scael"));
    save(&mut rig, "barks.csv", &sheet("1"));
    assert!(!rig.shows("mended"));
}
