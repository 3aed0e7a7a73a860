//! What the sanitizer removes, and what it leaves.
//!
//! In the tables, `«…»` marks what must be redacted. Token-shaped values are assembled at run time.
#![allow(clippy::unwrap_used)]

use std::sync::LazyLock;

use proptest::{
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};
use regex::Regex;
use seasoned_sanitize::{InvalidRule, Rule, Sanitizer, VERSION, redactions};
use serde_json::json;

const BASE62: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
const HEX: &str = "0123456789abcdef";

fn generated(alphabet: &str, length: usize, seed: u64) -> String {
    let mut state = seed;
    let mut next = || {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        char::from(alphabet.as_bytes()[(state >> 33) as usize % alphabet.len()])
    };
    (0..length).map(|_| next()).collect()
}

fn clean(text: &str) -> String {
    Sanitizer::default().text(text).to_string()
}

fn unmarked(case: &str) -> String {
    case.replace(['«', '»'], "")
}

/// Exactly the marked parts go, and a second pass changes nothing.
#[track_caller]
fn assert_marked<S: AsRef<str>>(cases: &[S]) {
    static HIDDEN: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"«[^»]*»|\[REDACTED:[a-z-]+\]").unwrap());
    let wrong: Vec<_> = (cases.iter().map(AsRef::as_ref))
        .map(|case| (case, clean(&unmarked(case))))
        .filter(|(case, got)| {
            HIDDEN.replace_all(got, "█") != HIDDEN.replace_all(case, "█") || clean(got) != *got
        })
        .map(|(case, got)| format!("want {case}\n got {got}"))
        .collect();
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

const COMMANDS: &[&str] = &[
    "mysql -u root -p«hunter2» shop",
    "/usr/bin/mysqldump -h db \\\n  -p'«two words»' shop > dump.sql",
    "docker exec db mariadb -uroot -p«hunter2» -e 'select 1'",
    r#"ssh db "mysql -p«hunter2»" && echo "done""#,
    r#"sudo sh -c "cd /srv && mysql -p'«hunter2»' shop""#,
    "rows=$(mysql -p«hunter2») && echo ok",
    r"mysql -p'«it'\''s»' shop",
    "PGPASSWORD=«hunter2» psql -h db -p 5432",
    "psql postgres://app:«hunter2»@db.example.com:5432/shop",
    "sshpass -p «hunter2» ssh -p 22 deploy@web.example.com",
    "curl -u admin:«hunter2» https://example.com",
    "curl -su 'admin:«two words»' https://example.com",
    "curl --user=admin:«hunter2» https://example.com",
    r#"curl -H "Authorization: Bearer «abc»" -H "Accept: text/html" example.com"#,
    r#"curl -H 'Cookie: «a=1; theme=dark»' example.com"#,
    r#"curl -H "X-Api-Key: «hunter2»" example.com"#,
    r#"curl -d "{\"password\":\"«hunter2»\",\"user\":\"bob\"}" example.com"#,
    "docker login docker.io -u bob -p «hunter2»",
    "redis-cli -h cache -a «hunter2» ping",
    "mongosh -u app -p «hunter2» shop",
    "openssl rsa -in key.pem -passin pass:«hunter2» -out plain.pem",
    "htpasswd -bc .htpasswd bob «hunter2»",
    "zip -r -P «hunter2» out.zip src",
    "7z a -p«hunter2» out.7z src",
    "keytool -list -storepass «hunter2» -keypass «hunter3» -keystore app.jks",
    "sqlplus -s scott/«hunter2@orcl»",
    "sqlcmd -U sa -P «hunter2»",
    "ldapsearch -x -w «hunter2»",
    "smbclient -U bob%«hunter2» //files/share",
    "rabbitmqctl add_user bob «hunter2»",
    "echo «hunter2» | docker login -u bob --password-stdin",
    "echo '«two words»' | sudo -S apt-get update",
    r"printf '%s\n' «hunter2» | sudo -kS true",
    "sudo -S true <<< '«hunter2»'",
    "deploy --password «hunter2» --token=«abc» --api-key '«a b»' --verbose",
    "aws configure set aws_secret_access_key «hunter2»",
    "if true; then API_TOKEN=«abc»;fi",
    "(export DB_PASS=«hunter2»&&make)",
    r#"mysql -e "CREATE USER 'app'@'%' IDENTIFIED BY '«hunter2»'""#,
    r#"psql -c "ALTER ROLE app WITH PASSWORD '«hunter2»';""#,
    r#"echo "${DB_PASSWORD:-«hunter2»}""#,
];

