//! The server's settings, and putting its parts together.

use std::{io, net::SocketAddr, num::NonZeroU32, sync::Arc, time::Duration};

use axum::{Router, http::StatusCode, middleware, response::IntoResponse};
use seasoned::{BoxError, Experience, Identity};
use tokio::net::TcpListener;
use tower_http::catch_panic::CatchPanicLayer;

use crate::{
    api, connections, dashboard,
    gate::Gate,
    guard,
    problem::{self, Problem},
    signer::Signer,
    telemetry,
};

/// Why a server could not start, or carry on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The engine or its store failed.
    #[error(transparent)]
    Engine(#[from] seasoned::Error),
    /// The address cannot be listened on.
    #[error("cannot listen on {address}: {cause}")]
    #[non_exhaustive]
    Listen {
        /// The address.
        address: SocketAddr,
        /// Why not.
        cause: io::Error,
    },
    /// The store has no API keys, and the address is open to other machines.
    #[error("without API keys the server listens on loopback only: run `seasoned keys create`")]
    NeedsKeys,
    /// The store has no API keys, and nothing says whom a request without one acts for.
    #[error("there are no API keys and no tenant: run `seasoned keys create`, or name a tenant")]
    NeedsTenant,
    /// An MCP client broke the protocol.
    #[error("the MCP session failed: {0}")]
    Mcp(BoxError),
}

/// Sets up the HTTP server. It keeps no state of its own, so any number can share a store.
#[derive(Debug)]
#[must_use]
pub struct Server {
    experience: Experience,
    keyless: Option<Identity>,
    has_facts: bool,
    notice: Option<String>,
    rate_limit: Option<NonZeroU32>,
    max_body: usize,
    timeout: Duration,
}

/// What every request shares.
pub(crate) struct App {
    /// With no identity of a caller's: only the gate gives one.
    pub experience: Experience,
    pub gate: Gate,
    pub signer: Signer,
    pub tickets: dashboard::Tickets,
    pub has_facts: bool,
    pub notice: Option<String>,
    pub max_body: usize,
    pub timeout: Duration,
}

impl Server {
    /// A server of `experience`, whose own identity is not used.
    pub fn new(experience: Experience) -> Self {
        Self {
            experience,
            keyless: None,
            has_facts: false,
            notice: None,
            rate_limit: None,
            max_body: 8 << 20,
            timeout: Duration::from_secs(30),
        }
    }

    /// Serves this machine as `identity`, with every right, until the store's first key is made.
    pub fn keyless(self, identity: Identity) -> Self {
        Self { keyless: Some(identity), ..self }
    }

    /// Chooses whether to serve what is known about users. It does not by default.
    pub fn facts(self, has_facts: bool) -> Self {
        Self { has_facts, ..self }
    }

    /// Puts a line at the top of the dashboard's pages, such as which deployment this is.
    pub fn notice(self, text: impl Into<String>) -> Self {
        Self { notice: Some(text.into()), ..self }
    }

    /// Sets the requests a second for each key. The default is 1,000, and no limit without keys.
    pub fn rate_limit(self, per_second: NonZeroU32) -> Self {
        Self { rate_limit: Some(per_second), ..self }
    }

    /// Sets the most bytes in a request's body. The default is 8 MiB.
    pub fn max_body(self, max_body: usize) -> Self {
        Self { max_body, ..self }
    }

    /// Sets how long a body may take to arrive, and then its answer. The default is 30 s.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// Starts to listen. Without API keys, `address` must be a loopback one.
    pub async fn bind(self, address: SocketAddr) -> Result<Listening, Error> {
        let Self { experience, keyless, has_facts, notice, rate_limit, max_body, timeout } = self;
        let has_keys = experience.has_api_keys().await?;
        let keyless = match keyless {
            _ if has_keys => None,
            _ if !address.ip().is_loopback() => return Err(Error::NeedsKeys),
            identity => Some(identity.ok_or(Error::NeedsTenant)?),
        };
        let secret = experience.signing_secret().await?;
        let (signer, tickets) = (Signer::new(&secret), dashboard::Tickets::new(&secret));
        let gate = Gate::new(experience.clone(), keyless, rate_limit);
        let app = App { experience, gate, signer, tickets, has_facts, notice, max_body, timeout };
        let router = router(Arc::new(app));

        let failed = |cause| Error::Listen { address, cause };
        let listener = TcpListener::bind(address).await.map_err(failed)?;
        let address = listener.local_addr().map_err(failed)?;
        Ok(Listening { listener, address, router, has_keys, timeout })
    }
}

fn router(app: Arc<App>) -> Router {
    let panicked = |_| Problem::of(StatusCode::INTERNAL_SERVER_ERROR).into_response();
    (api::routes().into_iter())
        .fold(Router::new(), |router, route| router.route(route.path, route.serve))
        .merge(dashboard::routes())
        .layer(middleware::from_fn_with_state(Arc::clone(&app), guard::check))
        .layer(CatchPanicLayer::custom(panicked))
        .layer(middleware::from_fn(telemetry::observe))
        .layer(middleware::map_response(problem::for_bare_errors))
        .with_state(app)
}

/// A server that has its address.
#[derive(Debug)]
#[must_use = "nothing is answered until `serve` is called"]
pub struct Listening {
    listener: TcpListener,
    address: SocketAddr,
    router: Router,
    has_keys: bool,
    timeout: Duration,
}

impl Listening {
    /// The address, with the port that was chosen if 0 was asked for.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Whether the store had API keys at the start.
    pub fn has_keys(&self) -> bool {
        self.has_keys
    }

    /// Answers requests until `shutdown`, and then finishes those that are under way.
    pub async fn serve(self, shutdown: impl Future<Output = ()>) {
        let (router, shutdown) = dashboard::live::until(self.router, shutdown);
        connections::serve(self.listener, router, shutdown, self.timeout).await;
    }
}
