//! Asks the user before something is changed.

use std::io::{self, Write};

use clap::Args;

#[derive(Args)]
pub struct Asker {
    /// Answer yes without being asked
    #[arg(long, short)]
    pub yes: bool,
}

impl Asker {
    /// With no one there to answer, the answer is no.
    pub fn agrees(&self, question: &str) -> io::Result<bool> {
        write!(io::stderr(), "{question} [y/N] ")?;
        let mut answer = String::new();
        if self.yes || io::stdin().read_line(&mut answer)? == 0 {
            writeln!(io::stderr(), "{}", if self.yes { "yes" } else { "no" })?;
        }
        Ok(self.yes || ["y", "yes"].contains(&&*answer.trim().to_lowercase()))
    }
}
