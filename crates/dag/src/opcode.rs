//! Opcodes, and the two names that each has: one in C++ and TableGen, and one in dumps.

use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashMap;

/// The generic opcodes that a dump prints in lower case. So do all those that begin `VP_`,
/// `EXPERIMENTAL_VP_` or `STRICT_`.
const LOWERED: &str = "\
    undef poison vscale merge_values inlineasm inlineasm_br eh_label annotation_label handlenode
    fabs fminnum fmaxnum fminnum_ieee fmaxnum_ieee fminimum fmaximum fminimumnum fmaximumnum
    fneg fsqrt fcbrt fsin fcos fsincos fsincospi fmodf ftan fasin facos fatan fatan2 fsinh fcosh
    ftanh ftrunc ffloor fceil frint fnearbyint fround froundeven fexp fexp2 fexp10 flog flog2
    flog10 add ptradd sub mul mulhu mulhs avgflooru avgfloors avgceilu avgceils abds abdu sdiv
    udiv srem urem smul_lohi umul_lohi sdivrem udivrem and or xor shl sra srl rotl rotr fshl
    fshr fadd fsub fmul fdiv fma fmad frem fcopysign fgetsign fcanonicalize is_fpclass fpow smin
    smax umin umax scmp ucmp fldexp ffrexp fpowi setcc setcccarry fptrunc_round select vselect
    select_cc insert_vector_elt extract_vector_elt concat_vectors insert_subvector
    extract_subvector vector_deinterleave vector_interleave scalar_to_vector vector_shuffle
    vector_splice splat_vector splat_vector_parts vector_reverse step_vector carry_false addc
    adde uaddo_carry saddo_carry saddo uaddo ssubo usubo smulo umulo subc sube usubo_carry
    ssubo_carry shl_parts sra_parts srl_parts saddsat uaddsat ssubsat usubsat sshlsat ushlsat
    smulfix smulfixsat umulfix umulfixsat sdivfix sdivfixsat udivfix udivfixsat sign_extend
    zero_extend any_extend sign_extend_inreg any_extend_vector_inreg sign_extend_vector_inreg
    zero_extend_vector_inreg truncate truncate_ssat_s truncate_ssat_u truncate_usat_u fp_round
    fp_extend sint_to_fp uint_to_fp fp_to_sint fp_to_uint fp_to_sint_sat fp_to_uint_sat bitcast
    addrspacecast fp16_to_fp fp_to_fp16 bf16_to_fp fp_to_bf16 lround llround lrint llrint br
    brind br_jt brcond br_cc callseq_start callseq_end catchret cleanupret load store
    vector_compress vaarg vacopy vaend vastart dynamic_stackalloc extract_element build_pair
    stacksave stackrestore trap debugtrap ubsantrap fake_use freeze get_rounding set_rounding
    get_fpenv set_fpenv reset_fpenv get_fpenv_mem set_fpenv_mem get_fpmode set_fpmode
    reset_fpmode convergencectrl_anchor convergencectrl_entry convergencectrl_loop
    convergencectrl_glue abs bitreverse bswap ctpop cttz cttz_zero_undef ctlz ctlz_zero_undef
    parity init_trampoline adjust_trampoline vecreduce_fadd vecreduce_seq_fadd vecreduce_fmul
    vecreduce_seq_fmul vecreduce_add vecreduce_mul vecreduce_and vecreduce_or vecreduce_xor
    vecreduce_smax vecreduce_smin vecreduce_umax vecreduce_umin vecreduce_fmax vecreduce_fmin
    vecreduce_fmaximum vecreduce_fminimum stackmap patchpoint clear_cache get_active_lane_mask
    partial_reduce_umla partial_reduce_smla partial_reduce_sumla fmuladd ctls clmul clmulr
    clmulh reloc_none partial_reduce_fmla vector_splice_left vector_splice_right addcarry
    subcarry flt_rounds";

