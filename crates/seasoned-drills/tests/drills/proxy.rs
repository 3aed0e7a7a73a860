//! A loopback proxy in front of a test's server, which counts round trips and can lose an answer.

use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
};

use seasoned_testkit::sql::at_address;
use tokio::{
    io::{self, AsyncReadExt, AsyncWriteExt},
    net::{TcpListener, TcpStream},
};
use url::Url;

pub struct Proxy {
    /// The same role and database, through the proxy.
    pub url: String,
    counts: Arc<Counts>,
}

#[derive(Default)]
struct Counts {
    queries: AtomicUsize,
    cut_a_commit: AtomicBool,
}

impl Proxy {
    pub async fn before(url: &str) -> Self {
        let server: Url = url.parse().unwrap();
        let server = format!("{}:{}", server.host_str().unwrap(), server.port().unwrap_or(5432));
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = at_address(url, &listener.local_addr().unwrap().to_string());
        let mut url: Url = url.parse().unwrap();
        url.set_query(Some("sslmode=disable"));
        let counts = Arc::<Counts>::default();
        let proxy = Self { url: url.into(), counts: Arc::clone(&counts) };
        tokio::spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                tokio::spawn(relay(client, server.clone(), Arc::clone(&counts)));
            }
        });
        proxy
    }

    /// How many times `work` sent statements and waited for the answer. Preparing one, which a
    /// connection does once, does not count. Nor does a commit, which no reader waits for.
    pub async fn round_trips(&self, work: impl Future) -> usize {
        let before = self.counts.queries.load(SeqCst);
        work.await;
        self.counts.queries.load(SeqCst) - before
    }

    /// The server gets the commit of the next write, and its client never hears back.
    pub fn lose_the_answer_to_a_commit(&self) {
        self.counts.cut_a_commit.store(true, SeqCst);
    }
}

async fn relay(mut client: TcpStream, server: String, counts: Arc<Counts>) -> io::Result<()> {
    let mut server = TcpStream::connect(server).await?;
    client.set_nodelay(true).and(server.set_nodelay(true))?;
    let ((mut from_client, mut to_client), (mut from_server, mut to_server)) =
        (client.split(), server.split());
    let requests = async {
        // Only the startup message has no letter in front of its length.
        let (mut message, mut has_written) = (Vec::new(), false);
        loop {
            let length = from_client.read_u32().await?;
            let mut body = vec![0; length as usize - 4];
            from_client.read_exact(&mut body).await?;
            let is_commit = body == b"COMMIT\0";
            has_written |= body.windows(6).any(|it| it == b"INSERT");
            // A simple query, or the running of a prepared one.
            if matches!(message[..], [b'Q' | b'E']) && !is_commit {
                counts.queries.fetch_add(1, SeqCst);
            }
            let cut = is_commit && has_written && counts.cut_a_commit.swap(false, SeqCst);
            message.extend(length.to_be_bytes().into_iter().chain(body));
            if cut {
                return Ok(message);
            }
            to_server.write_all(&message).await?;
            message = vec![from_client.read_u8().await?];
        }
    };
    let last: io::Result<Vec<u8>> = tokio::select! {
        last = requests => last,
        answers = io::copy(&mut from_server, &mut to_client) => return answers.map(drop),
    };
    server.write_all(&last?).await?;
    server.read_u8().await.map(drop)
}
