//! Tokens that their provider marks with a prefix.

use std::ops::Range;

use super::{
    entropy,
    findings::Findings,
    marker,
    span::{byte, byte_before, end_of, start_within, starts_word, up_to},
};

/// Tokens of one shape: a prefix, then letters, digits and some punctuation.
pub(super) struct Family {
    pub prefixes: &'static [&'static str],
    punctuation: &'static [u8],
    min_body: usize,
    kind: Kind,
}

#[derive(PartialEq)]
enum Kind {
    /// Nothing else starts this way.
    Distinct,
    /// Names start this way too, so the body must not read as words.
    Ambiguous,
    /// An id in capitals, with a body of exactly the least length.
    Capitals,
    /// The prefix is a public address, and the token is what follows it.
    Webhook,
    /// The prefix follows a numeric id, which belongs to the token.
    AfterId,
    Jwt,
}

const fn family(
    prefixes: &'static [&'static str],
    punctuation: &'static str,
    min_body: usize,
    kind: Kind,
) -> Family {
    Family { prefixes, punctuation: punctuation.as_bytes(), min_body, kind }
}

#[rustfmt::skip]
pub(super) static FAMILIES: &[Family] = {
    use Kind::*;
    &[
        family(&["ghp_", "gho_", "ghu_", "ghs_", "ghr_"], "", 16, Distinct), // GitHub
        family(&["github_pat_"], "_", 20, Distinct),
        family(&["glpat-", "gldt-", "glrt-", "glptt-", "glcbt-"], "_-.", 16, Distinct), // GitLab
        family(&["ATATT", "ATCTT", "ATBB"], "_-=", 24, Ambiguous), // Atlassian
        family(&["sk-ant-", "sk-proj-"], "_-", 16, Distinct), // Anthropic, OpenAI
        family(&["sk-seasoned-"], "", 16, Distinct),
        family(&["sk-"], "_-", 16, Ambiguous), // OpenAI and the services that imitate it
        family(&["gsk_", "xai-", "pplx-", "r8_", "hf_"], "", 24, Distinct), // model hosts
        family(&["nvapi-", "tvly-", "pcsk_", "lsv2_"], "_-", 24, Ambiguous), // NVIDIA, Tavily, Pinecone, LangSmith
        family(&["AKIA", "ASIA", "ABIA", "ACCA"], "", 16, Capitals), // AWS
        family(&["AIza", "GOCSPX-"], "_-", 24, Distinct), // Google
        family(&["ya29."], "_-.", 20, Distinct),
        family(&["1//0"], "_-", 30, Ambiguous),
        family(&["LTAI"], "", 16, Ambiguous), // Alibaba
        family(&["dop_v1_", "doo_v1_", "dor_v1_"], "", 32, Distinct), // DigitalOcean
        family(&["dapi"], "", 32, Ambiguous), // Databricks
        family(&["HRKU-", "nfp_", "sbp_", "sb_secret_", "pscale_"], "_-", 24, Ambiguous), // Heroku, Netlify, Supabase, PlanetScale
        family(&["fo1_", "fm2_", "tskey-", "pul-"], "_-", 24, Ambiguous), // Fly, Tailscale, Pulumi
        family(&["hvs.", "hvb.", "dp.pt.", "dp.st."], "_-.", 24, Ambiguous), // Vault, Doppler
        family(&["AGE-SECRET-KEY-"], "", 32, Distinct),
        family(&["xoxa-", "xoxb-", "xoxe-", "xoxp-", "xoxr-", "xoxs-", "xoxc-", "xapp-"], "-", 10, Distinct), // Slack
        family(&["slack.com/services/", "slack.com/workflows/", "/api/webhooks/"], "/_-", 30, Webhook), // Slack, Discord
        family(&[":AA"], "_-", 30, AfterId), // Telegram
        family(&["sk_live_", "sk_test_", "rk_live_", "rk_test_", "whsec_"], "", 10, Distinct), // Stripe
        family(&["sq0atp-", "sq0csp-"], "_-", 20, Distinct), // Square
        family(&["shpat_", "shpss_", "shpca_", "shppa_"], "", 24, Distinct), // Shopify
        family(&["SG."], "_-.", 40, Ambiguous), // SendGrid
        family(&["key-", "SK"], "", 32, Ambiguous), // Mailgun, Twilio
        family(&["xkeysib-"], "-", 32, Distinct), // Brevo
        family(&["npm_"], "", 30, Distinct),
        family(&["pypi-Ag", "dckr_pat_"], "_-", 20, Distinct), // PyPI, Docker Hub
        family(&["rubygems_", "AKCp"], "", 40, Distinct), // RubyGems, Artifactory
        family(&["lin_api_", "ntn_", "sqp_", "squ_"], "", 32, Distinct), // Linear, Notion, Sonar
        family(&["figd_", "PMAK-", "NRAK-", "glsa_", "glc_", "sntrys_", "sntryu_"], "_-", 24, Ambiguous), // Figma, Postman, New Relic, Grafana, Sentry
        family(&["eyJ"], "_-.", 20, Jwt),
    ]
};

/// Bounds the work on a candidate that is then refused.
const JUDGED_BYTES: usize = 128;

impl Family {
    /// Redacts the token that starts with the prefix at `hit`. Returns how far it has read.
    pub fn find(&self, text: &[u8], hit: Range<usize>, found: &mut Findings) -> usize {
        let belongs = |b: u8| b.is_ascii_alphanumeric() || self.punctuation.contains(&b);
        if !self.prefixes.iter().any(|prefix| prefix.as_bytes() == &text[hit.clone()]) {
            return hit.start;
        }
        let body = &text[hit.end..end_of(up_to(text, hit.end + JUDGED_BYTES), hit.end, belongs)];
        if body.len() < self.min_body || !self.accepts(text, hit.start, body) {
            return hit.start;
        }
        let start = match self.kind {
            Kind::Webhook => hit.end,
            Kind::AfterId => start_within(text, hit.start, 16, |b| b.is_ascii_digit()),
            _ => hit.start,
        };
        let mut end = end_of(text, hit.end, belongs);
        end -= usize::from(byte(text, end - 1) == b'.');
        found.redact(start..end, if self.kind == Kind::Jwt { marker::JWT } else { marker::TOKEN });
        end
    }

    fn accepts(&self, text: &[u8], start: usize, body: &[u8]) -> bool {
        match self.kind {
            Kind::Distinct => true,
            Kind::Ambiguous => starts_word(text, start) && entropy::could_be_generated(body),
            Kind::Capitals => {
                starts_word(text, start)
                    && body.len() == self.min_body
                    && !body.iter().any(u8::is_ascii_lowercase)
            }
            Kind::Webhook => body.iter().any(u8::is_ascii_digit),
            Kind::AfterId => byte_before(text, start).is_ascii_digit(),
            Kind::Jwt => starts_word(text, start),
        }
    }
}
