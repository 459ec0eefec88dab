//! The way through. It finds every clover, and on purpose falls in the river once and is caught once.

use leveret::prelude::*;

use crate::player::{Outcome, Player};

pub fn play(player: &mut Player) -> Outcome {
    [opening, meadow, river, orchard, rest, yard, mill, hilltop].into_iter().try_for_each(|stretch| stretch(player))
}

pub fn opening(player: &mut Player) -> Outcome {
    player.note("The title and the opening");
    player.choose("menus/title/New game")?;
    player.wait_for_mode("Cutscene")?;
    player.wait_for_mode("Playing")
}

fn meadow(player: &mut Player) -> Outcome {
    player.note("Four clovers, and the toad");
    player.run(&[[4.0, -9.0], [7.0, -9.5]])?;
    player.hop([9.5, -9.5])?;
    player.run(&[[11.0, -9.5], [-7.0, -12.0]])?;
    player.hop([-9.0, -12.5])?;
    player.hop([-10.0, -15.0])?;
    player.run(&[[-11.0, -17.0], [-11.5, -27.0], [-3.0, -26.6]])?;
    player.talk("meadow/Old Moss", &[1, 0, 1])
}

fn river(player: &mut Player) -> Outcome {
    player.note("A swim, and the rafts");
    player.run(&[[-1.0, -27.0]])?;
    player.press_on([-4.0, -40.0], |player| player.is_in("Cutscene"))?;
    player.wait_for_mode("Playing")?;

    let [first, second, third] = ["river/first raft", "river/second raft", "river/third raft"];
    player.run(&[[0.0, -29.5]])?;
    player.wait_until(|player| player.place(first).z > -32.0)?;
    player.hop_onto(first)?;
    player.wait_until(|player| player.place(first).z < -36.0)?;
    player.hop([0.0, -39.0])?;
    player.run(&[[1.2, -40.0], [0.0, -41.5]])?;
    player.wait_until(|player| player.place(second).x < 0.5 && player.velocity(second).x <= 0.0)?;
    player.hop_onto(second)?;
    player.wait_until(|player| player.place(second).x > 8.9)?;
    player.run(&[[9.0, -43.6]])?;
    player.hop_onto(third)?;
    player.wait_until(|player| player.place(third).x < -8.9)?;
    player.hop([-9.0, -51.0])
}

fn orchard(player: &mut Player) -> Outcome {
    player.note("The crate, the plates and the gate");
    player.run(&[[-3.0, -53.5], [9.2, -60.6]])?;
    player.hop([9.2, -62.0])?;
    player.hop([11.5, -62.5])?;
    player.run(&[[11.5, -62.5], [8.0, -58.0], [-3.0, -57.5]])?;
    player.run_into("orchard/step", |player| player.place("orchard/step").z < -65.3)?;
    player.hop_onto("orchard/step")?;
    player.hop([-3.0, -67.5])?;

    let [crate_, pumpkin] = ["orchard/weights/crate", "orchard/weights/pumpkin"];
    player.run(&[[-12.6, -72.5], [-12.6, -78.0], [-2.0, -71.5], [0.0, -72.5], [0.0, -74.0]])?;
    player.run_into(crate_, |player| player.place(crate_).x < -5.7)?;
    player.run(&[[-4.5, -72.3], [-6.0, -72.3]])?;
    player.run_into(crate_, |player| player.place(crate_).z < -80.5)?;
    player.run(&[[4.0, -71.0], [6.0, -71.0]])?;
    player.run_into(pumpkin, |player| player.is_in("Cutscene"))?;
    player.wait_for_mode("Playing")?;
    player.run(&[[3.0, -80.0], [0.0, -86.0]])
}

fn rest(player: &mut Player) -> Outcome {
    player.note("Saving, leaving and continuing");
    for item in ["Save", "Back to the title"] {
        player.wait(0.5)?;
        player.tap("pause", GamepadButton::Start);
        player.choose(&format!("menus/pause/{item}"))?;
    }
    player.wait_for_mode("Title")?;
    player.choose("menus/title/Continue")?;
    player.wait_for_mode("Playing")
}

fn yard(player: &mut Player) -> Outcome {
    player.note("An arrest, and the crank");
    player.run(&[[0.0, -91.0], [-7.5, -95.0], [-7.5, -99.0]])?;
    player.run_into("yard/cook", |player| player.is_in("Cutscene"))?;
    player.wait_for_mode("Playing")?;

    // She is faster than they are, so from here she only hides to throw them off.
    player.run(&[[0.0, -91.0], [8.0, -93.0]])?;
    player.wait_until(|player| player.place("yard/cook").x < -2.0)?;
    player.run(&[[7.5, -98.0], [2.0, -105.0], [6.0, -111.0], [6.0, -115.0], [-3.0, -115.0], [-16.5, -116.0]])?;
    player.run(&[[-15.0, -119.0]])?;
    player.wait_until(|player| player.place("yard/sergeant").x > -8.0)?;
    player.run(&[[-9.0, -116.0], [6.0, -115.0], [9.6, -119.5], [7.0, -124.5], [0.0, -124.5], [0.0, -131.0]])
}

fn mill(player: &mut Player) -> Outcome {
    player.note("The miller and the wheel");
    player.run(&[[3.6, -139.5]])?;
    player.talk("mill/Teasel", &[1])?;
    player.run(&[[0.0, -142.3]])?;
    let gondolas = ["first", "second", "third", "fourth"].map(|name| format!("mill/wheel/{name}"));
    let lowest = |player: &Player| gondolas.iter().find(|gondola| player.place(gondola).y < 4.5);
    player.wait_until(|player| lowest(player).is_some())?;
    let gondola = lowest(player).ok_or("no gondola came")?;
    player.hop_onto(gondola)?;
    player.wait_until(|player| player.place(gondola).y > 11.3)?;
    player.hop([0.0, -147.5])
}

fn hilltop(player: &mut Player) -> Outcome {
    player.note("The ending");
    player.run(&[[-10.0, -148.0]])?;
    player.press_on([0.0, -163.0], |player| player.is_in("Cutscene"))?;
    player.wait_for_mode("Ending")?;
    player.wait(2.0)
}
