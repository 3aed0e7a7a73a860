//! Reads a tenant's records a page at a time.

use seasoned_core::{
    learn::transfer::Outgoing,
    model::{lesson::Lesson, record::RunRecord},
};
use seasoned_store::{Cursor, Selection, TenantStore};
use serde_json::Value;

use super::Extent;
use crate::{Error, Experience};

/// The lessons, and the runs, that are read at once.
const PAGE: usize = 200;
/// The runs of one lesson that are listed at once. Each list sorts them all, so it is long.
const PLACES: usize = 100 * PAGE;

impl Experience {
    /// Hands `write` every lesson, entry, fact and episode within `extent`, whatever its status,
    /// and tells how many. A lesson with over 4 MiB of runs is handed over several times, each
    /// time with the next of them.
    pub async fn export<E: From<Error>>(
        &self,
        extent: Extent,
        mut write: impl FnMut(Value) -> Result<(), E>,
    ) -> Result<usize, E> {
        let (caller, store) = self.tenant().await?;
        self.engine.finish_upkeep(caller.tenant()).await;
        let scopes = caller.scopes();
        let scopes = (extent == Extent::Caller).then_some(&scopes[..]);
        let is_within =
            |it: &Lesson| extent == Extent::Tenant || it.scope.project == caller.project();
        let is_visible = |run: &RunRecord| {
            extent != Extent::Caller || run.user.is_none() || run.user.as_deref() == caller.user()
        };
        let (mut after, mut count) = (None, 0);
        loop {
            let selection = Selection { scopes, status: None, after, limit: PAGE };
            let mut page = store.lessons(selection).await.map_err(Error::from)?;
            let Some(last) = page.last() else { break };
            after = Some(Cursor::new(last.created_at, last.id));
            page.retain(is_within);
            count += page.len();
            write_lessons(&store, page, is_visible, &mut write).await?;
        }
        let entries = self.engine.exported_entries(&caller, &store, extent).await?;
        count += entries.len();
        entries.into_iter().try_for_each(&mut write)?;
        Ok(count + self.engine.export_facts(&caller, extent, write).await?)
    }
}

/// Lessons with few runs share a read, and one with many takes several.
async fn write_lessons<E: From<Error>>(
    store: &TenantStore,
    mut lessons: Vec<Lesson>,
    is_visible: impl Fn(&RunRecord) -> bool,
    write: &mut impl FnMut(Value) -> Result<(), E>,
) -> Result<(), E> {
    let full_lines = |lines: &mut Outgoing, runs: Vec<RunRecord>| -> Vec<Value> {
        runs.iter().filter(|run| is_visible(run)).filter_map(|run| lines.add(run)).collect()
    };
    while !lessons.is_empty() {
        let few = within_a_page(&lessons);
        if few > 0 {
            let mut runs = store.runs_of(&lessons[..few]).await.map_err(Error::from)?;
            for lesson in lessons.drain(..few) {
                let runs = runs.remove(&lesson.id).unwrap_or_default();
                let mut lines = Outgoing::new(lesson);
                full_lines(&mut lines, runs).into_iter().try_for_each(&mut *write)?;
                write(lines.finish())?;
            }
            continue;
        }
        let lesson = lessons.remove(0);
        let (id, mut lines, mut after) = (lesson.id, Outgoing::new(lesson), None);
        loop {
            let mut places = store.run_places(id, after, PLACES).await.map_err(Error::from)?;
            for page in places.chunks(PAGE) {
                let runs = store.runs_at(page).await.map_err(Error::from)?;
                full_lines(&mut lines, runs).into_iter().try_for_each(&mut *write)?;
            }
            after = places.pop();
            if after.is_none() {
                break write(lines.finish())?;
            }
        }
    }
    Ok(())
}

/// How many of the first `lessons` have no more than a page of runs between them.
fn within_a_page(lessons: &[Lesson]) -> usize {
    let totals = lessons.iter().scan(0, |total, lesson| {
        *total += lesson.occurrences;
        Some(*total)
    });
    totals.take_while(|&total| total <= PAGE as u64).count()
}
