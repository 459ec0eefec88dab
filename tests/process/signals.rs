//! Ctrl-C, `kill` and a closed terminal.

use crate::launch::{Running, Site};

crate::tests! {
    each_signal_saves,
    an_ignored_signal_stays_ignored_and_the_others_still_save,
    a_repeated_hangup_or_kill_waits_for_the_frame,
    a_second_ctrl_c_ends_a_stuck_frame,
}

const SIGNALS: [&str; 3] = ["INT", "TERM", "HUP"];

/// Games inherit what this process ignores, and `nohup` or a script's `&` may have started it.
#[allow(unsafe_code, reason = "sets how signals are handled")]
pub fn stop_ignoring() {
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
        // SAFETY: the default action runs none of our code.
        unsafe { libc::signal(signal, libc::SIG_DFL) };
    }
}

#[track_caller]
fn expect_save(site: &Site, game: Running) {
    assert_eq!(game.finish(), Some(130));
    site.run("--headless --frames 1 --load a.save").success();
}

fn each_signal_saves() {
    for signal in SIGNALS {
        let site = Site::new();
        let mut game = site.start("--headless --tell --save a.save");
        game.await_line("period 3");
        game.signal(signal);
        expect_save(&site, game);
    }
}

fn an_ignored_signal_stays_ignored_and_the_others_still_save() {
    for (ignored, heard) in [("INT", "TERM"), ("HUP", "TERM"), ("TERM", "HUP")] {
        let site = Site::new();
        let script = format!("trap '' {ignored}; exec \"$0\" --headless --step --save a.save");
        let mut game = Running::of(site.command("sh").arg("-c").arg(script).arg(std::env::current_exe().unwrap()));
        game.await_line("waiting");
        game.signal(ignored);
        game.press_enter();
        game.await_line("waiting");
        game.signal(heard);
        expect_save(&site, game);
    }
}

fn a_repeated_hangup_or_kill_waits_for_the_frame() {
    let site = Site::new();
    let mut game = site.start("--headless --step --save a.save");
    game.await_line("waiting");
    for signal in ["HUP", "HUP", "TERM", "TERM"] {
        game.signal(signal);
    }
    expect_save(&site, game);
}

fn a_second_ctrl_c_ends_a_stuck_frame() {
    let site = Site::new();
    let mut game = site.start("--headless --step --save a.save");
    game.await_line("waiting");
    // Two that are sent at once can arrive as one.
    while game.is_running() {
        game.signal("INT");
    }
    assert_eq!((game.finish(), site.path("a.save").exists()), (Some(130), false));
}
