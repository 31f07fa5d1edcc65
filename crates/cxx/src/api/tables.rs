//! The functions that TableGen would generate to search a `GenericTable`.

use std::cell::OnceCell;
use std::rc::Rc;

use isel_tablegen::{Record, RecordId, Value};
use rustc_hash::FxHashMap;

use super::{Call, Modelled};
use crate::eval::Evaluator;
use crate::eval::program::Memo;
use crate::value::{Key, Outcome, Val};

/// The rows of a table, by the values of a key.
type Rows = FxHashMap<Vec<Key>, RecordId>;

#[derive(Default)]
pub(super) struct Tables {
    /// The `GenericTable` or `SearchIndex` behind each function.
    functions: OnceCell<FxHashMap<String, RecordId>>,
    rows: Memo<RecordId, Option<Rc<Rows>>>,
    pub(super) has_mnemonics: Memo<(), bool>,
    pub(super) mappings: Memo<RecordId, Rc<super::instructions::Mapping>>,
}

impl Evaluator<'_, '_> {
    pub(super) fn table_function(&mut self, tables: &Tables, call: &Call<'_>) -> Modelled {
        let records = self.program.records;
        let functions = tables.functions.get_or_init(|| {
            let tables = records.derived("GenericTable").into_iter();
            let tables = tables.filter_map(|table| Some((table.string("PrimaryKeyName")?, table)));
            let indices =
                records.derived("SearchIndex").into_iter().map(|index| (index.name(), index));
            tables.chain(indices).map(|(name, record)| (name.to_owned(), record.id())).collect()
        });
        let Some(&id) = functions.get(call.name) else { return Ok(None) };
        let Some(rows) = tables.rows.or(id, || self.table_rows(records.get(id)).map(Rc::new))
        else {
            return Ok(None);
        };
        let key =
            call.arguments.iter().map(|val| self.key_part(val)).collect::<Outcome<Vec<_>>>()?;
        Ok(Some(rows.get(&key).map_or(Val::Null, |&row| Val::Record(row))))
    }

    /// An instruction may be given by its name or by its number, so the table has it by number.
    fn key_part(&mut self, val: &Val) -> Outcome<Key> {
        match val {
            Val::Text(text) => Ok(Key::Text(text.to_uppercase().into())),
            other => Key::of(&self.numbered(other).unwrap_or_else(|_| other.clone())),
        }
    }

    fn table_rows(&mut self, search: Record<'_>) -> Option<Rows> {
        let table = search.def("Table").unwrap_or(search);
        let key = search.list("Key").or(table.list("PrimaryKey"))?;
        let filter = table.string("FilterClassField");
        let mut rows = self.program.records.derived(table.string("FilterClass")?);
        rows.retain(|row| filter.is_none_or(|field| row.bit(field) != Some(false)));
        let mut key_of = |row: Record<'_>| {
            let part = |field: Value<'_>| {
                self.key_part(&self.record_field(row.id(), field.as_str()?)?).ok()
            };
            key.iter().map(part).collect::<Option<Vec<_>>>()
        };
        // Of rows with one key, a search finds the first.
        rows.into_iter().rev().map(|row| Some((key_of(row)?, row.id()))).collect()
    }

    pub(super) fn record_field(&self, record: RecordId, name: &str) -> Option<Val> {
        Some(match self.program.records.get(record).value(name)? {
            Value::Def(other) => {
                self.generated(other).or_else(|| self.generic_enumerator(other))?
            }
            Value::String(text) if !text.is_code() => text.as_str().into(),
            // C++ declares the type. Most are narrow, and so take part in arithmetic as `int`.
            number => match number.as_int()? {
                wide if name == "TSFlags" || i32::try_from(wide).is_err() => (wide as u64).into(),
                narrow => (narrow as i32).into(),
            },
        })
    }
}
