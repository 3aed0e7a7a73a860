//! Prints each block and hint as it is first sent to the model. Seasoned does not need it.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rig_agent::agent::{AgentHook, DispatchAction, DispatchEvent, HookContext};

#[derive(Default)]
pub struct Narrator {
    printed: AtomicUsize,
}

impl AgentHook for Narrator {
    async fn on_dispatch(&self, _: &HookContext, event: DispatchEvent<'_>) -> DispatchAction {
        if let Some(request) = event.completion_request() {
            let printed = self.printed.swap(request.documents.len(), Relaxed);
            for document in request.documents.iter().skip(printed) {
                println!("{}\n", document.text);
            }
        }
        DispatchAction::Proceed
    }
}
