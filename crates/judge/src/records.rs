//! The checks on records, and on how they are written.

use isel::source::plural;
use isel::tablegen::{Record, Records};
use isel::workspace::TdFile;

use crate::answer::{Answer, Judged, without_errors};
use crate::{tokens, workspace};

/// The file that includes the answer, and then has a check's own TableGen.
const AFTER: &str = "after-the-answer.td";

impl Answer<'_> {
    pub fn field(&self, path: &str, wanted: &str, after: Option<&str>) -> Judged {
        let (name, field) = path.rsplit_once('.').ok_or(format!("{path} is not RECORD.Field"))?;
        let records = match after {
            None => self.records()?,
            Some(text) => {
                let mut files = self.files.clone();
                files.insert(AFTER.into(), format!("include \"{}\"\n{text}\n", self.main));
                without_errors(workspace(&files).records(&TdFile::new(AFTER)))?
            }
        };
        let value = def(&records, name)?.value(field);
        let value = value.ok_or(format!("{name} has no field {field}"))?.to_string();
        if value == wanted { Ok(()) } else { Err(format!("{path} is {value}, not {wanted}")) }
    }

    pub fn record(&self, name: &str, class: Option<&str>) -> Judged {
        let records = self.records()?;
        let def = def(&records, name)?;
        let lacks = class.filter(|class| !def.is_a(class));
        lacks.map_or(Ok(()), |class| Err(format!("{name} does not derive from {class}")))
    }

    pub fn one_def(&self, names: &[String]) -> Judged {
        let records = self.records()?;
        let written_at = |name: &String| {
            let record = def(&records, name)?;
            Ok(record.instantiations().last().map_or(record.span(), |outermost| outermost.span))
        };
        let places = names.iter().map(written_at).collect::<Judged<Vec<_>>>()?;
        match places.iter().position(|place| *place != places[0]) {
            Some(other) => {
                Err(format!("{} and {} are written out separately", names[0], names[other]))
            }
            None => Ok(()),
        }
    }

    pub fn once(&self, wanted: &str) -> Judged {
        let words = |text| tokens::of(text).into_iter().map(|it| it.text).collect::<Vec<_>>();
        let (all, wanted) = (words(&self.files[self.main]), words(wanted));
        match all.windows(wanted.len().max(1)).filter(|run| *run == wanted).count() {
            1 => Ok(()),
            0 => Err(format!("{} does not have it", self.main)),
            count => Err(format!("{} has it {}", self.main, plural(count, "time"))),
        }
    }
}

fn def<'r>(records: &'r Records, name: &str) -> Judged<Record<'r>> {
    records.def(name).ok_or_else(|| format!("there is no record {name}"))
}
