//! Which failed calls are tried again, and after how long.

use std::time::{Duration, SystemTime};

use backon::ExponentialBuilder;

use super::EndpointError;

/// An endpoint that asks for more than this is reported instead of waited for.
const LONGEST_WAIT: Duration = Duration::from_secs(60);

pub(super) fn backoff(retries: usize) -> ExponentialBuilder {
    ExponentialBuilder::new()
        .with_min_delay(Duration::from_millis(250))
        .with_max_delay(Duration::from_secs(8))
        .with_jitter()
        .with_max_times(retries)
}

/// The wait before another try, given the one that [`backoff`] planned. `None` gives up.
///
/// A dead or silent endpoint is not tried again, so that it costs one bounded wait.
pub(super) fn wait(error: &EndpointError, planned: Option<Duration>) -> Option<Duration> {
    match error {
        _ if error.is_bad_request() => None,
        EndpointError::Status {
            status: 408 | 429 | 500 | 502..=504 | 529, retry_after, ..
        } => Some(retry_after.unwrap_or(planned?)).filter(|&wait| wait <= LONGEST_WAIT),
        _ => None,
    }
}

/// Reads a `Retry-After` header, which holds seconds or a date.
pub(super) fn parse_retry_after(header: &str, now: SystemTime) -> Option<Duration> {
    match header.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => {
            Some(httpdate::parse_http_date(header).ok()?.duration_since(now).unwrap_or_default())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PLANNED: Duration = Duration::from_millis(250);

    fn wait_after(retry_after: &str, planned: Option<Duration>) -> Option<Duration> {
        let retry_after = parse_retry_after(retry_after, SystemTime::UNIX_EPOCH + LONGEST_WAIT);
        let (url, message) = Default::default();
        wait(&EndpointError::Status { url, status: 429, message, retry_after }, planned)
    }

    #[test]
    fn the_endpoint_sets_the_wait_in_seconds_or_by_a_date() {
        for (header, millis) in [
            ("7", 7000),
            ("1.5", 1500),
            ("Thu, 01 Jan 1970 00:01:20 GMT", 20_000),
            ("Thu, 01 Jan 1970 00:00:10 GMT", 0),
        ] {
            assert_eq!(wait_after(header, Some(PLANNED)), Some(Duration::from_millis(millis)));
        }
    }

    #[test]
    fn an_unreadable_wait_leaves_the_planned_one() {
        for header in ["", "soon", "-1", "NaN", "1e99"] {
            assert_eq!(wait_after(header, Some(PLANNED)), Some(PLANNED), "{header}");
        }
    }

    #[test]
    fn asking_for_a_wait_earns_no_extra_try() {
        assert_eq!(wait_after("1", None), None);
    }
}
