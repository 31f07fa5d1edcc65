//! Which fields a record has. An instruction has hundreds, and so does the next one: they share
//! one table of names and types, and each keeps only its values.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Symbol, TypeId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Declaration {
    pub name: Symbol,
    pub ty: TypeId,
    /// Declared with `field`, which lets a def leave it unresolved.
    pub may_stay_unresolved: bool,
}

/// The first `len` rows of a table, so that adding a field seldom copies the table. The default
/// has no fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Layout {
    table: u32,
    len: u32,
}

#[derive(Clone, Default)]
struct Table {
    rows: Vec<Declaration>,
    positions: FxHashMap<Symbol, u32>,
}

/// The layout that has the fields of two others, and where the second's fields lie in it.
pub(crate) type Merged = (Layout, Arc<[u32]>);

#[derive(Clone)]
pub(crate) struct Layouts {
    tables: Vec<Table>,
    forks: FxHashMap<(Layout, Declaration), Layout>,
    merges: FxHashMap<(Layout, Layout), Merged>,
    bytes: usize,
}

impl Default for Layouts {
    fn default() -> Self {
        let (forks, merges) = Default::default();
        Self { tables: vec![Table::default()], forks, merges, bytes: 0 }
    }
}

impl Layouts {
    pub fn declarations(&self, layout: Layout) -> &[Declaration] {
        &self.tables[layout.table as usize].rows[..layout.len as usize]
    }

    pub fn position(&self, layout: Layout, name: Symbol) -> Option<usize> {
        let &position = self.tables[layout.table as usize].positions.get(&name)?;
        (position < layout.len).then_some(position as usize)
    }

    /// `layout` with a field that it lacks.
    pub fn with(&mut self, layout: Layout, field: Declaration) -> Layout {
        let longer = Layout { len: layout.len + 1, ..layout };
        match self.tables[layout.table as usize].rows.get(layout.len as usize) {
            Some(&next) if next == field => longer,
            Some(_) => self.fork(layout, field),
            None => {
                self.push(layout.table, field);
                longer
            }
        }
    }

    /// `layout` with the fields of `parent` that it lacks, and where each of `parent`'s now is.
    pub fn merge(&mut self, layout: Layout, parent: Layout) -> Merged {
        if let Some(known) = self.merges.get(&(layout, parent)) {
            return known.clone();
        }
        let mut merged = layout;
        let fields = self.declarations(parent).to_vec();
        let place = |field: Declaration| match self.position(merged, field.name) {
            Some(position) => position as u32,
            None => {
                merged = self.with(merged, field);
                merged.len - 1
            }
        };
        let places: Arc<[u32]> = fields.into_iter().map(place).collect();
        self.bytes += 64 + 4 * places.len();
        self.merges.insert((layout, parent), (merged, Arc::clone(&places)));
        (merged, places)
    }

    /// Roughly the memory in use.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    fn fork(&mut self, layout: Layout, field: Declaration) -> Layout {
        if let Some(&known) = self.forks.get(&(layout, field)) {
            return known;
        }
        let fork = Layout { table: self.tables.len() as u32, len: layout.len + 1 };
        let rows = [self.declarations(layout), &[field]].concat();
        let positions = rows.iter().map(|row| row.name).zip(0..).collect();
        self.bytes += 128 + 40 * rows.len();
        self.tables.push(Table { rows, positions });
        self.forks.insert((layout, field), fork);
        fork
    }

    fn push(&mut self, table: u32, field: Declaration) {
        let table = &mut self.tables[table as usize];
        table.positions.insert(field.name, table.rows.len() as u32);
        table.rows.push(field);
        self.bytes += 40;
    }
}
