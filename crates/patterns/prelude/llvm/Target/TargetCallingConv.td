// Calling conventions: where arguments and results go. They are applied while the DAG is built,
// so by the time of selection they have become copies, loads and stores.

// A convention tries its actions in order on each argument, until one gives it a place.
class CCAction;
class CallingConv<list<CCAction> actions> {
  list<CCAction> Actions = actions;
  bit Entry = false;
  bit Custom = false;
}

// The registers that a function must give back unchanged.
class CalleeSavedRegs<dag saves> {
  dag SaveList = saves;
  dag OtherPreserved;
}

// ---- Give the argument a place ----

class CCAssignToReg<list<Register> regList> : CCAction { list<Register> RegList = regList; }
class CCAssignToRegWithShadow<list<Register> regList, list<Register> shadowList> : CCAction {
  list<Register> RegList = regList;
  list<Register> ShadowRegList = shadowList;
}
class CCAssignToStack<int size, int align> : CCAction { int Size = size; int Align = align; }
class CCPassByVal<int size, int align> : CCAction { int Size = size; int Align = align; }

// ---- Change its type, and go on ----

class CCPromoteToType<ValueType destTy> : CCAction { ValueType DestTy = destTy; }
class CCTruncToType<ValueType destTy> : CCAction { ValueType DestTy = destTy; }
class CCBitConvertToType<ValueType destTy> : CCAction { ValueType DestTy = destTy; }
class CCPassIndirect<ValueType destTy> : CCAction { ValueType DestTy = destTy; }

// ---- Ask someone else ----

class CCDelegateTo<CallingConv cc> : CCAction { CallingConv CC = cc; }
class CCCustom<string fn> : CCAction { string FuncName = fn; }

// ---- Do A only for some arguments ----

class CCPredicateAction<CCAction A> : CCAction { CCAction SubAction = A; }
class CCIfType<list<ValueType> vts, CCAction A> : CCPredicateAction<A> {
  list<ValueType> VTs = vts;
}
class CCIf<string predicate, CCAction A> : CCPredicateAction<A> { string Predicate = predicate; }

class CCIfCC<string CC, CCAction A> : CCIf<"State.getCallingConv() == " # CC, A>;
class CCIfVarArg<CCAction A>    : CCIf<"State.isVarArg()", A>;
class CCIfNotVarArg<CCAction A> : CCIf<"!State.isVarArg()", A>;
class CCIfByVal<CCAction A>     : CCIf<"ArgFlags.isByVal()", A>;
class CCIfInReg<CCAction A>     : CCIf<"ArgFlags.isInReg()", A>;
class CCIfNest<CCAction A>      : CCIf<"ArgFlags.isNest()", A>;
class CCIfPtr<CCAction A>       : CCIf<"ArgFlags.isPointer()", A>;
class CCIfSplit<CCAction A>     : CCIf<"ArgFlags.isSplit()", A>;
class CCIfSRet<CCAction A>      : CCIf<"ArgFlags.isSRet()", A>;
