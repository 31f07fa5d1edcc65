//! What is known of the machine: what the compiler that made a dump knew, and what the user says.

/// The subtarget, as `llc`'s flags give it, and answers for what cannot be worked out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// As for `-mtriple`. Without it, the architecture that is named after the backend, if any.
    pub triple: Option<String>,
    /// As for `-mcpu`. Without it, the backend's own default, or else `generic`.
    pub cpu: Option<String>,
    /// As for `-mattr`, one to an element: `+m`, `-c`. Later ones override earlier ones.
    pub features: Vec<String>,
    /// As for `-O`. Without it, 2.
    pub opt_level: Option<u8>,
    /// Answers by name: of a `Predicate`, a fragment, a `ComplexPattern`, or a C++ function.
    pub assume: Vec<(String, bool)>,
    /// What the compiler knew of the function. Each of the fields above overrides it.
    pub recorded: Option<FunctionFacts>,
}

/// What a compiler knew when it selected one function.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FunctionFacts {
    /// As the module has it.
    pub triple: Option<String>,
    /// `None` for the backend's default.
    pub cpu: Option<String>,
    /// As in [`Options`]. Another version of LLVM may have some that this backend lacks.
    pub features: Vec<String>,
    /// The processor and the features of the whole run, if the function's attributes give others.
    pub machine: Option<(Option<String>, Vec<String>)>,
    /// 0 if the function is `optnone`.
    pub opt_level: Option<u8>,
    /// The other attributes, each with its value if it has one: `optsize`, `tune-cpu`.
    pub attributes: Vec<(String, String)>,
    /// The words before its name in IR, but for its type: `function definition dso_local fastcc`.
    pub declaration: Option<String>,
    /// As for `-code-model`. `None` for the backend's default.
    pub code_model: Option<String>,
    /// As for `-relocation-model`. `None` for the backend's default.
    pub relocation_model: Option<String>,
    /// Whether it had `-fp-contract=fast`.
    pub fuses_floats: bool,
}

/// A default that stood in for something that a dump does not show, and that some answer used.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Assumption {
    /// The name by which `--assume NAME=true` overrides it, such as `hasOptSize`; or, if it
    /// starts with `-`, the flag that does.
    pub name: String,
    /// What was assumed of that name.
    pub value: bool,
    /// The same in words: "the function is not optimised for size".
    pub meaning: String,
}

impl FunctionFacts {
    /// The value of an attribute, by its name in IR or in C++: `noimplicitfloat`, `NoImplicitFloat`.
    pub fn attribute(&self, name: &str) -> Option<&str> {
        let plain = |name: &str| match name.replace(['-', '_'], "").to_lowercase() {
            name if name == "optimizeforsize" => "optsize".to_owned(),
            name if name == "optimizenone" => "optnone".to_owned(),
            name => name,
        };
        let wanted = plain(name);
        self.attributes.iter().find(|it| plain(&it.0) == wanted).map(|it| it.1.as_str())
    }
}

impl Options {
    /// With what was recorded put in wherever the user has said nothing. `mentions` says whether the
    /// backend's C++ has some text.
    pub(crate) fn merged(&self, mentions: impl Fn(&str) -> bool) -> Options {
        let (mut all, Some(mut facts)) = (self.clone(), self.recorded.clone()) else {
            return self.clone();
        };
        // Some backends have one subtarget for all functions, and never read their attributes.
        if let Some((cpu, features)) = facts.machine.take().filter(|_| mentions("getSubtargetImpl"))
        {
            facts.cpu = if mentions("\"target-cpu\"") { facts.cpu } else { cpu };
            facts.features =
                if mentions("\"target-features\"") { facts.features } else { features };
        }
        let arch = |triple: &Option<String>| Some(triple.as_ref()?.split('-').next()?.to_owned());
        // A processor and its features mean nothing on another architecture.
        if self.triple.is_none()
            || facts.triple.is_none()
            || arch(&self.triple) == arch(&facts.triple)
        {
            // Clang turns off all that its own processor lacks, which would undo the user's choice.
            let kept =
                facts.features.iter().filter(|it| self.cpu.is_none() || !it.starts_with('-'));
            all.features = kept.chain(&self.features).cloned().collect();
            all.cpu = all.cpu.or(facts.cpu.clone());
        }
        all.triple = all.triple.or(facts.triple.clone());
        all.opt_level = all.opt_level.or(facts.opt_level);
        all
    }
}
