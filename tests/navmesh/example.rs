//! The `paths` example.

#[path = "../../examples/paths/level.rs"]
mod level;

use std::path::Path;

use level::Level;

const TWO_ISLANDS: &str = "v 0 0 0\r\nv 4 0 0\r\nv 4 0 4\r\nv 0 0 4\r\nv 9 0 0\r\nv 12 0 0\r\nv 9 0 4\r\n\
                           f 1 2 3 4\r\nf -3 -2 -1\r\n";

fn answers(name: &str, text: &str, queries: &str) -> anyhow::Result<String> {
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&file, text)?;
    let mut output = Vec::new();
    Level::read(&file)?.answer_all(queries.as_bytes(), &mut output)?;
    Ok(String::from_utf8(output)?)
}

#[test]
fn a_mesh_answers_complete_partial_or_none() {
    let output = answers(
        "islands.OBJ",
        TWO_ISLANDS,
        "0 0 0 3 0 4\r\n\r\n1 0 1\t10 0 1\n1 0 1 99 0 1",
    );
    assert_eq!(output.unwrap(), "complete 5.00000\npartial 3.00000\nnone 0\n");
}

#[test]
fn any_line_ending_gives_the_same_answers() {
    for ending in ["\n", "\r\n", "\r"] {
        let mesh = TWO_ISLANDS.replace("\r\n", ending);
        let queries = ["0 0 0 3 0 4", "1 0 1 10 0 1", ""].join(ending);
        let output = answers("endings.obj", &mesh, &queries);
        assert_eq!(
            output.unwrap(),
            "complete 5.00000\npartial 3.00000\n",
            "{ending:?}"
        );
    }
}

#[test]
fn a_path_goes_round_the_notch_of_a_concave_face_from_whichever_corner_it_is_listed() {
    let horseshoe = "v 0 0 0\nv 9 0 0\nv 9 0 9\nv 6 0 9\nv 6 0 3\nv 3 0 3\nv 3 0 9\nv 0 0 9\n";
    let mut corners = ["1", "2", "3", "4", "5", "6", "7", "8"];
    for _ in 0..corners.len() {
        corners.rotate_left(1);
        for _ in 0..2 {
            corners.reverse();
            let mesh = format!("{horseshoe}f {}", corners.join(" "));
            let output = answers("horseshoe.obj", &mesh, "0 0 7 9 0 7");
            assert_eq!(output.unwrap(), "complete 13.00000\n", "{corners:?}");
        }
    }
}

#[test]
fn a_map_answers_complete_or_none() {
    let map = "type octile\nheight 2\nwidth 4\nmap\n..@.\n..@.\n";
    let output = answers("wall.map", map, "0 0 0 1\n0 0 3 0\n0 0 9 9\n");
    assert_eq!(output.unwrap(), "complete 1.00000\nnone 0\nnone 0\n");
}

#[test]
fn a_bad_query_or_file_is_named() {
    let cases = [
        (
            "short.obj",
            TWO_ISLANDS,
            "0 0 0 1 0 1\n0 0 1 1",
            "line 2 of the input: \"0 0 1 1\" is not six numbers",
        ),
        ("nan.obj", TWO_ISLANDS, "0 0 0 NaN 0 1", "not finite"),
        (
            "word.obj",
            "v 0 0 0\r\nv 1 x 0",
            "",
            "line 2: \"x\" is not a finite number",
        ),
        (
            "index.obj",
            "v 0 0 0\n\nf 1 1 7\n\n",
            "",
            "line 3: \"7\" is not one of the 1 vertices",
        ),
        (
            "bow.obj",
            "v 0 0 0\nv 4 0 4\nv 4 0 0\nv 0 0 4\nf 1 2 3 4",
            "",
            "line 5: the face's outline crosses",
        ),
        ("empty.obj", "", "", "no triangle"),
        ("level.txt", "", "", "neither"),
    ];
    for (name, text, queries, cause) in cases {
        let error = format!("{:#}", answers(name, text, queries).unwrap_err());
        assert!(error.contains(cause), "{error}");
    }
}
