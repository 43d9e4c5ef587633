//! Agents on awkward ground: narrow passages, dead ends, and floors above each other.

use foewise::glam::Quat;
use foewise_testkit::obj::Soup;

use crate::stage::{Stage, at};

#[test]
fn it_finds_a_passage_that_is_narrower_than_its_berth_round_corners() {
    // It aims just outside the passage, and this far out, rounding keeps it from sliding off the jamb.
    for degrees in 0..90 {
        let place = |point| Quat::from_rotation_y((degrees as f32).to_radians()) * point + at(5000.0, 5000.0);
        let mut soup = Soup::floors(&[
            [-9.0, -9.0, 0.0, 9.0],
            [0.0, 0.0, 2.0, 0.1],
            [2.0, -9.0, 9.0, 9.0],
        ]);
        soup.vertices
            .iter_mut()
            .for_each(|vertex| *vertex = place(*vertex));
        let mut stage = Stage::of(&soup, 1);
        let agent = stage.walker(place(at(-8.0, 0.0)), place(at(3.7, 0.6)));
        stage.run_until(10.0, |stage| stage.have_arrived(&[agent]));
    }
}
