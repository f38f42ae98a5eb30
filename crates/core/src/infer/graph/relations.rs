//! Makes relations of foreign keys and link tables, each with its inverse.

use std::collections::HashSet;

use super::ForeignKey;
use super::keys::{names, role};
use crate::infer::{column, identity};
use crate::lexicon::{RelationEntry, is_verbal};
use crate::{Class, FieldKind, Join, Relation, RelationName, Table};

/// One direction of a relation, before it has a name that is sure to be free.
struct Side {
    class: usize,
    name: String,
    joins: Vec<Join>,
    to_one: bool,
    words: Vec<String>,
}

pub(super) fn add(tables: &mut [Table], keys: &[ForeignKey]) {
    let is_link = |index: usize| tables[index].class.is_link() && keys.iter().all(|key| key.target != index);
    let (paired, single): (Vec<ForeignKey>, Vec<ForeignKey>) = keys.iter().partition(|key| is_link(key.table));
    for key in single {
        let (class, target) = (&tables[key.table].class, &tables[key.target].class);
        let words: Vec<_> = own_name(tables, key).into_iter().collect();
        let name = words.first().unwrap_or(&target.singular).clone();
        let inverse = words.first().map_or_else(|| class.plural.clone(), |name| inverse_name(name, class));
        let to_one = class.fields[key.column].kind != FieldKind::List;
        let out = Side { class: key.table, name, joins: vec![outward(tables, key)], to_one, words };
        let back = Side {
            class: key.target,
            name: inverse,
            joins: vec![inward(tables, key)],
            to_one: false,
            words: Vec::new(),
        };
        pair(tables, out, back);
    }
    for ends in paired.chunks_exact(2) {
        // The column with a name of its own is the far end: a country and its neighbour.
        let is_backwards = own_name(tables, ends[0]).is_some() && own_name(tables, ends[1]).is_none();
        let is_in_title =
            |end: ForeignKey| tables[end.table].class.singular.starts_with(&tables[end.target].class.singular);
        let is_backwards = is_backwards || is_in_title(ends[1]) && !is_in_title(ends[0]);
        let (near, far) = if is_backwards { (ends[1], ends[0]) } else { (ends[0], ends[1]) };
        through_link(tables, near, far);
    }
}

fn through_link(tables: &mut [Table], near: ForeignKey, far: ForeignKey) {
    let side = |tables: &[Table], from: ForeignKey, to: ForeignKey, name: String, words| Side {
        class: from.target,
        name,
        joins: vec![inward(tables, from), outward(tables, to)],
        to_one: false,
        words,
    };
    let mut words: Vec<_> = own_name(tables, far).into_iter().collect();
    // What the table's name says beyond its two ends names the relation: a club's members.
    let is_end = |word: &&str| {
        [near, far].iter().any(|end| names(word, &tables[end.target].class))
            || ["link", "map", "xref", "to", "has"].contains(word)
    };
    let title = tables[near.table].class.singular.split(' ').filter(|word| !is_end(word)).collect::<Vec<_>>().join(" ");
    words.extend((!title.is_empty() && !words.contains(&title)).then_some(title));
    let name = words.first().unwrap_or(&tables[far.target].class.plural).clone();
    let start = &tables[near.target].class;
    let inverse = words.first().map_or_else(|| start.plural.clone(), |name| inverse_name(name, start));
    let is_mutual = words.iter().any(|name| RelationEntry::called(name).iter().any(|entry| entry.mutual));
    let (out, back) = (side(tables, near, far, name, words), side(tables, far, near, inverse, Vec::new()));
    if near.target == far.target && make_symmetric(&mut tables[near.table], near.column, far.column, is_mutual) {
        let class = &mut tables[out.class].class;
        let name = free_name(class, &out.name);
        class.relations.push(out.relation(name.clone(), name));
    } else {
        pair(tables, out, back);
    }
}

/// Says whether each pair is there both ways. Where the relation `is_mutual`, the missing ones are added.
fn make_symmetric(link: &mut Table, a: usize, b: usize, is_mutual: bool) -> bool {
    let pair =
        |row: usize, a: usize, b: usize| (link.columns[a].get(row).to_string(), link.columns[b].get(row).to_string());
    let pairs: HashSet<_> = (0..link.rows).map(|row| pair(row, a, b)).collect();
    let one_way: Vec<_> = (0..link.rows).filter(|&row| !pairs.contains(&pair(row, b, a))).collect();
    if is_mutual && !one_way.is_empty() {
        let extended = |column: usize| {
            let mirror = &link.columns[if column == a {
                b
            } else if column == b {
                a
            } else {
                column
            }];
            let values = (0..link.rows)
                .map(|row| link.columns[column].get(row))
                .chain(one_way.iter().map(|&row| mirror.get(row)));
            column::of_values(values.cloned().collect())
        };
        let kept = [a.min(b), a.max(b)];
        link.columns = kept.map(extended).into();
        link.class.fields = kept.map(|column| link.class.fields[column].clone()).into();
        link.rows += one_way.len();
        (link.class.key, link.class.edition) = (None, Some(identity::edition(&link.columns)));
        link.class.label.clear();
    }
    is_mutual || one_way.is_empty()
}

/// What a key's header calls its target, if not simply by the name of its class.
fn own_name(tables: &[Table], key: ForeignKey) -> Option<String> {
    let (field, target) = (&tables[key.table].class.fields[key.column], &tables[key.target].class);
    let name = role(field).trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ').to_owned();
    let is_plain =
        names(&name, target) || name == role(&target.fields[key.target_column]) || target.singular.starts_with(&name);
    (!is_plain).then_some(name)
}

fn inverse_name(name: &str, class: &Class) -> String {
    let listed = RelationEntry::called(name).iter().find_map(|entry| entry.inverse.iter().next());
    match listed {
        Some(noun) => crate::text::plural(noun),
        None if is_verbal(name) => format!("{} {name}", class.plural),
        None => format!("{name} of"),
    }
}

fn outward(tables: &[Table], key: ForeignKey) -> Join {
    let (class, target) = (&tables[key.table].class, &tables[key.target].class);
    Join {
        from: class.fields[key.column].name.clone(),
        class: target.name.clone(),
        to: target.fields[key.target_column].name.clone(),
    }
}

pub(super) fn inward(tables: &[Table], key: ForeignKey) -> Join {
    let Join { from, to, .. } = outward(tables, key);
    Join { from: to, class: tables[key.table].class.name.clone(), to: from }
}

fn pair(tables: &mut [Table], out: Side, back: Side) {
    let name = free_name(&tables[out.class].class, &out.name);
    let inverse = free_name(&tables[back.class].class, &back.name);
    let inverse =
        if out.class == back.class && inverse == name { format!("{name} of").as_str().into() } else { inverse };
    tables[out.class].class.relations.push(out.relation(name.clone(), inverse.clone()));
    tables[back.class].class.relations.push(back.relation(inverse, name));
}

fn free_name(class: &Class, wanted: &str) -> RelationName {
    let numbered = (2..).map(|copy| format!("{wanted} {copy}"));
    let mut names = std::iter::once(wanted.to_owned()).chain(numbered).map(|name| RelationName::from(name.as_str()));
    names.find(|name| class.relation(name).is_none()).unwrap_or_else(|| wanted.into())
}

impl Side {
    fn relation(&self, name: RelationName, inverse: RelationName) -> Relation {
        Relation { name, inverse, joins: self.joins.clone(), to_one: self.to_one, words: self.words.clone() }
    }
}
