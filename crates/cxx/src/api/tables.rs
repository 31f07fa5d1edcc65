//! Tables that TableGen would generate from the records: `GenericTable`s, and what
//! `TargetInstrInfo::get` says of an instruction.

use std::cell::OnceCell;
use std::rc::Rc;

use isel_tablegen::{Record, RecordId, Value};
use rustc_hash::FxHashMap;

use super::{Call, Modelled};
use crate::eval::Evaluator;
use crate::eval::program::Memo;
use crate::value::{Outcome, Val};

/// The rows of a table, by the values of a key as they are shown.
type Rows = FxHashMap<Vec<String>, RecordId>;

#[derive(Default)]
pub(super) struct Tables {
    /// The `GenericTable` or `SearchIndex` behind each function.
    functions: OnceCell<FxHashMap<String, RecordId>>,
    rows: Memo<RecordId, Option<Rc<Rows>>>,
}

fn key_part(val: &Val) -> Option<String> {
    match val {
        Val::Int(int) => Some(int.value.to_string()),
        Val::Text(text) => Some(text.to_uppercase()),
        other => other.shown(),
    }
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
        let Some(rows) = tables.rows.or(id, || self.rows(records.get(id)).map(Rc::new)) else {
            return Ok(None);
        };
        let part = |val| key_part(val).ok_or_else(|| val.not_a("a key"));
        let key = call.arguments.iter().map(part).collect::<Outcome<Vec<_>>>()?;
        Ok(Some(rows.get(&key).map_or(Val::Null, |&row| Val::Record(row))))
    }

    fn rows(&self, search: Record<'_>) -> Option<Rows> {
        let table = search.def("Table").unwrap_or(search);
        let key = search.list("Key").or(table.list("PrimaryKey"))?;
        let filter = table.string("FilterClassField");
        let mut rows = self.program.records.derived(table.string("FilterClass")?);
        rows.retain(|row| filter.is_none_or(|field| row.bit(field) != Some(false)));
        let key_of = |row: Record<'_>| {
            let parts =
                key.iter().map(|field| key_part(&self.record_field(row.id(), field.as_str()?)?));
            parts.collect::<Option<Vec<_>>>()
        };
        rows.into_iter().map(|row| Some((key_of(row)?, row.id()))).collect()
    }

    pub(super) fn record_field(&self, record: RecordId, name: &str) -> Option<Val> {
        Some(match self.program.records.get(record).value(name)? {
            Value::Def(other) => self.generated(other)?,
            Value::String(text) if !text.is_code() => text.as_str().into(),
            // C++ declares the type. Most are narrow, and so take part in arithmetic as `int`.
            number => match number.as_int()? {
                wide if name == "TSFlags" || i32::try_from(wide).is_err() => (wide as u64).into(),
                narrow => (narrow as i32).into(),
            },
        })
    }

    pub(super) fn record_method(&self, record: RecordId, call: &Call<'_>) -> Modelled {
        let record = self.program.records.get(record);
        Ok(match call.name {
            "getOpcode" => self.generated(record),
            "getNumDefs" => record.dag("OutOperandList").map(|outs| (outs.len() as u32).into()),
            "isCommutable" | "isPseudo" | "isBranch" | "isCall" | "isReturn" | "isCompare" => {
                record.bit(call.name).map(Val::from)
            }
            _ => None,
        })
    }
}