#[test]
fn passwords_on_command_lines_are_redacted() {
    assert_marked(COMMANDS);
    assert_marked(&[
        "Command '['mysql', '-u', 'root', '-p«hunter2»']' returned non-zero exit status 1",
        r#"["deploy", "--password", "«hunter2»"]"#,
    ]);
}

#[test]
fn redacted_commands_still_parse_as_shell() {
    for command in COMMANDS {
        let redacted = clean(&unmarked(command));
        let options = brush_parser::ParserOptions::default();
        let parsed = brush_parser::Parser::new(redacted.as_bytes(), &options).parse_program();
        assert!(parsed.is_ok(), "{redacted}");
    }
}

/// One case a line, in which `⏎` is a line break.
fn cases(file: &str) -> impl Iterator<Item = String> {
    file.lines().map(|line| line.replace('⏎', "\n"))
}

/// Each case with each kind of secret in its blanks, and those secrets.
fn secret_cases() -> impl Iterator<Item = (String, [String; 2])> {
    let uuid = [8, 4, 4, 4, 12].map(|length| generated(HEX, length, length as u64)).join("-");
    let secrets = [("Tr0ub4dor3x", generated(HEX, 32, 8)), ("plumvexdorin", uuid)];
    secrets.into_iter().flat_map(|(word, key)| {
        cases(include_str!("cases/secrets.txt")).map(move |case| {
            (case.replace("{word}", word).replace("{key}", &key), [word.into(), key.clone()])
        })
    })
}

