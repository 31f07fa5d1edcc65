// Intrinsics: functions that the compiler knows by name, which a pattern can match like a node.
//
// LLVM declares many thousands. Here are the classes with which to declare your own, and a few
// target-independent ones that reach instruction selection as they are.

include "llvm/CodeGen/ValueTypes.td"
include "llvm/CodeGen/SDNodeProperties.td"

// ---- Signatures ----

// The type of a result or an argument.
class LLVMType<ValueType vt> {
  ValueType VT = vt;
  int isAny = vt.isOverloaded;
  int Number = ?;
}
class LLVMQualPointerType<int addrspace> : LLVMType<iPTR> {
  assert !lt(addrspace, 256), "an intrinsic can only name address spaces below 256";
}

def llvm_i1_ty     : LLVMType<i1>;
def llvm_i8_ty     : LLVMType<i8>;
def llvm_i16_ty    : LLVMType<i16>;
def llvm_i32_ty    : LLVMType<i32>;
def llvm_i64_ty    : LLVMType<i64>;
def llvm_i128_ty   : LLVMType<i128>;
def llvm_half_ty   : LLVMType<f16>;
def llvm_bfloat_ty : LLVMType<bf16>;
def llvm_float_ty  : LLVMType<f32>;
def llvm_double_ty : LLVMType<f64>;
def llvm_ptr_ty    : LLVMQualPointerType<0>;
foreach type = [v2i1, v4i1, v8i1, v16i1, v32i1, v64i1, v2i8, v4i8, v8i8, v16i8, v32i8, v64i8,
                v2i16, v4i16, v8i16, v16i16, v32i16, v2i32, v4i32, v8i32, v16i32,
                v1i64, v2i64, v4i64, v8i64, v2f16, v4f16, v8f16, v2f32, v4f32, v8f32, v16f32,
                v2f64, v4f64, v8f64] in
  def llvm_ # type # _ty : LLVMType<type>;

def llvm_void_ty     : LLVMType<isVoid>;
def llvm_vararg_ty   : LLVMType<isVoid>;
def llvm_token_ty    : LLVMType<token>;
def llvm_metadata_ty : LLVMType<MetadataVT>;

// An overloaded intrinsic leaves some of its types to the caller.
class LLVMAnyType<ValueType vt> : LLVMType<vt>;
class LLVMAnyPointerType : LLVMAnyType<pAny>;
def llvm_any_ty       : LLVMAnyType<Any>;
def llvm_anyint_ty    : LLVMAnyType<iAny>;
def llvm_anyfloat_ty  : LLVMAnyType<fAny>;
def llvm_anyvector_ty : LLVMAnyType<vAny>;
def llvm_anyptr_ty    : LLVMAnyPointerType;

// The same type as the overloaded one numbered `num`, or one derived from it. A pattern learns
// only that it belongs to the same family.
class LLVMMatchType<int num> : LLVMType<OtherVT> { let Number = num; }
class LLVMExtendedType<int num> : LLVMMatchType<num>;
class LLVMTruncatedType<int num> : LLVMMatchType<num>;
class LLVMVectorElementType<int num> : LLVMMatchType<num>;
class LLVMVectorOfBitcastsToInt<int num> : LLVMMatchType<num>;
class LLVMScalarOrSameVectorWidth<int idx, LLVMType elty> : LLVMMatchType<idx> {
  LLVMType LaneType = elty;
}

// A signature as patterns see it: results, then arguments, with each LLVMMatchType looked up.
class TypeInfoGen<list<LLVMType> RetTypes, list<LLVMType> ParamTypes> {
  defvar written = RetTypes # ParamTypes;
  defvar open = !filter(type, written, type.isAny);
  bit isOverloaded = !gt(!size(open), 0);
  list<LLVMType> Types =
      !foreach(type, written, !if(!isa<LLVMMatchType>(type), open[type.Number], type));
}

// ---- Properties ----

class IntrinsicProperty<bit is_default = false> {
  bit IsDefault = is_default;
}

