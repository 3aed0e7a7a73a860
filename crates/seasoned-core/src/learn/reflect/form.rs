//! Tells whether two attempts at one action differ in a way that can have mattered.

use super::{rewording::covers, timeline::Moment};
use crate::capture::{
    act::{Act, Role},
    symptom::{Cause, Observed},
    words::{INTERPRETERS, is_among},
};

/// Whether `later` is another form of `failed`, given the `changes` made in between.
pub(super) fn differs(
    failed: &Moment<'_>,
    later: &Moment<'_>,
    fault: &Observed,
    changes: &[&Act],
) -> bool {
    let is_code = fault.cause() == Cause::Code;
    let is_same_action = failed.act.key == later.act.key
        || covers(later.act, failed.act) && (is_code || !changes.is_empty());
    if !is_same_action {
        return true;
    } else if is_code && changes.iter().any(|change| change.role == Role::Edit) {
        return false;
    }
    let mut new_setups =
        later.setups().filter(|setup| !failed.setups().any(|own| own.key == setup.key));
    if changes.is_empty() {
        let quotes = |act: &Act| act.text.replace(|c| !matches!(c, '\'' | '"' | '\\'), "");
        let is_requoted =
            failed.act.programs == later.act.programs && quotes(failed.act) != quotes(later.act);
        let has_other_limit =
            later.act.time_limit != failed.act.time_limit && failed.act.time_limit.is_some();
        let has_left_directory =
            fault.cause() == Cause::File && failed.setups().count() > later.setups().count();
        return later.act.launchers != failed.act.launchers
            || new_setups.next().is_some()
            || is_requoted
            || has_other_limit
            || has_left_directory;
    }
    // With another explanation at hand, a `cd` is taken for habit.
    let has_new_launcher =
        later.act.launchers.iter().any(|launcher| !failed.act.launchers.contains(launcher));
    !later.is_check()
        && (has_new_launcher || new_setups.any(|setup| !is_among(&setup.name, "cd pushd")))
}

/// Whether `between`, though it is not known to change anything, can be why a retry worked: a
/// script of the project's, or a `cd` in a shell that lasts.
pub(super) fn may_change_unseen(
    between: &Moment<'_>,
    failed: &Moment<'_>,
    worked: &Moment<'_>,
) -> bool {
    let act = between.act;
    let is_new_setup = act.role == Role::Setup && !failed.setups().any(|own| own.key == act.key);
    let is_script = is_among(act.program(), INTERPRETERS) || act.name.ends_with(".sh");
    !between.shares_call(worked) && act.key != failed.act.key && (is_new_setup || is_script)
}

/// Whether nothing at all was different, not even what is not kept.
pub(super) fn is_plain_retry(failed: &Moment<'_>, worked: &Moment<'_>, fault: &Observed) -> bool {
    let looks_the_same = failed.call.acts.len() == worked.call.acts.len()
        && failed.act.text == worked.act.text
        && failed.act.hides_status == worked.act.hides_status;
    let has_hidden_change = looks_the_same && failed.call.digest != worked.call.digest;
    // A wrong flag does not come right by itself.
    let is_lasting = matches!(fault.cause(), Cause::Usage | Cause::Syntax);
    // A check runs in the caller's directory and environment, which need not be the agent's.
    let ran_elsewhere = worked.is_check() && matches!(fault.cause(), Cause::Command | Cause::File);
    failed.act.key == worked.act.key
        && failed.act.role != Role::Edit
        && !(has_hidden_change || is_lasting || ran_elsewhere || worked.is_unconfirmed())
}
