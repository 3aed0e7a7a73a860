//! `seasoned serve`: the HTTP API.

use std::{net::SocketAddr, num::NonZeroU32, panic::resume_unwind, thread};

use anyhow::Result;
use clap::{Args, builder::FalseyValueParser};
use seasoned_server::Server;
use serde_json::json;
use tokio::runtime::Runtime;

use crate::{
    facts::FactOptions,
    intake::Keeping,
    options::Options,
    output::{Output, note},
    signals::stopped,
    values::address,
};

#[derive(Args)]
#[command(after_help = "\
Until the store has an API key, it listens on loopback only, and serves this machine as the tenant
and project that the options name. From the first key on, every request needs one.")]
pub struct Serve {
    /// The address and port, or a port on this machine; 0 picks a free one
    #[arg(long, env = "SEASONED_LISTEN", default_value = "127.0.0.1:7878", value_name = "ADDR")]
    #[arg(value_parser = address)]
    listen: SocketAddr,
    /// Requests a second for each key [default: 1000, and no limit without keys]
    #[arg(long, env = "SEASONED_RATE_LIMIT", value_name = "N")]
    rate_limit: Option<NonZeroU32>,
    /// The most bytes in a request's body [default: 8388608]
    #[arg(long, env = "SEASONED_MAX_BODY", value_name = "BYTES")]
    max_body: Option<usize>,
    #[command(flatten)]
    keeping: Keeping,
    /// Also serve what is known about users, under /v1/facts and over MCP
    #[arg(long, env = "SEASONED_FACTS", value_parser = FalseyValueParser::new())]
    facts: bool,
    #[command(flatten)]
    fact_options: FactOptions,
}

impl Serve {
    /// On a runtime of its own: the other commands' has one worker, and one trace for the whole run.
    pub fn run(self, options: &Options, out: &Output) -> Result<()> {
        let serve = || Runtime::new()?.block_on(self.serve(options, out));
        thread::scope(|scope| scope.spawn(serve).join()).unwrap_or_else(|it| resume_unwind(it))
    }

    async fn serve(self, options: &Options, out: &Output) -> Result<()> {
        let builder = self.keeping.add_to(options.builder().clear_environment());
        let mut builder = options.embedding.add_to(builder).await?;
        if self.facts {
            // A request may ask for its answer to be worded, if there is a model to do it.
            let has_model = options.chat.models().is_ok();
            builder = builder.facts(self.fact_options.settings(options, has_model)?);
        }
        let experience = options.chat.with_reflector(builder)?.open(options.location()).await?;
        let server = Server::new(experience.clone()).facts(self.facts);
        // Postgres has no default tenant, and needs none once it has keys.
        let server = options.identity().into_iter().fold(server, Server::keyless);
        let server = self.rate_limit.into_iter().fold(server, Server::rate_limit);
        let server = self.max_body.into_iter().fold(server, Server::max_body);

        let (stopped, listening) = (stopped()?, server.bind(self.listen).await?);
        let url = format!("http://{}", listening.address());
        if !listening.has_keys() {
            note("There are no API keys, so every program on this machine has every right.");
        }
        out.result(
            json!({ "url": url, "keys": listening.has_keys() }),
            format!("Listening on {url}"),
        )?;
        listening.serve(stopped).await;
        Ok(experience.flush().await?)
    }
}
