//! Where a page is, and the links onward. Each passes on whose memory was chosen.

use seasoned::lesson::Scope;
use url::form_urlencoded;

use super::{ROOT, Visit};

/// The pages that are under another's name in the menu.
const UNDER: [(&str, &str); 2] = [("/playground", "/facts"), ("/runs", "/lessons")];

impl Visit {
    /// The pages of the menu: the path and the name of each.
    pub fn menu(&self) -> Vec<(&'static str, &'static str)> {
        let all = [
            ("", "Overview"),
            ("/playbook", "Playbook"),
            ("/lessons", "Lessons"),
            ("/try", "Try it"),
            ("/facts", "Facts"),
        ];
        all.into_iter().chain(self.is_admin().then_some(("/audit", "Audit"))).collect()
    }

    /// The page of the menu that this one is under.
    pub fn section(&self) -> &'static str {
        let under = UNDER.iter().find(|it| self.path.starts_with(it.0));
        let path = under.map_or(&*self.path, |it| it.1);
        self.menu().into_iter().map(|it| it.0).rfind(|it| path.starts_with(it)).unwrap_or_default()
    }

    pub fn is_under(&self, section: &str) -> bool {
        self.section() == section
    }

    /// The names that were chosen, which every link and form passes on.
    pub fn whom(&self) -> Vec<(&str, &str)> {
        let named = ["project", "team", "agent", "user"].map(|name| (name, self.param(name)));
        named.into_iter().filter(|(_, value)| !value.is_empty()).collect()
    }

    pub fn link(&self, path: impl AsRef<str>) -> String {
        self.link_with(path.as_ref(), &[])
    }

    /// A blank value leaves its parameter out.
    pub fn link_with(&self, path: &str, params: &[(&str, &str)]) -> String {
        let mut whom = self.whom();
        whom.retain(|(name, _)| params.iter().all(|(other, _)| name != other));
        address(path, whom.into_iter().chain(params.iter().copied()))
    }

    pub fn link_to_project(&self, project: &str) -> String {
        link_in(&Scope::project(project), self.section())
    }

    /// `kind` is `team`, `agent` or `user`.
    pub fn link_to_member(&self, kind: &str, name: &str) -> String {
        self.link_with(self.section(), &[(kind, name)])
    }

    /// This very page, without its notice.
    pub fn here(&self) -> String {
        address(&self.path, self.params().filter(|(name, _)| *name != "done"))
    }

    /// Where its updates come from. They keep the notice.
    pub fn stream(&self) -> String {
        address(&self.path, self.params())
    }
}

/// The page at `path`, for whoever is shown what is in `scope`.
pub fn link_in(scope: &Scope, path: &str) -> String {
    address(path, [("project", scope.project.as_str())].into_iter().chain(member_of(scope)))
}

/// The team, agent or user that alone is shown what is in `scope`: its kind and its name.
pub fn member_of(Scope { team, agent, user, .. }: &Scope) -> Option<(&'static str, &str)> {
    let members = [("team", team), ("agent", agent), ("user", user)];
    members.into_iter().find_map(|(kind, name)| Some((kind, name.as_deref()?)))
}

pub fn address<'a>(path: &str, params: impl Iterator<Item = (&'a str, &'a str)>) -> String {
    let params = params.filter(|(_, value)| !value.is_empty());
    let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(params).finish();
    format!("{ROOT}{path}{}{query}", if query.is_empty() { "" } else { "?" })
}
