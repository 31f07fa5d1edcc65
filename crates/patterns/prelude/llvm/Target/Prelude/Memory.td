// Loads, stores and atomics.
//
// The DAG has one node for every kind of load, `ld`, and one for every kind of store, `st`. How
// many bytes move, and how they are extended, is kept inside the node. So the names that patterns
// use are fragments, each of which adds one test to the one before:
//
//   ld -> unindexedload -> zextload -> zextloadi8

// ---- Nodes ----

let Properties = [SDNPHasChain, SDNPMayLoad, SDNPMemOperand] in {
  def ld            : SDNode<"ISD::LOAD", SDTLoad>;
  def atomic_load   : SDNode<"ISD::ATOMIC_LOAD", SDTAtomicLoad>;
  def masked_ld     : SDNode<"ISD::MLOAD", SDTMaskedLoad>;
  def masked_gather : SDNode<"ISD::MGATHER", SDTMaskedGather>;
}

let Properties = [SDNPHasChain, SDNPMayStore, SDNPMemOperand] in {
  def st             : SDNode<"ISD::STORE", SDTStore>;  // value, address
  def ist            : SDNode<"ISD::STORE", SDTIStore>; // also steps the address, and returns it
  def atomic_store   : SDNode<"ISD::ATOMIC_STORE", SDTAtomicStore>;
  def masked_st      : SDNode<"ISD::MSTORE", SDTMaskedStore>;
  def masked_scatter : SDNode<"ISD::MSCATTER", SDTMaskedScatter>;
}

def prefetch : SDNode<"ISD::PREFETCH", SDTPrefetch,
                      [SDNPHasChain, SDNPMayLoad, SDNPMayStore, SDNPMemOperand]>;
def atomic_fence : SDNode<"ISD::ATOMIC_FENCE", SDTAtomicFence, [SDNPHasChain, SDNPSideEffect]>;
def membarrier   : SDNode<"ISD::MEMBARRIER", SDTNone, [SDNPHasChain, SDNPSideEffect]>;

// A fragment that matches what `wider` does, and passes its operands straight on. Whoever
// derives from it adds the test.
class PreludeNarrow<dag parameters, SDPatternOperator wider, code test = [{}]>
    : PatFrag<parameters, !setdagop(parameters, wider), test>;

// ---- Loads ----

class PreludeLoad<SDPatternOperator wider, code test = [{}]>
    : PreludeNarrow<(ops node:$ptr), wider, test>;

let IsLoad = true in {
  // It does not also step its address.
  def unindexedload : PreludeLoad<ld> { let IsUnindexed = true; }

  // It reads a whole value; or fewer bits, and fills up with anything, the sign, or zeros.
  def load     : PreludeLoad<unindexedload> { let IsNonExtLoad = true; }
  def extload  : PreludeLoad<unindexedload> { let IsAnyExtLoad = true; }
  def sextload : PreludeLoad<unindexedload> { let IsSignExtLoad = true; }
  def zextload : PreludeLoad<unindexedload> { let IsZeroExtLoad = true; }

  // zextloadi8 reads an i8, and zextloadvi8 a vector of them. Neither says what type results.
  foreach kind = [extload, sextload, zextload] in {
    foreach type = [i1, i8, i16, i32, i64] in
      def kind # type : PreludeLoad<kind> { let MemoryVT = type; }
    foreach type = [i1, i8, i16, i32] in
      def kind # v # type : PreludeLoad<kind> { let ScalarMemoryVT = type; }
  }
  foreach type = [f16, f32, f64] in {
    def "extload" # type  : PreludeLoad<extload> { let MemoryVT = type; }
    def "extloadv" # type : PreludeLoad<extload> { let ScalarMemoryVT = type; }
  }
}

// Neither volatile nor atomic.
def simple_load : PreludeLoad<load, [{ return cast<LoadSDNode>(N)->isSimple(); }]>;
def nontemporalload : PreludeLoad<load, [{ return cast<LoadSDNode>(N)->isNonTemporal(); }]>;

// ---- Stores ----

class PreludeStore<SDPatternOperator wider, code test = [{}]>
    : PreludeNarrow<(ops node:$val, node:$ptr), wider, test>;

let IsStore = true in {
  def unindexedstore : PreludeStore<st> { let IsUnindexed = true; }

  // It writes the whole value; or only its low bits.
  def store      : PreludeStore<unindexedstore> { let IsTruncStore = false; }
  def truncstore : PreludeStore<unindexedstore> { let IsTruncStore = true; }

  foreach type = [i8, i16, i32, i64, f16, f32, f64] in
    def "truncstore" # type : PreludeStore<truncstore> { let MemoryVT = type; }
  foreach type = [i8, i16, i32] in
    def "truncstorev" # type : PreludeStore<truncstore> { let ScalarMemoryVT = type; }
}

def simple_store : PreludeStore<store, [{ return cast<StoreSDNode>(N)->isSimple(); }]>;
def nontemporalstore : PreludeStore<store, [{ return cast<StoreSDNode>(N)->isNonTemporal(); }]>;