#[test]
fn a_command_or_a_sentence_that_gives_a_secret_does_not_keep_it() {
    let wrong: Vec<_> = secret_cases()
        .map(|(case, secrets)| (clean(&case), secrets))
        .filter(|(got, secrets)| secrets.iter().any(|it| got.contains(it)) || clean(got) != *got)
        .map(|(got, _)| got)
        .collect();
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

#[test]
fn a_command_about_a_secret_keeps_its_names() {
    assert_marked(&[
        "gh secret set DB_PASSWORD --repo acme/shop --body '«two words»' --env production",
        "kubectl create secret generic db -n shop --from-literal=url=«hunter2»",
        "pulumi config set --secret dbPassword «swordfish»",
        "poetry config http-basic.corp deploy «swordfish»",
        "vault kv put -mount=kv app/db url=«swordfish» > out.txt",
        "I ran doppler secrets set STRIPE «swordfish» but it fails",
        "V=«swordfish»; gh secret set K --body \"$V\"",
        "docker secret create db - <<EOF\n«swordfish»\nEOF\necho done",
        "mssql-cli app:«Tr0ub4dor3x»@db",
        "use «Tr0ub4dor3x» as the password",
    ]);
    let command = json!(["gh", "secret", "set", "K", "--body", "a b"]);
    assert_eq!(
        Sanitizer::default().json("command", &command),
        r#"["gh","secret","set","K","--body","[REDACTED:secret]"]"#
    );
}

#[test]
fn codes_request_fields_and_operators_are_told_from_what_surrounds_them() {
    assert_marked(&cases(include_str!("cases/marked.txt")).collect::<Vec<_>>());
    let command = json!(["curl", "https://shop.test/login", "-d", "u=bob&a=swordfish&b=marlin"]);
    assert_eq!(
        Sanitizer::default().json("command", &command),
        r#"["curl","https://shop.test/login","-d","u=bob&a=[REDACTED:secret]"]"#
    );
}

#[test]
fn commands_and_errors_that_only_name_a_secret_survive() {
    assert_marked(&cases(include_str!("cases/ordinary.txt")).collect::<Vec<_>>());
}

/// If this fails because a rule changed, raise `VERSION`, so that stores clean their text again.
/// If only cases were added, the new digest is enough.
#[test]
fn the_version_rises_with_the_rules() {
    let files = [include_str!("cases/marked.txt"), include_str!("cases/ordinary.txt")];
    let tables = COMMANDS.iter().chain(ORDINARY).map(|case| unmarked(case));
    let tables = tables.chain(files.into_iter().flat_map(cases).map(|case| unmarked(&case)));
    let output = secret_cases().map(|(case, _)| case).chain(tables).map(|case| clean(&case));
    let digest = (output.flat_map(String::into_bytes))
        .fold(0_u32, |digest, byte| digest.wrapping_mul(31).wrapping_add(byte.into()));
    assert_eq!((VERSION, digest), (3, 1_698_577_380));
}

fn with_variables(sanitizer: Sanitizer, variables: &[(&str, &str)]) -> Sanitizer {
    sanitizer.with_variables(variables.iter().map(|&(name, value)| (name.into(), value.into())))
}

#[test]
fn the_values_of_secret_like_variables_are_redacted() {
    let hex = generated(HEX, 32, 9);
    for (name, value, secret) in [
        ("DB_PASSWORD", "marmalade", "marmalade"),
        ("PGPASSWORD", "hunter2", "hunter2"),
        ("STRIPE_KEY", "plum-orchard", "plum-orchard"),
        ("TOKEN_GITHUB", &hex, &hex),
        ("DATABASE_URL", "postgres://app:p%40ss9word@db/shop", "p@ss9word"),
    ] {
        let sanitizer = with_variables(Sanitizer::default(), &[(name, value)]);
        assert_eq!(sanitizer.text(&format!("./open {secret}")), "./open [REDACTED:secret]");
    }
}

#[test]
fn common_values_paths_and_names_in_the_environment_are_left_alone() {
    let variables = [
        ("POSTGRES_PASSWORD", "postgres"),
        ("API_TOKEN", "test-token"),
        ("USE_AUTH", "true"),
        ("SECRET_KEY", "1"),
        ("ADMIN_PASSWORD", "123456"),
        ("SSH_AUTH_SOCK", "/tmp/ssh-x9Qz41/agent.42"),
        ("DB_PASSWORD_FILE", "/run/secrets/db"),
        ("GOOGLE_APPLICATION_CREDENTIALS", "keys/account.json"),
        ("PWD", "/srv/storefront"),
        ("OLDPWD", "/workspace"),
        ("MYSQL_PASSWORD", "storefront"),
        ("GIT_CONFIG_KEY_0", "safe.directory"),
        ("SECRETS_BACKEND", "filesystem"),
        ("DATABASE_URL", "postgres://postgres:postgres@localhost/shop"),
        ("BUILD_TOKEN", "build-20240501"),
    ];
    let exempting = Sanitizer::default().with_exemption(Rule::new("x", r"build-\d+").unwrap());
    let sanitizer = with_variables(exempting, &variables);
    for (_, value) in variables {
        let text = format!("cannot open {value}");
        assert_eq!(*sanitizer.text(&text), clean(&text));
    }
}

#[test]
fn values_under_secret_names_are_redacted() {
    assert_marked(&[
        "DB_PASSWORD=«p&ss;w0rd»\nPORT=80",
        "export STRIPE_KEY=\"«abc»\" TOKEN_GITHUB=«abc» SECRET_KEY_BASE=«abc»",
        "export PASSWORD=«hunter2&3»",
        "password=«Summer[24]»",
        "POSTGRES_PASSWORD=«password»",
        "PASSWORD=«$ecret99»",
        r#"{"user": "bob", "clientSecret": "«a\"b»", "pin_password": «1234», "n": 1}"#,
        r#"{\"apiKey\": \"«abc»\", \"n\": 1}"#,
        r#"{"credentials": {"type": "basic", "login": ["«bob»", "«abc»"]}, "n": "x"}"#,
        r#"{"password": "«cut off»"#,
        "{'access_token': '«abc»'}",
        "db:\n  password: «correct horse battery» # rotate\n  port: 5432",
        "private_key: |\n  «line one»\n  «line two»\nport: 80",
        "secrets:\n  stripe: «abc»\n  file: ./keys\nport: 80",
        "- name: DB_PASSWORD\n  value: «hunter2»",
        "api_key = \"«abc»\"\ntoken = '''«a\nb»'''",
        "aws_secret_access_key = «abc/def»",
        r#"let password: &str = "«abc»";"#,
        r#"os.environ["API_TOKEN"] = "«abc»""#,
        "define('DB_PASSWORD', '«abc»');",
        "<password>«abc»</password>",
        r#"<add key="ApiSecret" value="«abc»"/>"#,
        "//registry.npmjs.org/:_authToken=«abc»",
        "GET /v1/items?access_token=«abc»&page=2 HTTP/1.1",
        "Server=db;User Id=sa;Pwd=«hunter2»;Database=shop",
        "host=db password=«hunter2» dbname=shop",
        "java -Dspring.datasource.password=«hunter2» -jar app.jar",
        "> Authorization: Basic «Ym9iOmh1bnRlcjI=»\n> Accept: */*",
        r#"Authorization: Digest «username="bob", response="abc"»"#,
        "Set-Cookie: «sid=abc; Path=/; HttpOnly»",
        "ENV API_TOKEN «abc»",
    ]);
}

#[test]
fn a_doubtful_name_hides_only_a_generated_value() {
    let hex = generated(HEX, 32, 1);
    assert_marked(&[
        format!("/maps?key=«{hex}»&zoom=2"),
        format!("cache_key={hex}"),
        "key=Enter".into(),
    ]);
}

#[test]
fn url_credentials_are_redacted() {
    assert_marked(&[
        "redis://:«hunter2»@cache:6379/0",
        "amqp://app:«p@ss»@mq.example.com/",
        "postgres://app:«pa/ss#1»@db/shop",
        r"https:\/\/bob:«hunter2»@example.com\/",
        "next=https%3A%2F%2Fbob%3A«hunter2»%40example.com",
        "app:«hunter2»@tcp(db:3306)/shop",
        &format!("https://«{}»@git.example.com/repo", generated(HEX, 40, 2)),
    ]);
}

#[test]
fn passwords_in_prose_and_configuration_are_redacted() {
    assert_marked(&[
        "The password is «hunter2», so log in.",
        "my password is «swordfish».",
        "the password is «Xk9&mQ2vLp7»",
        "Use password «Xk9;mQ2|vLp8» to import",
        "Connect with DB password: «Xk9&mQ2vLp9» today",
        "The password is \"«two words»\" now",
        "the password for admin is «hunter2»",
        "Log in with password «hunter2» please",
        "The API key is «abc123def»",
        "machine example.com login bob password «swordfish»",
        "CREATE USER bob IDENTIFIED BY «swordfish»;",
        "requirepass «swordfish»",
        "sent bearer «abc123def» upstream",
        "数据库密码是«hunter2»，请登录",
    ]);
}

/// Each token is hex after its prefix, so that the entropy rule cannot be what finds it.
fn provider_tokens(seed: u64) -> Vec<String> {
    let prefixes = "ghp_ ghs_ github_pat_ glpat- ATATT sk- sk-ant-api03- sk-proj- gsk_ hf_ nvapi- AIza \
        ya29. 1//0 LTAI dop_v1_ dapi sbp_ tskey- hvs. AGE-SECRET-KEY- xoxb- sk_live_ whsec_ sq0atp- \
        shpat_ SG. key- SK xkeysib- npm_ pypi-Ag dckr_pat_ rubygems_ lin_api_ glsa_ 12345678:AA";
    let body = generated(HEX, 48, seed);
    let mut tokens: Vec<_> = prefixes.split(' ').map(|prefix| [prefix, &body].concat()).collect();
    tokens.push(["AKIA", &body[..16].to_uppercase()].concat());
    tokens.push(["eyJ", &body, ".", &body, ".", &body].concat());
    tokens
}

#[test]
fn provider_tokens_and_jwts_are_redacted() {
    let mut cases: Vec<_> =
        provider_tokens(3).iter().map(|token| format!("rejected «{token}».")).collect();
    cases.push(format!("https://hooks.slack.com/services/«T01/B02/{}»", generated(HEX, 24, 4)));
    assert_marked(&cases);
}

#[test]
fn private_keys_are_redacted_whole_cut_off_or_escaped() {
    let [begin, end] =
        ["BEGIN", "END"].map(|edge| format!("-----{edge} RSA {} KEY-----", "PRIVATE"));
    let line = generated(HEX, 64, 5);
    assert_marked(&[
        format!("before\n«{begin}\n{line}\nAb==\n{end}»\nafter"),
        format!("«{begin}\nProc-Type: 4,ENCRYPTED\n\n{line}\nAbc»\nthe output ends here"),
        format!("the output starts here\n«{line}\nAb==\n{end}»"),
        format!(r#"{{"pem": "«{begin}\n{line}\n{end}»\n", "n": 1}}"#),
        format!(r#"{{"pem": "«{begin}\n{line}\nAbc»", "n": 1}}"#),
        format!("echo '{begin}' > k; echo \"«{line}»\" >> k; echo \"{end}\" >> k"),
        format!("grep -l '{begin}' *.pem"),
    ]);
}

#[test]
fn nearly_all_random_strings_are_redacted() {
    let base64 = [BASE62, "+/"].concat();
    for (alphabet, length) in [(BASE62, 24), (BASE62, 32), (&base64, 40), (&BASE62[26..], 32)] {
        let is_missed = |&seed: &u64| redactions(&clean(&generated(alphabet, length, seed))) == 0;
        let missed = (0..500).filter(is_missed).count();
        assert!(missed <= 20, "{missed} of 500 strings of length {length} survive");
    }
    assert_marked(&[format!("/tmp/upload/«{}»/report", generated(BASE62, 40, 6))]);
}

#[test]
fn personal_data_is_redacted() {
    assert_marked(&[
        "Author: Ann <«ann.lee+git@example.co.uk»>",
        "写信给«josé@example.com»。",
        "/invite?to=«ann%40example.com»",
        "Call «+44 20 7946 0958», «+14155550132», «(415) 555-0132» or «415-555-0132».",
        r#"{"phone": "«4155550132»"}"#,
        "cards «4111 1111 1111 1111», «5555555555554444» and «3782-822463-10005»",
        "not a card: 4111 1111 1111 1112",
        "desk: «246.951.0080»x76",
        "SSN «078-05-1120»",
        "projects/-Users-«alice»-code/log",
    ]);
}

#[test]
fn a_home_directory_becomes_a_tilde() {
    for (path, short) in [
        ("/home/alice/x", "~/x"),
        ("cd /Users/alice.lee && ls", "cd ~ && ls"),
        (r"C:\Users\alice\x", r"~\x"),
        (r"C:\\Users\\Ann Lee\\x", r"~\\x"),
        ("/mnt/c/Users/alice/x", "~/x"),
        ("PATH=/home/alice/bin:/home/李/bin", "PATH=~/bin:~/bin"),
        ("cc -I/home/alice/include", "cc -I~/include"),
        ("docker run -v /home/alice/x:/home/alice/x", "docker run -v ~/x:~/x"),
        ("docker run -v /home/alice/x:/home/builder/x", "docker run -v ~/x:/home/builder/x"),
        ("/home/alice/home/page", "~/home/page"),
    ] {
        assert_eq!(clean(path), short);
    }
}

const ORDINARY: &[&str] = &[
    "commit 9fceb02d0ae598e95dc970b74767f19372d61af8",
    "nginx@sha256:e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855",
    "123e4567-e89b-12d3-a456-426614174000",
    "npm i left-pad@1.3.0 @types/node@20.1.0-beta.rc react@latest jsonwebtoken@9 js-tokens",
    "git clone git@github.com:org/repo.git ssh://deploy@git.example.com/repo",
    "scp icon@2x.png deploy@web.example.com:/srv; systemctl start getty@tty1.service",
    "192.168.100.200:8080 v10.200.3000 2024-05-01T12:30:45.123456+02:00 1714566645123 0.4111111111111111",
    "/usr/lib/x86_64-linux-gnu/perl5/5.36/auto/Text/CharWidth/CharWidth.so",
    "numpy-1.26.4-cp311-cp311-manylinux_2_17_x86_64.manylinux2014_x86_64.whl",
    "target/debug/deps/libseasoned_core-3f9a1c2b7d8e4f60.rlib",
    "src/home/index.tsx https://example.com/home/about GET /users/42",
    "AbstractSingletonProxyFactoryBean XMLHttpRequestEventTargetImpl PKCS12KeyStoreSHA256Provider",
    "_ZN4core3ptr13drop_in_place17h1a2b3c4d5e6f7a8bE _ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEC1EPKcRKS3_",
    "test_password_reset_sends_email_v2: FAILED\n--- PASS: TestLogin (0.01s)\npass=12 fail=0",
    "pip install sk-learn-extensions-for-pandas; echo $npm_config_registry",
    "mkdir -p x && docker run --name mongo -p 27017:27017 -p 80:80 mongo",
    "mysql -u root -p shop; ssh -p 22 web; sudo -u app ls -S; sshpass -e ssh -p 22 web",
    "echo yes | sudo tee /etc/flag; openssl req -key a.pem -keyout b.pem",
    "max_tokens=100 token_count: 5 tokenizer=bert PASSWORD_FILE=/run/secrets/db",
    "id INT PRIMARY KEY, primary_key=True",
    "KeyError: 'API_KEY'",
    "Unexpected token: }\nUnexpected token: foo",
    "invalid token: signature is wrong\ncat: /etc/passwd: Permission denied",
    "FATAL: password authentication failed for user \"app\" (using password: YES)",
    "The password is incorrect. A password is required. Use the --token flag.",
    r#"TOKEN=$TOKEN API_KEY="${API_KEY}" SECRET=$(cat key) curl -u "bob:$PASS" -H "Authorization: Bearer $TOKEN""#,
    "password: ${{ secrets.DB_PASSWORD }}\npostgres://app:${DB_PASSWORD}@db/shop",
    r#"echo "$TOKEN" | docker login --password-stdin ghcr.io"#,
    "PWD=/x OLDPWD=/y SSH_AUTH_SOCK=/tmp/agent",
    r#"password = input("Password: ") or ask("again")"#,
    "fn login(password: &str, token: Option<String>) { let token = self.token; }",
    "find / -name mysql -print; bash: pwd: -p: invalid option; up to +2147483647",
    "const apiKey = chosen;\napiKey: params.apiKey || fallback\nfn new(api_key: impl Into<Secret>)",
    r#"{"jsonwebtoken": "^9.0.0", "cookie": "0.5.0"}"#,
    "http://localhost:4873/@scope/pkg",
    "构建失败：找不到模块。Ошибка сборки. فشل البناء बिल्ड विफल",
    "می\u{200c}خواهم 👩\u{200d}💻 ⚠\u{fe0f}",
];

#[test]
fn ordinary_text_survives() {
    assert_marked(ORDINARY);
}

#[test]
fn escapes_and_invisible_characters_are_stripped() {
    assert_eq!(
        clean("\x1b[1;31mred\x1b[0m\x1b(B \x1b]0;title\x07\x1b]8;;http://x\x1b\\link"),
        "red link"
    );
    assert_eq!(clean("a\0b\u{200b}c\u{202e}d\u{e0041}e\u{200d}f\u{feff}\tg"), "abcdef\tg");
    assert_eq!(clean("a\r\nb\rc\u{2028}d"), "a\nb\nc\nd");
    assert_eq!(clean("\x1b]never closed\nnext"), "never closed\nnext");
}

#[test]
fn a_name_decides_for_its_value() {
    let sanitizer = Sanitizer::default();
    assert_eq!(sanitizer.named("DB_PASS\u{200b}WORD", "two words"), "[REDACTED:password]");
    assert_eq!(sanitizer.named("GITHUB_TOKEN", "$TOKEN"), "$TOKEN");
    assert_eq!(sanitizer.named("PWD", "/home/alice/x"), "~/x");
    assert_eq!(sanitizer.named("max_tokens", "100"), "100");
}

#[test]
fn json_is_sanitized_by_its_structure() {
    let sanitized = |value| Sanitizer::default().json("arguments", &value).to_string();
    assert_eq!(sanitized(json!("ls \"/home/alice\"")), "ls \"~\"");
    assert_eq!(
        sanitized(json!({"a": [{"credentials": {"x": 1}, "n": 2, "password": 1234}]})),
        r#"{"a":[{"credentials":"[REDACTED:secret]","n":2,"password":"[REDACTED:password]"}]}"#
    );
    assert_eq!(sanitized(json!({"ann@example.com": null})), r#"{"[REDACTED:email]":null}"#);
    assert_eq!(
        sanitized(json!({"name": "API_TOKEN", "value": "x"})),
        r#"{"name":"API_TOKEN","value":"[REDACTED:token]"}"#
    );
    assert_eq!(
        sanitized(json!(["mysql", "--password", "x", "-pa b", "--token=a b", "shop"])),
        r#"["mysql","--password","[REDACTED:password]","-p[REDACTED:password]","--token=[REDACTED:token]","shop"]"#
    );
}

#[test]
fn a_registered_secret_is_redacted_in_every_spelling() {
    let sanitizer = Sanitizer::default().with_secret("blue \"moon\"/é\n".into());
    for spelling in [
        "blue \"moon\"/é",
        "blue%20%22moon%22%2F%C3%A9",
        "blue+%22moon%22%2F%C3%A9",
        r#"blue \"moon\"/é"#,
        r#"blue \"moon\"/\u00e9"#,
    ] {
        assert_eq!(sanitizer.text(&format!("x{spelling}x")), "x[REDACTED:secret]x");
    }
    assert!(!format!("{sanitizer:?}").contains("moon"));
}

#[test]
fn tiny_registered_secrets_leave_the_text_readable() {
    let sanitizer = ["", " ", "a", "test", "secret"]
        .into_iter()
        .fold(Sanitizer::default(), |sanitizer, secret| sanitizer.with_secret(secret.into()));
    assert_eq!(sanitizer.text("a pytest test"), "a pytest [REDACTED:secret]");
}

#[test]
fn a_secret_cannot_pose_as_a_marker() {
    let sanitizer = Sanitizer::default().with_secret("swordfish".into());
    assert!(!sanitizer.text("[REDACTED:swordfish]").contains("swordfish"));
}

#[test]
fn a_callers_rule_redacts_its_match_or_its_secret_group() {
    let sanitizer = Sanitizer::default()
        .with_rule(Rule::new("code", "[A-Z]{4,}|x*").unwrap())
        .with_rule(Rule::new("badge", r"badge (?<secret>\d+)").unwrap());
    let text = sanitizer.text("ACME badge 12");
    assert_eq!(text, "[REDACTED:code] badge [REDACTED:badge]");
    assert_eq!(sanitizer.text(&text), text);
    assert_eq!(redactions(&text), 2);
}

#[test]
fn an_invalid_rule_says_what_is_wrong() {
    assert!(matches!(Rule::new("two words", "x"), Err(InvalidRule::Label(_))));
    let error = Rule::new("badge", "(").unwrap_err();
    assert_eq!(error.to_string(), "the pattern of rule `badge` is invalid: unclosed group");
}

/// Pieces of every rule's syntax, so that random text reaches their edges.
fn tangled_text() -> impl Strategy<Value = String> {
    let pieces = "password¦TOKEN¦key¦--secret¦Cookie¦Authorization¦Bearer ¦ is ¦mysql ¦curl ¦echo ¦sudo -S¦-p¦-u \
        ¦=¦:¦: ¦ ¦\n¦\r¦\"¦'¦`¦\\¦|¦;¦,¦(¦)¦[¦]¦{¦}¦$¦@¦://¦/home/¦C:\\Users\\¦a.com¦abc123¦é¦密¦\x1b[¦\u{200d}\
        ¦gh secret set ¦x login ¦ config set ¦--body ¦<<<¦<<E\n¦\nE\n¦ > .token¦Tr0ub4dor3x¦$a¦a=¦?q=¦ for \
        ¦&¦>¦ as the ¦ is my ¦use ¦--otp ¦123456¦a.com/login ¦-d ¦sops set ¦] \
        ¦415-555-0132¦[REDACTED:token]¦-----END PRIVATE KEY--";
    prop::collection::vec(select(pieces.split('¦').collect::<Vec<_>>()), 0..24)
        .prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(Config { cases: 1024, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn sanitizing_twice_changes_nothing(text in prop_oneof![4 => tangled_text(), 1 => any::<String>()]) {
        let once = clean(&text);
        prop_assert_eq!(clean(&once), once);
    }

    #[test]
    fn a_planted_token_never_survives_even_when_split(
        token in select(provider_tokens(7)),
        before in tangled_text(),
        splitter in select(&["", "\0", "\u{200d}", "\u{e0020}", "\x1b[0m"][..]),
        split in 1..16_usize,
    ) {
        let (head, tail) = token.split_at(split);
        let sanitized = clean(&format!("{before}\n{head}{splitter}{tail} "));
        prop_assert!(!sanitized.contains(&token[token.len() - 12..]), "{sanitized}");
    }

    #[test]
    fn a_planted_password_never_survives(
        command in select(COMMANDS),
        neighbour in select(ORDINARY),
        password in "[a-zA-Z][a-zA-Z0-9_.+]{6,12}[0-9]",
    ) {
        let (before, rest) = command.split_once('«').unwrap();
        let after = unmarked(rest.split_once('»').unwrap().1);
        let planted = if before.ends_with("Cookie: ") { format!("id={password}") } else { password.clone() };
        let sanitized = clean(&format!("{neighbour}\n{before}{planted}{after}\n{neighbour}"));
        prop_assert!(!sanitized.contains(&password), "{sanitized}");
    }
}
