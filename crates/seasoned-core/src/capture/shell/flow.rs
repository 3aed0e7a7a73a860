//! Works out which commands of a script ran, from its exit code and what its output shows.
//!
//! A script is a graph with a node for each pipeline, and an edge for each of its two exit
//! statuses. Edges only lead forwards. A command ran if it is on every path that fits the facts.

/// How a command's own result gives its pipeline's exit status.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Link {
    /// They are the same.
    Direct,
    /// A later stage gives the status, as in `pytest | tail`.
    Piped,
    /// The same under `pipefail`: the status is 0 only if the command passed.
    PipeFail,
    /// The status is always 0, as after `&`.
    Detached,
    /// It always has this result, as `true` and `false` do.
    Fixed(bool),
}

impl Link {
    fn allows(self, passed: bool, status: bool) -> bool {
        match self {
            Self::Direct => passed == status,
            Self::Piped => true,
            Self::PipeFail => passed || !status,
            Self::Detached => status,
            Self::Fixed(result) => passed == result && status == result,
        }
    }
}

/// A node, and whether its status was 0.
pub(super) type Edge = (usize, bool);

#[derive(Debug, Clone, Copy, PartialEq)]
enum Target {
    /// The edge is never taken.
    Nowhere,
    Node(usize),
    /// The script ends, with 0 or not.
    Exit(bool),
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Flow {
    /// Each node's link, and where it leads if its status is not 0, and if it is.
    nodes: Vec<(Link, [Target; 2])>,
}

/// What is known of one command.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Known {
    /// Whether it is known to have run.
    pub ran: bool,
    /// Its result, if it ran.
    pub passed: Option<bool>,
}

/// What follows for one command. With neither result possible, it did not run.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Possible {
    pub must_run: bool,
    pub may_pass: bool,
    pub may_fail: bool,
}

impl Possible {
    pub fn may_run(self) -> bool {
        self.may_pass || self.may_fail
    }
}

impl Flow {
    /// Adds a node at which `edges` arrive.
    pub(super) fn add(&mut self, edges: &[Edge], link: Link) -> usize {
        self.connect(edges, Target::Node(self.nodes.len()));
        self.nodes.push((link, [Target::Nowhere; 2]));
        self.nodes.len() - 1
    }

    /// Ends the script at `edges`.
    pub(super) fn exit(&mut self, edges: &[Edge], status: bool) {
        self.connect(edges, Target::Exit(status));
    }

    fn connect(&mut self, edges: &[Edge], target: Target) {
        edges.iter().for_each(|&(node, status)| self.nodes[node].1[usize::from(status)] = target);
    }

    /// Whether the status after the command at `at` is its own.
    pub fn is_direct(&self, at: usize) -> bool {
        self.nodes[at].0 == Link::Direct
    }

    /// What each command can have done. `exit` is whether the exit code was 0, if it is known.
    /// `None` if no path fits.
    pub fn solve(&self, exit: Option<bool>, known: &[Known]) -> Option<Vec<Possible>> {
        let count = self.nodes.len();
        // For each node, its ways on to an end that fits: result, and the next node or `count`.
        let mut ways = vec![[None; 4]; count];
        let mut next_known = count;
        for at in (0..count).rev() {
            let (link, targets) = self.nodes[at];
            for (way, (passed, status)) in RESULTS.into_iter().enumerate() {
                let next = match targets[usize::from(status)] {
                    Target::Node(next) if ways[next].iter().any(Option::is_some) => next,
                    Target::Exit(status) if exit.is_none_or(|exit| exit == status) => count,
                    _ => continue,
                };
                let fits = link.allows(passed, status) && known[at].passed != Some(!passed);
                ways[at][way] = (fits && next <= next_known).then_some((passed, next));
            }
            if known[at].ran {
                next_known = at;
            }
        }
        let (mut possible, mut furthest) = (vec![Possible::default(); count], 0);
        let mut is_reached = vec![false; count + 1];
        is_reached[0] = true;
        for at in 0..count {
            let ways = ways[at].into_iter().flatten().filter({
                let is_reached = is_reached[at];
                move |_| is_reached
            });
            // A node is on every path unless an earlier node has an edge that skips it.
            let must_run = furthest <= at;
            for (passed, next) in ways {
                let it = &mut possible[at];
                *if passed { &mut it.may_pass } else { &mut it.may_fail } = true;
                (it.must_run, is_reached[next], furthest) = (must_run, true, furthest.max(next));
            }
        }
        is_reached[count].then_some(possible)
    }

    /// For each command, whether its failing would give a script an exit code other than 0, if all
    /// that then ran passed.
    pub fn fatal(&self) -> Vec<bool> {
        let (mut ends_badly, mut fatal) = (vec![false; self.nodes.len()], Vec::new());
        for (at, &(link, targets)) in self.nodes.iter().enumerate().rev() {
            let leads_to_failure = |status: bool| match targets[usize::from(status)] {
                Target::Node(next) => ends_badly[next],
                target => target == Target::Exit(false),
            };
            let can_fail = !matches!(link, Link::Detached | Link::Fixed(_));
            fatal.push(can_fail && leads_to_failure(false));
            ends_badly[at] = leads_to_failure(link != Link::Fixed(false));
        }
        fatal.reverse();
        fatal
    }
}

/// A command's result, and its pipeline's status.
const RESULTS: [(bool, bool); 4] = [(false, false), (false, true), (true, false), (true, true)];
