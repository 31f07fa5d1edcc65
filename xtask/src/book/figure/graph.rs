use anyhow::{Result, bail};
use crate::book::directive::Words;
use crate::listing::Listing;
pub fn dump(_: &str, _: &Words) -> Result<String> { bail!("DAG panels are not drawn yet") }
pub fn cover(_: &Listing, _: &str, _: &Words) -> Result<String> { bail!("DAG panels are not drawn yet") }
pub fn selected(_: &Listing, _: &str, _: &Words) -> Result<String> { bail!("DAG panels are not drawn yet") }
