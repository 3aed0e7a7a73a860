//! Finds the command with which a repository runs its tests.

use std::{fs, path::Path};

/// A file, what it must hold, and the command. A project's own entry point comes before its language's.
const SIGNS: &[(&str, &str, &str)] = &[
    ("justfile", "\ntest:", "just test"),
    ("Makefile", "\ntest:", "make test"),
    ("mise.toml", "[tasks.test]", "mise run test"),
    ("Cargo.toml", "[workspace]", "cargo test --workspace"),
    ("Cargo.toml", "", "cargo test"),
    ("go.mod", "", "go test ./..."),
    ("package.json", "\"test\":", "npm test"),
    ("pytest.ini", "", "pytest"),
    ("conftest.py", "", "pytest"),
    ("pyproject.toml", "pytest", "pytest"),
    ("setup.cfg", "pytest", "pytest"),
    ("requirements-dev.txt", "pytest", "pytest"),
    ("requirements.txt", "pytest", "pytest"),
    ("manage.py", "", "python3 manage.py test"),
    ("tox.ini", "", "tox"),
    ("gradlew", "", "./gradlew test"),
    ("mvnw", "", "./mvnw test"),
    ("pom.xml", "", "mvn test"),
    (".rspec", "", "bundle exec rspec"),
    ("Rakefile", "test", "bundle exec rake test"),
    ("mix.exs", "", "mix test"),
    ("Package.swift", "", "swift test"),
    ("composer.json", "\"test\":", "composer test"),
    ("Makefile", "\ncheck:", "make check"),
    ("test.sh", "", "sh test.sh"),
];

/// A command, a file that says that it is run another way here, and that way.
const VARIANTS: &[(&str, &str, &str)] = &[
    ("npm test", "pnpm-lock.yaml", "pnpm test"),
    ("npm test", "yarn.lock", "yarn test"),
    ("npm test", "bun.lock", "bun run test"),
    ("pytest", "uv.lock", "uv run pytest"),
    ("pytest", "poetry.lock", "poetry run pytest"),
    ("pytest", ".venv/bin/pytest", ".venv/bin/pytest"),
];

pub fn find(root: &Path) -> Option<&'static str> {
    let holds = |file: &str, sign: &str| {
        let text =
            fs::read(root.join(file)).map(|it| format!("\n{}", String::from_utf8_lossy(&it)));
        // `npm init` writes a script that only fails.
        text.is_ok_and(|text| text.contains(sign) && !text.contains("no test specified"))
    };
    let (.., command) = SIGNS.iter().find(|(file, sign, _)| holds(file, sign))?;
    let variant =
        VARIANTS.iter().find(|(usual, file, _)| usual == command && root.join(file).exists());
    Some(variant.map_or(command, |it| it.2))
}
