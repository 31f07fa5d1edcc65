//! The machine that code is being selected for: its triple, its features, and the backend's
//! objects that describe it.

pub(crate) mod features;
pub(crate) mod triple;

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;

use isel_dag::NodeId;
use rustc_hash::FxHashSet;

use crate::code::{Code, DeclKind};
use crate::limits;
use crate::options::{Assumption, FunctionFacts, Options};
use crate::syntax::ast::Name;
use crate::value::{ExprValue, Frame, Object, Singleton};
use features::FeatureSet;
use triple::Triple;

/// The names of the backend's classes, in the order of [`Singleton`].
#[derive(Clone)]
pub(crate) struct Classes([String; 5]);

impl Classes {
    /// Each is found by what it derives from. `target` is the name of the `Target` record.
    pub fn find(code: &Code, target: &str) -> Classes {
        let exists = |name: &str| {
            code.index.named(name).any(|found| matches!(found.what, DeclKind::Class(_)))
        };
        let class = |suffix: &str, bases: &[&str]| {
            let usual = format!("{target}{suffix}");
            let mut subclasses = bases
                .iter()
                .flat_map(|base| code.subclasses(base))
                .filter(|subclass| subclass.file != 0);
            // A listing may define methods of a class that it never declares.
            let mut owners =
                code.index.all.iter().filter(|found| found.file != 0).map(|found| found.owner());
            match () {
                () if exists(&usual)
                    && code.class_and_bases(&usual).iter().any(|class| bases.contains(class)) =>
                {
                    usual
                }
                () if owners.clone().any(|owner| owner == usual) && !exists(&usual) => usual,
                () => (subclasses.next().map(|subclass| &*subclass.name))
                    .or_else(|| owners.find(|owner| owner.ends_with(suffix)))
                    .unwrap_or(bases[0])
                    .to_owned(),
            }
        };
        Classes([
            class("DAGToDAGISel", &["SelectionDAGISel"]),
            class("Subtarget", &[&format!("{target}GenSubtargetInfo")]),
            class("TargetMachine", &["CodeGenTargetMachineImpl", "LLVMTargetMachine"]),
            class("TargetLowering", &["TargetLowering"]),
            class("InstrInfo", &[&format!("{target}GenInstrInfo")]),
        ])
    }

    /// The same, with each subclass of the selector that shares its pattern table.
    pub fn selector_subclasses<'c>(&'c self, code: &'c Code) -> impl Iterator<Item = Classes> {
        let subclasses = code
            .subclasses(&self.0[0])
            .filter(|subclass| !code.file_text(subclass.file).contains("GenDAGISel.inc"));
        subclasses.map(|subclass| {
            let mut refined = self.clone();
            refined.0[0] = subclass.name.to_string();
            refined
        })
    }
}

/// One subtarget, and the state that all questions about it share.
pub(crate) struct SubtargetContext {
    objects: [Rc<Object>; 5],
    /// Where a `.td` file's snippets run.
    pub selector_frame: Frame,
    pub triple: Option<Triple>,
    /// Whether the triple was only taken from the backend's name.
    pub triple_is_assumed: bool,
    pub opt_level: Option<u8>,
    pub facts: Option<FunctionFacts>,
    /// The members of the subtarget that have been read since it was set up.
    pub members_read: RefCell<FxHashSet<Name>>,
    pub features: RefCell<Option<FeatureSet>>,
    /// What `getSubtargetImpl` passed to the subtarget's constructor.
    pub subtarget_arguments: RefCell<Option<Vec<ExprValue>>>,
    pub assumptions: RefCell<BTreeSet<Assumption>>,
    pub unsure: RefCell<FxHashSet<NodeId>>,
    pub steps: Cell<u32>,
    pub depth: Cell<u32>,
}

impl SubtargetContext {
    pub fn new(
        code: &Code,
        classes: &Classes,
        triple: Option<Triple>,
        options: &Options,
    ) -> SubtargetContext {
        let selector = &*classes.0[0];
        let own = code.methods(selector, "Select").first().copied();
        let any = || code.index.all.iter().find(|found| found.owner() == selector);
        let file = own.or_else(any).map_or(0, |found| found.file);
        SubtargetContext {
            objects: classes.0.each_ref().map(|class| Object::new(class, [])),
            selector_frame: Frame {
                base: 0,
                this: Singleton::Selector.into(),
                scopes: [selector.into()].into(),
                file,
            },
            triple,
            triple_is_assumed: options.triple.is_none(),
            opt_level: options.opt_level,
            facts: options.recorded.clone(),
            members_read: RefCell::default(),
            features: RefCell::default(),
            subtarget_arguments: RefCell::default(),
            assumptions: RefCell::default(),
            unsure: RefCell::default(),
            steps: Cell::new(limits::STEPS),
            depth: Cell::new(0),
        }
    }

    /// The object of a service that has a class in the backend.
    pub fn object(&self, singleton: Singleton) -> Option<&Rc<Object>> {
        self.objects.get(singleton as usize)
    }

    pub fn class(&self, singleton: Singleton) -> &str {
        &self
            .object(singleton)
            .expect("only those with a class in the backend are asked about")
            .class
    }
}