/// The generic opcodes that a dump prints as C++ spells them.
const UNCHANGED: &str = "\
    EntryToken TokenFactor AssertSext AssertZext AssertNoFPClass AssertAlign BasicBlock Register
    RegisterMask ConstantFP GlobalAddress GlobalTLSAddress PtrAuthGlobalAddress FrameIndex
    JumpTable JUMP_TABLE_DEBUG_INFO GLOBAL_OFFSET_TABLE RETURNADDR ADDROFRETURNADDR FRAMEADDR
    SPONENTRY LOCAL_RECOVER READ_REGISTER WRITE_REGISTER FRAME_TO_ARGS_OFFSET EH_DWARF_CFA
    EH_RETURN EH_SJLJ_SETJMP EH_SJLJ_LONGJMP EH_SJLJ_SETUP_DISPATCH ConstantPool TargetIndex
    ExternalSymbol BlockAddress BUILD_VECTOR TargetConstantFP TargetGlobalAddress
    TargetGlobalTLSAddress TargetFrameIndex TargetJumpTable TargetConstantPool
    TargetExternalSymbol MCSymbol TargetBlockAddress CopyToReg CopyFromReg Constant
    TargetConstant";

/// The rest, as `C++=printed`.
const RENAMED: &str = "\
    PREFETCH=Prefetch MEMBARRIER=MemBarrier ATOMIC_FENCE=AtomicFence
    ATOMIC_CMP_SWAP=AtomicCmpSwap ATOMIC_CMP_SWAP_WITH_SUCCESS=AtomicCmpSwapWithSuccess
    ATOMIC_SWAP=AtomicSwap ATOMIC_LOAD_ADD=AtomicLoadAdd ATOMIC_LOAD_SUB=AtomicLoadSub
    ATOMIC_LOAD_AND=AtomicLoadAnd ATOMIC_LOAD_CLR=AtomicLoadClr ATOMIC_LOAD_OR=AtomicLoadOr
    ATOMIC_LOAD_XOR=AtomicLoadXor ATOMIC_LOAD_NAND=AtomicLoadNand ATOMIC_LOAD_MIN=AtomicLoadMin
    ATOMIC_LOAD_MAX=AtomicLoadMax ATOMIC_LOAD_UMIN=AtomicLoadUMin
    ATOMIC_LOAD_UMAX=AtomicLoadUMax ATOMIC_LOAD_FADD=AtomicLoadFAdd
    ATOMIC_LOAD_FSUB=AtomicLoadFSub ATOMIC_LOAD_FMIN=AtomicLoadFMin
    ATOMIC_LOAD_FMAX=AtomicLoadFMax ATOMIC_LOAD_FMINIMUM=AtomicLoadFMinimum
    ATOMIC_LOAD_FMAXIMUM=AtomicLoadFMaximum ATOMIC_LOAD_UINC_WRAP=AtomicLoadUIncWrap
    ATOMIC_LOAD_UDEC_WRAP=AtomicLoadUDecWrap ATOMIC_LOAD_USUB_COND=AtomicLoadUSubCond
    ATOMIC_LOAD_USUB_SAT=AtomicLoadUSubSat ATOMIC_LOAD=AtomicLoad ATOMIC_STORE=AtomicStore
    PCMARKER=PCMarker READCYCLECOUNTER=ReadCycleCounter READSTEADYCOUNTER=ReadSteadyCounter
    SRCVALUE=SrcValue MDNODE_SDNODE=MDNode VALUETYPE=ValueType MLOAD=masked_load
    MSTORE=masked_store MGATHER=masked_gather MSCATTER=masked_scatter
    LIFETIME_START=lifetime.start LIFETIME_END=lifetime.end PSEUDO_PROBE=pseudoprobe
    GC_TRANSITION_START=gc_transition.start GC_TRANSITION_END=gc_transition.end
    GET_DYNAMIC_AREA_OFFSET=get.dynamic.area.offset PREALLOCATED_SETUP=call_setup
    PREALLOCATED_ARG=call_alloc EXPERIMENTAL_VECTOR_HISTOGRAM=histogram
    VECTOR_FIND_LAST_ACTIVE=find_last_active LOOP_DEPENDENCE_WAR_MASK=loop_dep_war
    LOOP_DEPENDENCE_RAW_MASK=loop_dep_raw";

