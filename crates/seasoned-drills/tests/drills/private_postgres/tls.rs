//! Encrypted connections, with the server's certificate checked.

use seasoned::{Experience, Identity};
use seasoned_testkit::{
    PrivateServer,
    runs::{BILLING, verified},
    sql::execute,
};

use crate::inspect::{PATIENCE, recalls, until};

const CERTIFICATES: &str = "
    new='openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2'
    $new -subj /CN=root -keyout root.key -out root.crt
    $new -subj /CN=other -keyout other.key -out other.crt
    $new -subj /CN=localhost -keyout data/server.key -out data/server.crt -CA root.crt -CAkey root.key \
        -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE
    echo 'ssl = on' >> data/postgresql.conf
    echo 'hostssl all all 127.0.0.1/32 password' > data/pg_hba.conf";

#[tokio::test]
#[ignore = "needs Postgres: tests/run"]
async fn verify_full_takes_only_the_right_root_and_the_right_name() {
    let server = PrivateServer::new().await;
    let store = server.unmigrated().await.migrated().await;
    server.shell(CERTIFICATES);
    execute(server.url(), "SELECT pg_reload_conf()").await;
    let open = async |host: &str, root: &str| {
        let (url, root) = (store.app.replace("127.0.0.1", host), server.path(root));
        let url = format!("{url}?sslmode=verify-full&sslrootcert={}", root.display());
        let builder = Experience::builder().identity(Identity::new("acme", "billing"));
        builder.recall_deadline(PATIENCE).open(url).await
    };
    let plain = format!("{}?sslmode=disable", store.app);
    until("only TLS is accepted", async || Experience::open(&plain).await.is_err()).await;

    let experience = open("localhost", "root.crt").await.unwrap();
    experience.learn(&verified(BILLING, "yaml")).await.unwrap();
    assert!(recalls(&experience, BILLING, "pip install yaml").await);

    // The private root is not among the system's, and the word is not taken for a file.
    let system = format!("{}?sslrootcert=system", store.app.replace("127.0.0.1", "localhost"));
    let error = Experience::open(system).await.unwrap_err().to_string();
    assert!(error.contains("UnknownIssuer"), "{error}");

    for (host, root, why) in [
        ("localhost", "other.crt", "UnknownIssuer"),
        ("127.0.0.1", "root.crt", "not valid for name"),
    ] {
        let error = open(host, root).await.unwrap_err().to_string();
        assert!(error.contains(why), "{error}");
    }
}