// With none of these, an intrinsic may read and write any memory, and its node has a chain.
def IntrNoMem                       : IntrinsicProperty;
def IntrReadMem                     : IntrinsicProperty;
def IntrWriteMem                    : IntrinsicProperty;
def IntrArgMemOnly                  : IntrinsicProperty;
def IntrInaccessibleMemOnly         : IntrinsicProperty;
def IntrInaccessibleMemOrArgMemOnly : IntrinsicProperty;

def IntrHasSideEffects : IntrinsicProperty; // keeps the chain, even with IntrNoMem
def Commutative        : IntrinsicProperty; // the first two arguments may change places

// Promises to the optimizer.
foreach promise = ["IntrCold", "IntrConvergent", "IntrNoDuplicate", "IntrNoMerge", "IntrNoReturn",
                   "IntrSpeculatable", "Throws"] in
  def promise : IntrinsicProperty;
foreach promise = ["IntrNoCallback", "IntrNoFree", "IntrNoSync", "IntrWillReturn"] in
  def promise : IntrinsicProperty<true>;

// Properties of one argument, or of the result.
class AttrIndex<int idx> { int Value = idx; }
class ArgIndex<int argNo> : AttrIndex<!add(argNo, 1)>;
def RetIndex : AttrIndex<0>;

// The argument must be a constant. It arrives as a TargetConstant, so match it with `timm`.
class ImmArg<ArgIndex idx> : IntrinsicProperty { int ArgNo = idx.Value; }

class NoCapture<ArgIndex idx> : IntrinsicProperty { int ArgNo = idx.Value; }
class ReadNone<ArgIndex idx> : IntrinsicProperty { int ArgNo = idx.Value; }
class ReadOnly<ArgIndex idx> : IntrinsicProperty { int ArgNo = idx.Value; }
class WriteOnly<ArgIndex idx> : IntrinsicProperty { int ArgNo = idx.Value; }
class Returned<ArgIndex idx> : IntrinsicProperty { int ArgNo = idx.Value; }
class NoAlias<AttrIndex idx> : IntrinsicProperty { int ArgNo = idx.Value; }
class NoUndef<AttrIndex idx> : IntrinsicProperty { int ArgNo = idx.Value; }
class NonNull<AttrIndex idx> : IntrinsicProperty { int ArgNo = idx.Value; }

// ---- Intrinsics ----

// The record int_toy_spin declares the function llvm.toy.spin, unless `name` says otherwise.
class Intrinsic<list<LLVMType> ret_types, list<LLVMType> param_types = [],
                list<IntrinsicProperty> intr_properties = [], string name = "",
                list<SDNodeProperty> sd_properties = [],
                bit disable_default_attributes = true> : SDPatternOperator {
  string LLVMName = name;
  string TargetPrefix = "";

  list<LLVMType> RetTypes = ret_types;
  list<LLVMType> ParamTypes = param_types;
  TypeInfoGen TypeInfo = TypeInfoGen<RetTypes, ParamTypes>;

  list<IntrinsicProperty> IntrProperties = intr_properties;
  bit DisableDefaultAttributes = disable_default_attributes;
  let Properties = sd_properties;
}

// An intrinsic that makes the usual promises: it returns, frees nothing, and so on.
class DefaultAttrsIntrinsic<list<LLVMType> ret_types, list<LLVMType> param_types = [],
                            list<IntrinsicProperty> intr_properties = [], string name = "",
                            list<SDNodeProperty> sd_properties = []>
    : Intrinsic<ret_types, param_types, intr_properties, name, sd_properties, false>;

// The name by which C code calls it.
class ClangBuiltin<string name> { string ClangBuiltinName = name; }

def int_thread_pointer : DefaultAttrsIntrinsic<[llvm_anyptr_ty], [], [IntrNoMem]>,
                         ClangBuiltin<"__builtin_thread_pointer">;
def int_clear_cache : Intrinsic<[], [llvm_ptr_ty, llvm_ptr_ty], [], "llvm.clear_cache">;
def int_set_loop_iterations : DefaultAttrsIntrinsic<[], [llvm_anyint_ty], [IntrNoDuplicate]>;
def int_loop_decrement_reg
    : DefaultAttrsIntrinsic<[llvm_anyint_ty], [LLVMMatchType<0>, LLVMMatchType<0>],
                            [IntrNoDuplicate]>;
