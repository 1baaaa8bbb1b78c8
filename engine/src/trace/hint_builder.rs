//! From the terminals that failed at an error's offset to its [`Hint`].

use crate::char_set::{AsciiSet, CharSet};
use crate::hint::{Delimiters, Hint, Keywords, Relation, Role};

/// With more groups than this at one offset, no single rule describes them.
const MAX_GROUP_COUNT: usize = 12;

/// A terminal that did not match at the offset, and the rules around it.
pub struct FailedTerminal<'a, R> {
    /// The characters that it takes there.
    pub set: &'a CharSet,
    /// Whether it also takes characters outside ASCII that `set` lacks.
    pub exceeds_ascii: bool,
    /// The rest of its text, if it is a string.
    pub keyword: Option<&'a [u8]>,
    /// The innermost rule around it that has consumed input.
    pub parent: R,
    /// The child of `parent` that ends at the offset.
    pub previous: Option<R>,
    /// The child of `parent` that starts at the offset and holds the terminal.
    pub next: Option<R>,
}

/// The failed terminals of one rule.
#[derive(Clone, Copy)]
struct Group<R> {
    rule: R,
    is_at_start: bool,
    previous: Option<R>,
    /// The members, with `%` for percent-escapes.
    members: AsciiSet,
    exceeds_ascii: bool,
    /// Whether it only repeats earlier terminals, as the table of a guided combinator does.
    is_repeated: bool,
    /// Whether no rule around the terminals can end at the offset.
    is_required: bool,
    /// The number of terminals that had been added before its latest one.
    timestamp: usize,
}

impl<R: Copy> Group<R> {
    fn get_key(&self) -> (R, bool) {
        (self.rule, self.is_at_start)
    }

    fn get_char_set(&self) -> CharSet {
        CharSet::from_ascii(self.members)
    }
}

/// Collects the terminals that failed at one offset, without allocating. `R` identifies a rule.
pub struct HintBuilder<R> {
    groups: [Option<Group<R>>; MAX_GROUP_COUNT],
    /// It exceeds [`MAX_GROUP_COUNT`] if a group did not fit.
    group_count: usize,
    /// The members of all groups.
    members: CharSet,
    /// `None` unless every terminal is a string, and all fit.
    keywords: Option<Keywords>,
    terminal_count: usize,
}

impl<R: Copy + PartialEq> Default for HintBuilder<R> {
    fn default() -> Self {
        Self {
            groups: [None; _],
            group_count: 0,
            members: CharSet::EMPTY,
            keywords: Some(Keywords::default()),
            terminal_count: 0,
        }
    }
}

impl<R: Copy + PartialEq> HintBuilder<R> {
    /// Forgets all terminals, because the parse has reached a greater offset.
    pub(super) fn clear(&mut self) {
        (self.group_count, self.members) = (0, CharSet::EMPTY);
        self.keywords = Some(Keywords::default());
    }

    /// The number of terminals that were ever added.
    pub fn get_timestamp(&self) -> usize {
        self.terminal_count
    }

    /// Adds `terminal`, which counts as required until it is [marked](Self::mark_optional).
    pub fn add_terminal(&mut self, terminal: &FailedTerminal<'_, R>) {
        let set = CharSet::from_ascii(terminal.set.ascii);
        let set = if terminal.set.has_escapes { set.with(b'%') } else { set };
        let exceeds_ascii = terminal.exceeds_ascii || terminal.set.exceeds_ascii();
        self.keywords = self.keywords.and_then(|keywords| keywords.with(terminal.keyword?));
        // Beside other characters of its parent, an escape is one more of them.
        let has_group = |key| self.iter_groups().any(|group| group.get_key() == key);
        let next = terminal.next.filter(|&next| {
            set.get_only_byte() != Some(b'%')
                || has_group((next, true))
                || !has_group((terminal.parent, false))
        });
        let is_repeated = next.is_none()
            && terminal.keyword.is_none()
            && !exceeds_ascii
            && self.members.includes_ascii_and_escapes(&set);
        self.members.add_ascii_and_escapes(&set);
        let mut added = Group {
            rule: next.unwrap_or(terminal.parent),
            is_at_start: next.is_some(),
            previous: terminal.previous,
            members: set.ascii,
            exceeds_ascii,
            is_repeated,
            is_required: true,
            timestamp: self.terminal_count,
        };
        self.terminal_count += 1;
        let mut groups = self.groups.iter_mut().take(self.group_count).flatten();
        match groups.find(|group| group.is_required && group.get_key() == added.get_key()) {
            Some(group) => {
                added.members = set.union(group.get_char_set()).ascii;
                added.is_repeated &= group.is_repeated;
                added.exceeds_ascii |= group.exceeds_ascii;
                *group = Group { previous: group.previous.or(added.previous), ..added };
            }
            None => {
                if let Some(slot) = self.groups.get_mut(self.group_count) {
                    *slot = Some(added);
                }
                self.group_count += 1;
            }
        }
    }

