//! Which parts of a page are read.

use html5gum::StartTag;

use super::tags::{attribute, utf8};

const UNREAD: [&str; 13] = [
    "script", "style", "nav", "footer", "noscript", "template", "svg", "iframe", "select", "textarea", "title", "del",
    "dialog",
];
const UNREAD_ROLES: [&str; 4] = ["navigation", "banner", "contentinfo", "search"];
/// The "¶" or "#" that documentation generators put beside a heading.
const PERMALINK_CLASSES: [&str; 3] = ["headerlink", "hash-link", "header-anchor"];
pub struct Scope {
    /// The name or role of the only elements to read.
    region: Option<&'static str>,
    within_region: Option<Span>,
    unread: Option<Span>,
}

impl Scope {
    pub fn new(region: Option<&'static str>) -> Self {
        Self { region, within_region: None, unread: None }
    }

    pub fn is_read(&self) -> bool {
        self.unread.is_none() && (self.region.is_none() || self.within_region.is_some())
    }

    pub fn enter(&mut self, tag: &StartTag<()>) {
        let name = utf8(&tag.name);
        Span::follow(&mut self.within_region, name, 1);
        Span::follow(&mut self.unread, name, 1);
        if self.unread.is_none() && is_unread(tag) {
            self.unread = Span::start(name);
        }
        let is_region = self.region.is_some_and(|region| region == name || region == attribute(tag, "role"));
        if is_region && self.within_region.is_none() && self.unread.is_none() {
            self.within_region = Span::start(name);
        }
    }

    pub fn leave(&mut self, name: &str) {
        Span::follow(&mut self.within_region, name, -1);
        Span::follow(&mut self.unread, name, -1);
    }
}

/// An open element, and how many of its name are open from it inwards.
struct Span {
    name: String,
    depth: usize,
}

impl Span {
    fn start(name: &str) -> Option<Self> {
        Some(Self { name: name.to_owned(), depth: 1 })
    }

    fn follow(span: &mut Option<Self>, name: &str, change: isize) {
        if let Some(open) = span.as_mut().filter(|open| open.name == name) {
            open.depth = open.depth.saturating_add_signed(change);
        }
        span.take_if(|open| open.depth == 0);
    }
}

fn is_unread(tag: &StartTag<()>) -> bool {
    let name = utf8(&tag.name);
    // Only elements that must be closed are judged by their role, or the rest of the page could be lost.
    let has_unread_role = matches!(name, "div" | "header" | "aside" | "section" | "form" | "ul")
        && UNREAD_ROLES.contains(&attribute(tag, "role"));
    let is_permalink =
        name == "a" && attribute(tag, "class").split(' ').any(|class| PERMALINK_CLASSES.contains(&class));
    !tag.self_closing && (UNREAD.contains(&name) || has_unread_role || is_permalink)
}
