//! Infers the classes that TableGen adds to the written ones, and counts those that sort first.
//!
//! From any class it takes the members that have some part, those that are also in another class,
//! and those whose part is in another class, until nothing new appears.
//!
//! Names break ties in the sort. An inferred class is named after the class that it was first taken
//! from, so the order of discovery matters. But only the start of the name is needed to compare it
//! with a written one, and only that is kept.
//!
//! This is `CodeGenRegBank::computeInferredRegisterClasses`, and the order is `TopoOrderRC`: by the
//! size of the registers, then more members first, then by name. Here an inferred class moves `One`
//! from 2 to 3:
//!
//! | number | class | members |
//! |---|---|---|
//! | 0 | `High` | `R1 R2 R3` |
//! | 1 | `Low` | `R0 R1 R2` |
//! | 2 | `High_and_Low`, inferred | `R1 R2` |
//! | 3 | `One` | `R0` |

use std::cmp::{Ordering, Reverse};
use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::Budget;
use super::subregisters::SubRegisters;
use crate::RegisterClass;
use crate::target::{Target, by_mode};
use crate::types::DEFAULT_MODE;

/// What it costs to keep a member of a new class, in steps, so that memory is bounded too.
const MEMBER_STEPS: usize = 20;

/// A register's bits, then the size and the alignment of its spill slot.
type Size = (i64, (i64, i64));

struct Class {
    /// Sorted.
    members: Rc<[usize]>,
    size: Size,
    /// Its name, or the start of it if the class is inferred.
    name: String,
    is_inferred: bool,
    is_artificial: bool,
    /// The indices that all its members have, those of larger parts first.
    shared: Vec<usize>,
}

struct ClassInference<'a> {
    subregisters: &'a SubRegisters<'a>,
    classes: Vec<Class>,
    seen: FxHashSet<(Size, Rc<[usize]>)>,
    /// For each register, the classes that have it, in order.
    classes_of: Vec<Vec<usize>>,
    budget: Budget,
}

/// The number of each written class.
pub(super) fn numbers<'a>(
    target: &Target<'a>,
    subregisters: &'a SubRegisters<'a>,
    budget: Budget,
) -> Option<Vec<Option<u32>>> {
    let classes_of = vec![vec![]; subregisters.registers.len()];
    let mut inference = ClassInference {
        subregisters,
        classes: vec![],
        seen: Default::default(),
        classes_of,
        budget,
    };
    for class in &target.classes {
        let members =
            class.registers.iter().map(|member| subregisters.numbers.get(member).copied());
        let mut members = members.collect::<Option<Vec<_>>>()?;
        members.sort_unstable();
        inference.add(
            members.into(),
            size(class, target)?,
            class.record.name().to_owned(),
            false,
        )?;
    }
    inference.complete()?;
    let number = |class| {
        let before = inference.classes.iter().map(|other| other.is_before(class).map(u32::from));
        before.sum()
    };
    Some(inference.classes[..target.classes.len()].iter().map(number).collect())
}

/// Only the default mode counts.
pub(super) fn size<'r>(class: &RegisterClass<'r>, target: &Target<'r>) -> Option<Size> {
    let mut infos =
        class.record.def("RegInfos").into_iter().flat_map(|it| by_mode(it, &target.modes));
    if let Some((DEFAULT_MODE, info)) = infos.next() {
        return Some((info.int("RegSize")?, (info.int("SpillSize")?, info.int("SpillAlignment")?)));
    }
    let bits = match class.record.int("Size")? {
        0 => by_mode(*class.types.first()?, &target.modes).next()?.1.int("Size")?,
        bits => bits,
    };
    Some((bits, (bits, class.record.int("Alignment")?)))
}

impl Class {
    /// `None` if that depends on the rest of its name.
    fn is_before(&self, written: &Class) -> Option<bool> {
        let key = |class: &Class| (class.size, Reverse(class.members.len()));
        match key(self).cmp(&key(written)) {
            Ordering::Equal if self.is_inferred && written.name.starts_with(&self.name) => None,
            Ordering::Equal => Some(self.name < written.name),
            order => Some(order.is_lt()),
        }
    }
}

