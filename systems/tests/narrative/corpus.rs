//! Artemis's example sheets, from `LEVERET_CORPUS`, through the log bow.

use crate::stage::*;

fn logging(name: &str) -> Stage {
    let corpus = std::path::PathBuf::from(std::env::var_os("LEVERET_CORPUS").expect("set LEVERET_CORPUS"));
    let file = corpus.join(format!("narrative/sheets/Artemis Debug {name} Example.csv"));
    let mut stage = Stage::bare(&[]);
    let fletcher = Fletcher::new(stage.world().load_now::<Quiver>(file).unwrap());
    let archer = Archer::default().with_partitions(["Concept", "Who"]);
    stage.barks = stage.world().spawn((fletcher, LogBow::default(), archer));
    stage.run(0.0);
    stage
}

fn flags(stage: &Stage) -> Vec<Word> {
    stage.game.world().resource::<Goddess>().unwrap().flags().map(|(name, _)| name.clone()).collect()
}

fn playing(stage: &Stage) -> Option<&str> {
    Some(stage.game.world().playing(stage.barks)?.arrow.id.as_str())
}

#[test]
#[ignore = "needs LEVERET_CORPUS"]
fn the_scrappy_sheet_plays_its_exchange() {
    let mut stage = logging("Scrappy");
    assert_eq!((stage.held().split(' ').count(), flags(&stage).len(), stage.faults()), (4, 4, String::new()));
    stage.set("In_Danger", false);
    stage.set("WhoDying", "Chris");
    let mut say = |who, concept| stage.attempt(&Attempt::default().with("Who", who).with("Concept", concept));
    let deliveries =
        [say("Chris", "Dying"), say("Kyle", "FriendDying"), say("Kyle", "FriendDying"), say("Kyle", "KyleChrisHurtA")];
    assert_eq!(deliveries, [Delivery::Sent, Delivery::Sent, Delivery::Queued, Delivery::Queued]);
    for id in ["KyleAnyoneHurt", "KyleChrisHurtA", "KyleChrisHurtB"] {
        assert_eq!(playing(&stage), Some(id));
        stage.run(0.31);
    }
    assert_eq!(playing(&stage), None);
}

#[test]
#[ignore = "needs LEVERET_CORPUS"]
fn the_large_sheet_plays_all_its_arrows_by_priority() {
    let mut stage = logging("Large");
    assert_eq!((flags(&stage).len(), stage.world().take_faults().len()), (29, 1));
    let (anything, mut played) = (flags(&stage).into_iter().fold(Attempt::default(), Attempt::with_all), Vec::new());
    while stage.attempt(&anything) == Delivery::Sent {
        played.push(playing(&stage).unwrap().to_owned());
        stage.run(2.0);
    }
    assert_eq!(played.len(), 32);
    assert_eq!(played[..3], ["Test_Debug_005", "Test_Debug_006", "Test_Debug_011"]);
}
