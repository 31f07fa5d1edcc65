//! A method for each operation, so that a formula reads as one.

use crate::op::Op;
use crate::terms::{Term, Terms};

macro_rules! binary {
    ($($name:ident $op:ident $(=> $width:literal)?, $doc:literal;)*) => {$(
        #[doc = $doc]
        pub fn $name(&self, a: Term, b: Term) -> Term {
            assert_eq!(a.width, b.width, stringify!($name));
            self.make(Op::$op, [$($width,)? a.width][0], &[a, b])
        }
    )*};
}

impl Terms {
    binary! {
        and And, "`a & b`. A run does not look at `b` if `a` is zero.";
        or Or, "`a | b`.";
        xor Xor, "`a ^ b`.";
        add Add, "`a + b`.";
        sub Sub, "`a - b`.";
        mul Mul, "`a * b`.";
        shl Shl, "`a << b`.";
        lshr LShr, "`a >> b`, filling with zeros.";
        ashr AShr, "`a >> b`, filling with the sign.";
        eq Eq => 1, "`a == b`.";
        ult ULt => 1, "`a < b`, unsigned.";
        slt SLt => 1, "`a < b`, signed.";
    }

    /// True or false.
    pub fn truth(&self, holds: bool) -> Term {
        self.constant(1, holds.into())
    }

    /// A constant as wide as `other`.
    pub fn like(&self, other: Term, value: i128) -> Term {
        self.constant(other.width, value as u128)
    }

    /// `~a`.
    pub fn not(&self, a: Term) -> Term {
        self.xor(a, self.like(a, -1))
    }

    /// `-a`.
    pub fn neg(&self, a: Term) -> Term {
        self.sub(self.like(a, 0), a)
    }

    /// `a & ~b`.
    pub fn and_not(&self, a: Term, b: Term) -> Term {
        self.and(a, self.not(b))
    }

    /// `a != b`.
    pub fn ne(&self, a: Term, b: Term) -> Term {
        self.not(self.eq(a, b))
    }

    /// `a == value`.
    pub fn is(&self, a: Term, value: i128) -> Term {
        self.eq(a, self.like(a, value))
    }

    /// `a != 0`.
    pub fn is_nonzero(&self, a: Term) -> Term {
        self.not(self.is(a, 0))
    }

    /// The top bit of `a`.
    pub fn sign(&self, a: Term) -> Term {
        self.extract(a, a.width - 1, 1)
    }

    /// `test ? yes : no`. A run looks only at the one that is chosen.
    pub fn select(&self, test: Term, yes: Term, no: Term) -> Term {
        assert_eq!((test.width, yes.width), (1, no.width));
        self.make(Op::Select, yes.width, &[test, yes, no])
    }

    /// `width` bits of `a`, from bit `low` up.
    pub fn extract(&self, a: Term, low: u32, width: u32) -> Term {
        assert!(low + width <= a.width);
        self.make(Op::Extract(low), width, &[a])
    }

    /// `high` above `low`.
    pub fn concat(&self, high: Term, low: Term) -> Term {
        self.make(Op::Concat, high.width + low.width, &[high, low])
    }

    /// `a`, cut or extended with zeros.
    pub fn zext(&self, a: Term, width: u32) -> Term {
        match width > a.width {
            true => self.concat(self.constant(width - a.width, 0), a),
            false => self.extract(a, 0, width),
        }
    }

    /// `a`, cut or extended with its sign.
    pub fn sext(&self, a: Term, width: u32) -> Term {
        if width > a.width { self.make(Op::SExt, width, &[a]) } else { self.extract(a, 0, width) }
    }

    /// Whether some of `tests` holds.
    pub fn any(&self, tests: impl IntoIterator<Item = Term>) -> Term {
        self.halves(&tests.into_iter().collect::<Vec<_>>(), Op::Or)
    }

    /// Whether each of `tests` holds.
    pub fn all(&self, tests: impl IntoIterator<Item = Term>) -> Term {
        self.halves(&tests.into_iter().collect::<Vec<_>>(), Op::And)
    }

    /// A balanced tree, so that a long list is not a deep term.
    fn halves(&self, tests: &[Term], op: Op) -> Term {
        match tests {
            [] => self.truth(op == Op::And),
            [one] => *one,
            _ => {
                let (left, right) = tests.split_at(tests.len() / 2);
                self.make(op, 1, &[self.halves(left, op), self.halves(right, op)])
            }
        }
    }
}
