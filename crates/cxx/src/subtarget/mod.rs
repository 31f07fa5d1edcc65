//! The machine that code is being selected for: its triple, its features, and the backend's
//! objects that describe it.

pub(crate) mod features;
pub(crate) mod lowering;
pub(crate) mod triple;

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;

use isel_dag::NodeId;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::code::{Code, DeclKind};
use crate::limits;
use crate::options::{Assumption, FunctionFacts, Options};
use crate::syntax::ast::Name;
use crate::value::{ExprValue, Frame, Object, Singleton};
use features::FeatureSet;
use lowering::Lowering;
use triple::Triple;

/// The names of the backend's classes, in the order of [`Singleton`].
#[derive(Clone)]
pub(crate) struct Classes([String; 7]);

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
        let subtarget = class("Subtarget", &[&format!("{target}GenSubtargetInfo")]);
        let machine = class("TargetMachine", &["CodeGenTargetMachineImpl", "LLVMTargetMachine"]);
        // One class may be the base of several machines, of which one makes this subtarget.
        let makes_it = |class: &str| {
            let makers = code.methods(class, "getSubtargetImpl");
            makers.iter().any(|it| code.text(it).contains(&format!("<{subtarget}>")))
        };
        let maker = code.subclasses(&machine).find(|it| !makes_it(&machine) && makes_it(&it.name));
        Classes([
            class("DAGToDAGISel", &["SelectionDAGISel"]),
            subtarget.clone(),
            maker.map_or(machine.clone(), |it| it.name.to_string()),
            class("TargetLowering", &["TargetLowering"]),
            class("InstrInfo", &[&format!("{target}GenInstrInfo")]),
            class("RegisterInfo", &[&format!("{target}GenRegisterInfo")]),
            // `getInfo` names it.
            "MachineFunctionInfo".to_owned(),
        ])
    }

    pub fn machine(&self) -> &str {
        &self.0[Singleton::TargetMachine as usize]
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
    objects: [RefCell<Rc<Object>>; 7],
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
    /// Those that `MCSubtargetInfo`'s constructor sets, which hold until `ParseSubtargetFeatures`.
    pub first_features: RefCell<Option<FeatureSet>>,
    /// What `getSubtargetImpl` passed to the subtarget's constructor.
    pub subtarget_arguments: RefCell<Option<Vec<ExprValue>>>,
    pub lowering: RefCell<Lowering>,
    /// The parts of the subtarget whose constructors have been begun.
    pub constructed: RefCell<Vec<Singleton>>,
    /// The intrinsics that the block calls, by the numbers that it gives them.
    pub intrinsics: RefCell<FxHashMap<i128, Name>>,
    /// The members of the selector that were changed for an earlier node of the block.
    pub stale_members: RefCell<FxHashSet<Name>>,
    pub assumptions: RefCell<BTreeSet<Assumption>>,
    pub unsure: RefCell<FxHashSet<NodeId>>,
    /// The steps that the question in hand may take, and those that are left.
    pub budget: Cell<u32>,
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
            objects: classes.0.each_ref().map(|class| RefCell::new(Object::new(class, []))),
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
            first_features: RefCell::default(),
            subtarget_arguments: RefCell::default(),
            lowering: RefCell::default(),
            constructed: RefCell::default(),
            intrinsics: RefCell::default(),
            stale_members: RefCell::default(),
            assumptions: RefCell::default(),
            unsure: RefCell::default(),
            budget: Cell::new(limits::STEPS),
            steps: Cell::new(limits::STEPS),
            depth: Cell::new(0),
        }
    }

    /// The object of a service that has a class in the backend.
    pub fn object(&self, singleton: Singleton) -> Option<Rc<Object>> {
        Some(self.objects.get(singleton as usize)?.borrow().clone())
    }

    pub fn class(&self, singleton: Singleton) -> Name {
        let object = self.object(singleton);
        object.expect("only those with a class in the backend are asked about").class.clone()
    }

    /// Runs `work` with steps of its own.
    pub fn with_budget<T>(&self, steps: u32, work: impl FnOnce() -> T) -> T {
        let (budget, left) = (self.budget.replace(steps), self.steps.replace(steps));
        let result = work();
        self.budget.set(budget);
        self.steps.set(left);
        result
    }

    /// Notes which of the backend's classes the subtarget has chosen for one of its parts.
    pub fn choose_class(&self, singleton: Singleton, class: &str) {
        let is_part = matches!(
            singleton,
            Singleton::Lowering
                | Singleton::Instructions
                | Singleton::Registers
                | Singleton::FunctionInfo
        );
        if is_part && *self.class(singleton) != *class {
            self.objects[singleton as usize].replace(Object::new(class, []));
        }
    }
}
