//! Which texts share terms.

use seasoned_core::recall::search::analyze;

#[test]
fn forms_of_one_word_are_one_term() {
    for forms in [
        ["deploying", "Deployed", "ｄｅｐｌｏｙ"],
        ["Datenbank", "Datenbanken", "DATENBANK"],
        ["café", "cafe\u{301}", "cafe"],
        ["платёжного", "платежный", "Платежными"],
        ["billing_service", "BillingService", "billing-service"],
        ["service's", "service’s", "services"],
    ] {
        assert!(!analyze(forms[0]).is_empty());
        assert!(forms.iter().all(|form| analyze(form) == analyze(forms[0])), "{forms:?}");
    }
}

#[test]
fn an_identifier_gives_its_parts_and_itself() {
    assert_eq!(analyze("parseHTTPBody"), ["pars", "http", "bodi", "parsehttpbodi"]);
    assert_eq!(analyze("src/main.rs 1.2"), ["src", "main", "rs", "mainr", "1", "2", "1.2"]);
    assert_eq!(analyze("C, C++ or C#."), ["c", "c++", "c#"]);
}

#[test]
fn unspaced_scripts_give_pairs_without_their_particles() {
    assert_eq!(analyze("请更新数据库的API"), ["更新", "新数", "数据", "据库", "api"]);
    assert_eq!(analyze("テストを実行する"), ["テス", "スト", "実行"]);
}

#[test]
fn filler_and_our_own_markers_give_nothing() {
    assert!(analyze("Please do it for the [REDACTED:email], und dann bitte и для нас").is_empty());
}
