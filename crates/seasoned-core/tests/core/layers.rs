//! The crate's four parts import one way.

use std::{
    fs,
    path::{Path, PathBuf},
};

use regex::Regex;

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

#[test]
fn no_part_imports_one_that_builds_on_it() {
    for (part, barred) in
        [("model", "capture|learn|recall"), ("capture", "learn|recall"), ("recall", "learn")]
    {
        let import = Regex::new(&format!(r"(?m)(crate::|^    )({barred})::")).unwrap();
        for file in sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(part)) {
            let found =
                import.find(&fs::read_to_string(&file).unwrap()).map(|it| it.as_str().to_owned());
            assert_eq!(found, None, "{}", file.display());
        }
    }
}
