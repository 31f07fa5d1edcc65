//! The arguments that say which machine a dump is for.

use isel_cxx::Options;

/// The subtarget, in `llc`'s own words.
#[derive(clap::Args)]
#[command(next_help_heading = "Subtarget")]
pub struct SubtargetArgs {
    /// The target triple, such as riscv64-linux-gnu
    #[arg(long, value_name = "TRIPLE")]
    mtriple: Option<String>,
    /// The processor [default: the backend's own]
    #[arg(long, value_name = "CPU")]
    mcpu: Option<String>,
    /// Features to turn on or off, such as +m,-c
    #[arg(long, value_name = "+A,-B", value_delimiter = ',', allow_hyphen_values = true)]
    mattr: Vec<String>,
    /// The optimisation level [default: 2]
    #[arg(short = 'O', value_name = "LEVEL", value_parser = clap::value_parser!(u8).range(..=3))]
    opt_level: Option<u8>,
    /// Answer for a predicate, a fragment or a C++ function, whatever its code says. `Select=false`
    /// leaves out the backend's own `Select()`, and `isPreprocessed` says if a dump is from after its
    /// `PreprocessISelDAG`
    #[arg(long, value_name = "NAME=true|false", value_parser = assumption)]
    assume: Vec<(String, bool)>,
}

fn assumption(text: &str) -> Result<(String, bool), &'static str> {
    let (name, value) = text.split_once('=').unwrap_or((text, ""));
    match (name.trim(), value.trim().parse()) {
        (name, Ok(value)) if !name.is_empty() => Ok((name.to_owned(), value)),
        _ => Err("write NAME=true or NAME=false"),
    }
}

impl SubtargetArgs {
    pub fn options(&self) -> Options {
        let given = |text: &Option<String>| text.clone().filter(|text| !text.is_empty());
        let mut options = Options::default();
        options.triple = given(&self.mtriple);
        options.cpu = given(&self.mcpu);
        options.features = self.mattr.iter().map(|flag| flag.trim().to_owned()).collect();
        options.features.retain(|flag| !flag.is_empty());
        options.opt_level = self.opt_level;
        options.assume = self.assume.clone();
        options
    }
}