// Stores that step their address, before (pre_store) or after (post_store) they use it.
class PreludeIndexedStore<SDPatternOperator wider, code test = [{}]>
    : PreludeNarrow<(ops node:$val, node:$base, node:$offset), wider, test>;

let IsStore = true in {
  def istore      : PreludeIndexedStore<ist> { let IsTruncStore = false; }
  def itruncstore : PreludeIndexedStore<ist> { let IsTruncStore = true; }
}

multiclass PreludeSteppingStores<string up, string down> {
  defvar test = "auto Mode = cast<StoreSDNode>(N)->getAddressingMode(); "
              # "return Mode == " # up # " || Mode == " # down # ";";
  def _store   : PreludeIndexedStore<istore, test>;
  def _truncst : PreludeIndexedStore<itruncstore, test>;
  foreach type = [i1, i8, i16, i32, f32] in
    let IsStore = true, MemoryVT = type in
    def _truncst # type : PreludeIndexedStore<!cast<PatFrag>(NAME # "_truncst")>;
}
defm pre  : PreludeSteppingStores<"ISD::PRE_INC", "ISD::PRE_DEC">;
defm post : PreludeSteppingStores<"ISD::POST_INC", "ISD::POST_DEC">;

// ---- Atomic loads and stores, by width in bits: atomic_load_zext_8, atomic_store_32 ----

let IsAtomic = true in {
  def atomic_load_nonext : PreludeLoad<atomic_load> { let IsNonExtLoad = true; }
  def atomic_load_aext   : PreludeLoad<atomic_load> { let IsAnyExtLoad = true; }
  def atomic_load_sext   : PreludeLoad<atomic_load> { let IsSignExtLoad = true; }
  def atomic_load_zext   : PreludeLoad<atomic_load> { let IsZeroExtLoad = true; }

  foreach type = [i8, i16, i32, i64] in let MemoryVT = type in {
    def atomic_store_ # type.Size       : PreludeStore<atomic_store>;
    def atomic_load_ # type.Size        : PreludeLoad<atomic_load>;
    def atomic_load_nonext_ # type.Size : PreludeLoad<atomic_load_nonext>;
  }
  foreach type = [i8, i16, i32] in
    foreach kind = [atomic_load_aext, atomic_load_sext, atomic_load_zext] in
      def kind # _ # type.Size : PreludeLoad<kind> { let MemoryVT = type; }
}

// An instruction that extends one way also serves a load that does not care.
foreach width = ["8", "16", "32"] in
  foreach kind = ["sext", "zext"] in
    def atomic_load_a # kind # _ # width
        : PreludeEither<(ops node:$op), !cast<PatFrag>("atomic_load_aext_" # width),
                        !cast<PatFrag>("atomic_load_" # kind # "_" # width)>;

// ---- Atomic read-modify-write ----

// The node atomic_swap; atomic_swap_i32 for a width; atomic_swap_i32_acquire for an ordering too.
multiclass PreludeAtomic<SDTypeProfile profile, dag parameters> {
  def NAME : SDNode<"ISD::" # !toupper(NAME), profile,
                    [SDNPHasChain, SDNPMayStore, SDNPMayLoad, SDNPMemOperand]>;

  foreach type = ["i8", "i16", "i32", "i64"] in let IsAtomic = true in {
    let MemoryVT = !cast<ValueType>(type) in
    def _ # type : PreludeNarrow<parameters, !cast<SDNode>(NAME)>;

    defvar sized = !cast<PatFrag>(NAME # "_" # type);
    let IsAtomicOrderingMonotonic = true in
    def _ # type # _monotonic : PreludeNarrow<parameters, sized>;
    let IsAtomicOrderingAcquire = true in
    def _ # type # _acquire : PreludeNarrow<parameters, sized>;
    let IsAtomicOrderingRelease = true in
    def _ # type # _release : PreludeNarrow<parameters, sized>;
    let IsAtomicOrderingAcquireRelease = true in
    def _ # type # _acq_rel : PreludeNarrow<parameters, sized>;
    let IsAtomicOrderingSequentiallyConsistent = true in
    def _ # type # _seq_cst : PreludeNarrow<parameters, sized>;
  }
}

defm atomic_cmp_swap : PreludeAtomic<SDTAtomic3, (ops node:$ptr, node:$cmp, node:$val)>;
defm atomic_swap : PreludeAtomic<SDTAtomic2, (ops node:$ptr, node:$val)>;
foreach op = ["add", "sub", "and", "or", "xor", "nand", "min", "max", "umin", "umax"] in
  defm atomic_load_ # op : PreludeAtomic<SDTAtomic2, (ops node:$ptr, node:$val)>;

foreach op = ["fadd", "fsub", "fmin", "fmax"] in
  def atomic_load_ # op : SDNode<"ISD::ATOMIC_LOAD_" # !toupper(op), SDTFPAtomic2,
                                 [SDNPHasChain, SDNPMayStore, SDNPMayLoad, SDNPMemOperand]>;
