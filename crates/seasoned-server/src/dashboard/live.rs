//! Sends an open page again whenever it changes, as server-sent events.
//!
//! It watches the store's audit log, so it sees every process's writes. A stream counts against its
//! key's rate once, when it opens.

use std::{
    convert::Infallible,
    sync::Arc,
    time::{Duration, Instant},
};

use axum::{
    Extension, Router,
    extract::Request,
    http::{StatusCode, header::ACCEPT},
    response::{
        Html, IntoResponse, Response,
        sse::{Event, KeepAlive, Sse},
    },
};
use futures::{StreamExt, stream};
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore, watch},
    time::{sleep, timeout},
};

use super::{Page, Visit};
use crate::problem::Problem;

const POLL: Duration = Duration::from_secs(1);
/// After a page is rendered, its stream rests so many times as long.
const REST: u32 = 10;
const LONGEST_REST: Duration = Duration::from_secs(5);
const MAX_STREAMS: usize = 256;

/// What the streams of one server share.
#[derive(Clone)]
pub struct Watcher {
    stopping: watch::Receiver<()>,
    places: Arc<Semaphore>,
}

/// Has the streams of `router` end at `shutdown`, which would otherwise wait for them.
pub fn until(
    router: Router,
    shutdown: impl Future<Output = ()>,
) -> (Router, impl Future<Output = ()>) {
    let (stop, stopping) = watch::channel(());
    let watcher = Watcher { stopping, places: Arc::new(Semaphore::new(MAX_STREAMS)) };
    (router.layer(Extension(watcher)), async move {
        shutdown.await;
        drop(stop);
    })
}

impl Watcher {
    /// `None` unless the request asks for a stream.
    pub(super) fn of(request: &Request) -> Option<Self> {
        let wants_stream =
            request.headers().get(ACCEPT).is_some_and(|it| it == "text/event-stream");
        request.extensions().get().filter(|_| wants_stream).cloned()
    }

    pub(super) fn follow<F: Future<Output = Page> + Send + 'static>(
        self,
        visit: Visit,
        render: fn(Visit) -> F,
    ) -> Result<Response, Problem> {
        let Self { mut stopping, places } = self;
        let full = |_| Problem::new(StatusCode::SERVICE_UNAVAILABLE, "too many pages are open");
        let _place = places.try_acquire_owned().map_err(full)?;
        let open = Open {
            visit,
            render,
            revision: None,
            sent: String::new(),
            rest: Duration::ZERO,
            _place,
        };
        let events = stream::unfold(Some(open), |open| async move {
            let mut open = open?;
            let next = match open.next().await {
                Some(page) => (Event::default().event("page").data(page), Some(open)),
                None => (Event::default().event("gone").data("reload"), None),
            };
            Some(next)
        });
        let events = events.take_until(async move { _ = stopping.changed().await });
        let events = Sse::new(events.map(Ok::<_, Infallible>)).keep_alive(KeepAlive::default());
        // Or nginx would hold the events back.
        Ok(([("x-accel-buffering", "no")], events).into_response())
    }
}

/// A page that someone has open.
struct Open<F> {
    visit: Visit,
    render: fn(Visit) -> F,
    revision: Option<i64>,
    sent: String,
    rest: Duration,
    _place: OwnedSemaphorePermit,
}

impl<F: Future<Output = Page>> Open<F> {
    /// The page once it differs. `None` once the session ends, the key is revoked, or what the page
    /// shows is gone.
    async fn next(&mut self) -> Option<String> {
        loop {
            sleep(self.rest).await;
            let started = Instant::now();
            let polled = timeout(self.visit.app.timeout, self.poll()).await;
            self.rest = (started.elapsed() * REST).clamp(POLL, LONGEST_REST);
            match polled {
                Ok(Ok(Some(page))) if page != self.sent => {
                    self.sent.clone_from(&page);
                    return Some(page);
                }
                Ok(Err(problem)) if problem.status < 500 => return None,
                // A store that is slow or out of reach may come back.
                _ => {}
            }
        }
    }

    async fn poll(&mut self) -> Result<Option<String>, Problem> {
        let app = &self.visit.app;
        let is_admitted = match &self.visit.credential {
            Some(credential) => {
                credential.refuse_if_ended(app).await?;
                app.experience.authenticate(credential.key()).await?.is_some()
            }
            None => app.gate.keyless().await?.is_some(),
        };
        if !is_admitted {
            return Err(Problem::of(StatusCode::UNAUTHORIZED));
        }
        let revision = Some(self.visit.inspector().await?.revision().await?);
        if revision == self.revision {
            return Ok(None);
        }
        self.visit.look_around().await?;
        let Html(page) = (self.render)(self.visit.clone()).await?;
        self.revision = revision;
        Ok(Some(page))
    }
}