impl ClassInference<'_> {
    /// Works in generations. At the end of each, the classes so far meet the ones that they made.
    fn complete(&mut self) -> Option<()> {
        let (mut next, mut generation_end) = (0, self.classes.len());
        while next < self.classes.len() {
            let class = next;
            next += 1;
            if self.classes[class].is_artificial {
                continue;
            }
            self.split_by_index(class)?;
            self.intersect(class)?;
            self.split_by_part(class, 0)?;
            if next == generation_end {
                generation_end = self.classes.len();
                (0..next).try_for_each(|older| self.split_by_part(older, next))?;
            }
        }
        Some(())
    }

    fn split_by_index(&mut self, class: usize) -> Option<()> {
        let SubRegisters { registers, indices, .. } = self.subregisters;
        let members = self.classes[class].members.clone();
        let mut having: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for &member in members.iter().filter(|&&member| !registers[member].is_artificial) {
            self.budget.spend(registers[member].parts.len())?;
            registers[member]
                .parts
                .keys()
                .for_each(|&it| having.entry(it).or_default().push(member));
        }
        for (index, some) in having {
            if some.len() == members.len() {
                self.classes[class].shared.push(index);
            } else if indices[index].is_real {
                self.infer(class, "_with_", some)?;
            }
        }
        let extent = |index: &usize| registers[registers[members[0]].parts[index]].parts.len();
        self.classes[class].shared.sort_by_key(|index| Reverse(extent(index)));
        Some(())
    }

    fn intersect(&mut self, class: usize) -> Option<()> {
        for (other, both) in self.group(class, 0, |member| member)? {
            let spill = |class: usize| self.classes[class].size.1;
            self.infer(if spill(other) > spill(class) { other } else { class }, "_and_", both)?;
        }
        Some(())
    }

    fn split_by_part(&mut self, class: usize, from: usize) -> Option<()> {
        let SubRegisters { registers, indices, .. } = self.subregisters;
        // If one class holds all the parts at an index, its own subclasses will tell them apart.
        let mut settled = FxHashSet::default();
        for index in self.classes[class].shared.clone() {
            if settled.contains(&index) {
                continue;
            }
            for (other, some) in
                self.group(class, from, |member| registers[member].parts[&index])?
            {
                if self.classes[other].is_artificial {
                    continue;
                }
                if some.len() == self.classes[class].members.len() {
                    settled.extend(indices[index].composed.values().copied());
                } else {
                    self.infer(class, "_with_", some)?;
                }
            }
        }
        Some(())
    }

    /// For each class numbered `from` or more, the members of `class` that `to` takes into it.
    fn group(
        &mut self,
        class: usize,
        from: usize,
        to: impl Fn(usize) -> usize,
    ) -> Option<Vec<(usize, Vec<usize>)>> {
        let mut groups = vec![vec![]; self.classes.len() - from];
        self.budget.spend(groups.len())?;
        for &member in self.classes[class].members.iter() {
            let classes_of = &self.classes_of[to(member)];
            let classes_of = &classes_of[classes_of.partition_point(|&other| other < from)..];
            self.budget.spend(1 + classes_of.len())?;
            classes_of.iter().for_each(|&other| groups[other - from].push(member));
        }
        Some((from..).zip(groups).filter(|(_, group)| !group.is_empty()).collect())
    }

    fn infer(&mut self, parent: usize, link: &str, members: Vec<usize>) -> Option<()> {
        let parent = &self.classes[parent];
        let key = (parent.size, members.into());
        if self.seen.contains(&key) {
            return Some(());
        }
        let name = parent.name.clone() + if parent.is_inferred { "" } else { link };
        self.add(key.1, key.0, name, true)
    }

    fn add(
        &mut self,
        members: Rc<[usize]>,
        size: Size,
        name: String,
        is_inferred: bool,
    ) -> Option<()> {
        self.budget.spend(MEMBER_STEPS * members.len())?;
        let is_artificial = members.iter().all(|&it| self.subregisters.registers[it].is_artificial);
        if is_inferred || !is_artificial {
            self.seen.insert((size, members.clone()));
        }
        members.iter().for_each(|&member| self.classes_of[member].push(self.classes.len()));
        self.classes.push(Class {
            members,
            size,
            name,
            is_inferred,
            is_artificial,
            shared: vec![],
        });
        Some(())
    }
}
