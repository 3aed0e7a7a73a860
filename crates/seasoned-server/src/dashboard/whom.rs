//! Whose memory a page shows: a project, and within it a team, an agent and a user.

use std::collections::BTreeSet;

use axum::http::StatusCode;
use seasoned::{
    Filter,
    lesson::{Scope, Status},
};

use super::{Visit, links::member_of, playground};
use crate::problem::Problem;

const MEMBERS: [&str; 3] = ["team", "agent", "user"];

/// What can be chosen.
#[derive(Clone, Default)]
pub struct Choices {
    pub projects: BTreeSet<String>,
    /// In the chosen project: the kind and the name of each that has lessons or entries of its own.
    with_lessons: BTreeSet<(&'static str, String)>,
    /// The same, for facts.
    with_facts: BTreeSet<(&'static str, String)>,
}

impl Visit {
    /// Takes the team and the agent from the address, and finds what else can be chosen. Where the
    /// page would be empty, it chooses what is not: the hooks name a project after each repository.
    pub async fn look_around(&mut self) -> Result<(), Problem> {
        for kind in ["team", "agent"] {
            match self.param(kind).to_owned() {
                name if name.is_empty() => {}
                name if self.can_choose_user() => self.choose(kind, name),
                _ => {
                    return Err(Problem::new(StatusCode::FORBIDDEN, "the API key is for one user"));
                }
            }
        }
        let inspector = self.inspector().await?;
        let (mut with_lessons, mut with_facts) = inspector.inhabited().await?;
        with_lessons.retain(|scope| self.may_see(scope));
        with_facts.retain(|scope| self.app.has_facts && self.may_see(scope));
        let scopes = || with_lessons.iter().chain(&with_facts);
        let projects = BTreeSet::from_iter(scopes().map(|it| it.project.clone()));

        let is_open = self.can_choose_project() && self.param("project").is_empty();
        let is_empty = self.identity.project == "default" && !projects.contains("default");
        if is_open && is_empty && inspector.newest(Status::ALL, None, 1).await?.is_empty() {
            let newest = self.experience.lessons(Filter::default().whole_tenant(true).limit(1));
            let newest = newest.await?.pop().map(|it| it.scope).filter(|it| self.may_see(it));
            if let Some(scope) = newest.or_else(|| scopes().next().cloned()) {
                self.choose("project", scope.project);
            }
        }

        let project = Scope::project(&self.identity.project);
        let members = |scopes: &[Scope]| {
            let here = scopes.iter().filter(|it| it.project == project.project);
            here.filter_map(member_of).map(|(kind, name)| (kind, name.to_owned())).collect()
        };
        self.choices = Choices {
            projects,
            with_lessons: members(&with_lessons),
            with_facts: members(&with_facts),
        };
        let has_lessons = with_lessons.contains(&project)
            || self.choices.with_lessons.iter().any(|(kind, name)| self.member(kind) == name);
        let candidates = match self.section() {
            "/facts" => Some(&self.choices.with_facts),
            _ => (!has_lessons).then_some(&self.choices.with_lessons),
        };
        let unnamed = candidates.into_iter().flatten().find(|it| self.member(it.0).is_empty());
        if let Some((kind, name)) = unnamed.cloned() {
            self.choose(kind, name);
        }
        Ok(())
    }

    fn choose(&mut self, kind: &str, name: String) {
        self.set_param(kind, &name);
        let identity = &mut self.caller.identity;
        match kind {
            "team" => identity.team = Some(name),
            "agent" => identity.agent = Some(name),
            "user" => identity.user = Some(name),
            _ => identity.project = name,
        }
        self.caller.experience = self.experience.acting_as(self.identity.clone());
    }

    fn may_see(&self, scope: &Scope) -> bool {
        let permit = &self.pass.permit;
        let may_see_member = |member| match permit.user.as_deref() {
            Some(fixed) => member == ("user", fixed),
            None => !scope.user.as_deref().is_some_and(playground::is_sandbox),
        };
        permit.project.iter().all(|fixed| *fixed == scope.project)
            && member_of(scope).is_none_or(may_see_member)
    }

    pub fn can_choose_project(&self) -> bool {
        self.pass.permit.project.is_none()
    }

    /// A key that may name any user may also name any team or agent.
    pub fn can_choose_user(&self) -> bool {
        self.pass.permit.user.is_none()
    }

    /// The name of the chosen team, agent or user. Empty if there is none.
    pub fn member(&self, kind: &str) -> &str {
        let name = match kind {
            "team" => &self.identity.team,
            "agent" => &self.identity.agent,
            _ => &self.identity.user,
        };
        name.as_deref().unwrap_or_default()
    }

    pub fn chosen_members(&self) -> Vec<&str> {
        MEMBERS.iter().map(|kind| self.member(kind)).filter(|name| !name.is_empty()).collect()
    }

    /// Each kind of member that the project has, with their names.
    pub fn members(&self) -> Vec<(&'static str, Vec<&str>)> {
        let Choices { with_lessons, with_facts, .. } = &self.choices;
        let names = |kind| {
            let all = with_lessons.union(with_facts).filter(|it| it.0 == kind);
            (kind, all.map(|it| it.1.as_str()).collect::<Vec<_>>())
        };
        MEMBERS.into_iter().map(names).filter(|(_, names)| !names.is_empty()).collect()
    }

    /// The members whose lessons and entries this page leaves out.
    pub fn hidden_members(&self) -> Vec<(&'static str, &str)> {
        let all = self.choices.with_lessons.iter().map(|(kind, name)| (*kind, name.as_str()));
        all.filter(|(kind, name)| self.member(kind) != *name).collect()
    }
}
