//! Plays a small scene for each system, tells what happens, and draws it under `target/demo/`.

mod interaction;
mod nav;
mod picture;
mod tiles;

use std::path::Path;

use anyhow::Result;

use picture::Picture;

/// Each scene's file name and title, and the function that plays it.
type Scene = (&'static str, &'static str, fn() -> Result<Picture>);

fn main() -> Result<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("target/demo");
    std::fs::create_dir_all(&folder)?;
    for (name, title, play) in [interaction::SCENES, tiles::SCENES, nav::SCENES].concat() {
        println!("== {title} ==");
        let picture = play()?;
        std::fs::write(folder.join(format!("{name}.svg")), picture.animation())?;
        std::fs::write(folder.join(format!("{name}-stills.svg")), picture.stills())?;
        println!("Picture: target/demo/{name}.svg, or {name}-stills.svg without animation\n");
    }
    Ok(())
}