    /// Records that a rule around the terminals since `timestamp` can end at the offset.
    pub fn mark_optional(&mut self, timestamp: usize) {
        for group in self.groups.iter_mut().take(self.group_count).flatten() {
            group.is_required &= group.timestamp < timestamp;
        }
    }

    fn iter_groups(&self) -> impl Iterator<Item = &Group<R>> + Clone {
        self.groups.iter().take(self.group_count).flatten().filter(|group| !group.is_repeated)
    }

    /// Selects the hint for an error of `root` at `offset`, in an input of `input_length` bytes.
    pub fn build(&self, root: R, offset: usize, input_length: usize, allows_end: bool) -> Hint<R> {
        let selection = match offset {
            _ if self.group_count == 0 => None,
            0 => Some((root, Role::Root, Delimiters::default())),
            _ if self.group_count > MAX_GROUP_COUNT => None,
            _ if offset == input_length => {
                self.select_missing_part().or_else(|| self.select_largest_group(allows_end))
            }
            _ => self.select_largest_group(allows_end),
        };
        let keywords = self.keywords.filter(|list| list.iter().any(|keyword| keyword.len() > 1));
        match (selection, keywords) {
            (Some((rule, role, delimiters)), None)
            | (Some((rule, role @ (Role::MustStart | Role::CanStart), delimiters)), _) => {
                Hint::Rule(rule, Relation { role, delimiters })
            }
            (_, Some(keywords)) => Hint::Keywords(keywords),
            (None, None) => Hint::None,
        }
    }

    /// What an input that ends too soon needs next. It omits what could only lengthen a complete part.
    fn select_missing_part(&self) -> Option<(R, Role, Delimiters)> {
        let required = self.iter_groups().filter(|group| group.is_required);
        let starts = required.clone().filter(|group| group.is_at_start);
        let Some(start) = starts.clone().max_by_key(|group| group.timestamp) else {
            let last = required.max_by_key(|group| group.timestamp)?;
            let delimiters = Delimiters::from_set(last.get_char_set())?;
            return match last.previous {
                _ if last.exceeds_ascii => None,
                Some(previous) => Some((previous, Role::PrecedesDelimiter, delimiters)),
                None => Some((last.rule, Role::LacksDelimiter, delimiters)),
            };
        };
        let members = required.fold(CharSet::EMPTY, |set, group| set.union(group.get_char_set()));
        Some(match Delimiters::from_set(members.difference(start.get_char_set())) {
            Some(none) if self.iter_groups().count() == 1 => (start.rule, Role::MustStart, none),
            Some(others) if starts.count() == 1 => (start.rule, Role::CanStart, others),
            _ => (start.rule, Role::Example, Delimiters::default()),
        })
    }

    /// The rule that takes most of the expected set, if the rest is a few delimiters.
    fn select_largest_group(&self, allows_end: bool) -> Option<(R, Role, Delimiters)> {
        let count_members = |group: &Group<R>| u128::from_le_bytes(group.members.0).count_ones();
        let largest =
            self.iter_groups().max_by_key(|group| (group.exceeds_ascii, count_members(group)))?;
        let others = Delimiters::from_set(self.members.difference(largest.get_char_set()))?;
        let is_alone = self.iter_groups().count() == 1 && !allows_end;
        let role = match (largest.is_at_start, largest.previous) {
            (true, _) if is_alone => Role::MustStart,
            (true, _) if count_members(largest) > 1 => Role::CanStart,
            (true, _) => return None,
            (false, Some(previous))
                if is_alone
                    && !largest.exceeds_ascii
                    && let Some(delimiters) = Delimiters::from_set(self.members) =>
            {
                return Some((previous, Role::PrecedesDelimiter, delimiters));
            }
            (false, _) if is_alone => Role::MustContinue,
            (false, _) => Role::CanContinue,
        };
        Some((largest.rule, role, others))
    }
}