/// Every generic opcode, by its printed name and by its C++ name.
struct Generic {
    by_printed: FxHashMap<&'static str, Opcode>,
    by_name: FxHashMap<Arc<str>, Opcode>,
}

static GENERIC: LazyLock<Generic> = LazyLock::new(|| {
    let lowered = LOWERED.split_whitespace().map(|word| (word.to_ascii_uppercase(), word));
    let unchanged = UNCHANGED.split_whitespace().map(|word| (word.to_owned(), word));
    let renamed = RENAMED.split_whitespace().filter_map(|pair| pair.split_once('='));
    let pairs = lowered.chain(unchanged).chain(renamed.map(|(name, word)| (name.to_owned(), word)));
    let by_printed: FxHashMap<_, _> = pairs
        .map(|(name, word)| (word, Opcode::printed_as(&format!("ISD::{name}"), word)))
        .collect();
    let by_name = by_printed.values().map(|opcode| (opcode.name.clone(), opcode.clone())).collect();
    Generic { by_printed, by_name }
});

/// Whether a dump would print `word` for a whole family of generic opcodes.
fn is_family_member(word: &str) -> bool {
    ["vp_", "experimental_vp_", "strict_"].iter().any(|prefix| word.starts_with(prefix))
}

/// What a node does: an operation of the DAG, or, once it is selected, an instruction.
/// It displays as a dump spells it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Opcode {
    machine: bool,
    name: Arc<str>,
    printed: Arc<str>,
}

impl Opcode {
    /// A DAG opcode, from the `Opcode` field of its `SDNode`: `ISD::ADD`, `RISCVISD::RET_GLUE`.
    pub fn node(name: &str) -> Opcode {
        GENERIC.by_name.get(name).cloned().unwrap_or_else(|| {
            let lowered = name.strip_prefix("ISD::").map(str::to_ascii_lowercase);
            let printed = lowered.filter(|word| is_family_member(word));
            Opcode::printed_as(name, printed.as_deref().unwrap_or(name))
        })
    }

    /// A DAG opcode whose name in dumps is `printed`.
    pub fn printed_as(name: &str, printed: &str) -> Opcode {
        Opcode { machine: false, name: name.into(), printed: printed.into() }
    }

    /// The opcode of the instruction whose record is called `name`.
    pub fn machine(name: &str) -> Opcode {
        let name: Arc<str> = name.into();
        Opcode { machine: true, printed: name.clone(), name }
    }

    /// The generic opcode that a dump prints as `word`.
    pub fn generic(word: &str) -> Option<Opcode> {
        GENERIC.by_printed.get(word).cloned().or_else(|| {
            let name = || format!("ISD::{}", word.to_ascii_uppercase());
            is_family_member(word).then(|| Opcode::printed_as(&name(), word))
        })
    }

    /// The printed names of the generic opcodes, in no order.
    pub fn generic_words() -> impl Iterator<Item = &'static str> {
        GENERIC.by_printed.keys().copied()
    }

    /// Its name in C++, with the namespace, or the name of the instruction.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its name in a dump.
    pub fn printed(&self) -> &str {
        &self.printed
    }

    /// Whether it is an instruction.
    pub fn is_machine(&self) -> bool {
        self.machine
    }

    /// For an `ISD::INTRINSIC_*` node, the intrinsic: `llvm.aarch64.crc32w`.
    pub fn intrinsic(&self) -> Option<&str> {
        self.printed.starts_with("llvm.").then_some(&self.printed)
    }
}

impl std::fmt::Display for Opcode {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.printed)
    }
}
