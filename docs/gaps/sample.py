#!/usr/bin/env python3
"""Draws gaps that `isel gaps` reports, writes IR for each, and sees whether `llc` fails on it.

usage: sample.py ISEL LLVM_LIB_TARGET SEED|all [SEED_TO_LEAVE_OUT]

A gap is confirmed only if `llc` says `Cannot select` of a node with the gap's opcode.
"""
import json
import random
import re
import subprocess
import sys
from typing import Any

# One of the `gaps` of the JSON.
Gap = dict[str, Any]

EACH = 3
SUBTARGETS = [
    ("BPF/BPF.td", "bpfel", ""),
    ("Lanai/Lanai.td", "lanai", ""),
    ("MSP430/MSP430.td", "msp430", ""),
    ("Sparc/Sparc.td", "sparcv9", ""),
    ("AVR/AVR.td", "avr", ""),
    ("XCore/XCore.td", "xcore", ""),
    ("Mips/Mips.td", "mips64", "+msa,+fp64,+mips64r5"),
    ("WebAssembly/WebAssembly.td", "wasm32", "+simd128"),
    ("SystemZ/SystemZ.td", "s390x", "+vector"),
    ("LoongArch/LoongArch.td", "loongarch64", "+d,+lsx"),
    ("VE/VE.td", "ve", ""),
    ("PowerPC/PPC.td", "powerpc64le", "+hard-float,+altivec,+vsx"),
    ("ARM/ARM.td", "armv7-none-eabihf", "+v7,+neon,+vfp3,+db"),
    ("Hexagon/Hexagon.td", "hexagon", ""),
    ("NVPTX/NVPTX.td", "nvptx64", ""),
]
FLOATS = {"f16": "half", "bf16": "bfloat", "f32": "float", "f64": "double", "f128": "fp128"}
INSTRUCTIONS = dict(sra="ashr", srl="lshr", sign_extend="sext", zero_extend="zext", any_extend="zext",
                    truncate="trunc", fp_extend="fpext", fp_round="fptrunc", sint_to_fp="sitofp",
                    uint_to_fp="uitofp", fp_to_sint="fptosi", fp_to_uint="fptoui")
INTRINSICS = dict(fabs="fabs", fma="fma", fcopysign="copysign", saddsat="sadd.sat", uaddsat="uadd.sat",
                  ssubsat="ssub.sat", usubsat="usub.sat")


def parts(ty: str) -> tuple[int, str]:
    lanes, element = re.fullmatch(r"(?:v(\d+))?(.*)", ty).groups()
    return int(lanes or 0), element


def ir(ty: str, element: str | None = None) -> str:
    lanes, own = parts(ty)
    element = FLOATS.get(element or own, element or own)
    return f"<{lanes} x {element}>" if lanes else element


def programs(gap: Gap) -> list[str]:
    """Bodies that should make the node. Values come from %p and go to %q, whatever the ABI."""
    op, ty = gap["opcode"][5:].lower(), gap["type"] or "i32"
    t, (lanes, element) = ir(ty), parts(ty)
    bits = int(re.sub(r"\D", "", element))
    other = next(iter(re.findall(r"\b(?:v\d+)?(?:i|f|bf)\d+", gap["variant"] or "")), ty)
    o, wide = ir(other), ir(ty, f"i{2 * bits}")
    get = lambda t, names="abc": "".join(f"%{n} = load volatile {t}, ptr %p\n" for n in names)
    put = lambda t, name="r": f"store volatile {t} %{name}, ptr %q\n"
    splat = lambda n: f"splat (i{bits} {n})" if lanes else n
    plain = lambda text, result=t: get(t) + f"%r = {text}\n" + put(result)
    is_float = "f" in element
    if op.startswith("strict_fsetcc"):
        code = gap["variant"][3:]
        code = {"o": "ord", "uo": "uno"}.get(code, code if len(code) == 3 else "o" + code)
        call = f'@llvm.experimental.constrained.fcmp{op[13:]}({t} %a, {t} %b, metadata !"{code}", metadata !"fpexcept.strict")'
        result = ir(ty, "i32")
        return [get(t) + f"%k = call {ir(ty, 'i1')} {call} strictfp\n%r = sext {ir(ty, 'i1')} %k to {result}\n" + put(result)]
    if op in ("lround", "llround", "lrint", "llrint"):
        return [get(o, "a") + f"%r = call {t} @llvm.{op}({o} %a)\n" + put(t)]
    if op.startswith("strict_"):
        name, count = op[7:], len(re.findall("CopyFromReg", gap["dag"]))
        modes = 'metadata !"round.dynamic", ', ""
        if name in INSTRUCTIONS:
            name, t_in = INSTRUCTIONS[name], o
        else:
            name, t_in = (name if name in "fadd fsub fmul fdiv frem fma".split() else name.removeprefix("f")), t
        args = "".join(f"{t_in} %{n}, " for n in "abc"[:count])
        call = f"%r = call {t} @llvm.experimental.constrained.{name}({args}"
        return [get(t_in) + call + mode + 'metadata !"fpexcept.strict") strictfp\n' + put(t) for mode in modes]
    if op in "add sub mul sdiv udiv srem urem and or xor shl sra srl fadd fsub fmul fdiv frem".split():
        return [plain(f"{INSTRUCTIONS.get(op, op)} {t} %a, %b")]
    if op == "bitcast":
        # Next to a load or a store, it would be folded away.
        add = lambda ty: "fadd" if "f" in ty else "add"
        return [get(o, "ab") + f"%x = {add(other)} {o} %a, %b\n%y = bitcast {o} %x to {t}\n%r = {add(ty)} {t} %y, %y\n" + put(t)]
    if op in INSTRUCTIONS:
        return [get(o, "a") + f"%r = {INSTRUCTIONS.get(op, op)} {o} %a to {t}\n" + put(t)]
    if op in ("mulhs", "mulhu", "smul_lohi", "umul_lohi"):
        s = op in ("mulhs", "smul_lohi")
        ext = "sext" if s else "zext"
        return [plain(f"{'s' if s else 'u'}div {t} %a, {splat(7)}"),
                get(t) + f"%x = {ext} {t} %a to {wide}\n%y = {ext} {t} %b to {wide}\n%r = mul {wide} %x, %y\n" + put(wide)]
    if op.endswith("divrem"):
        return [plain(f"{op[0]}div {t} %a, %b") + f"%s = {op[0]}rem {t} %a, %b\n" + put(t, "s")]
    if op.endswith("_parts"):
        return [get(wide) + f"%r = {INSTRUCTIONS.get(op[:3], op[:3])} {wide} %a, %b\n" + put(wide)]
    if op in ("rotl", "rotr"):
        return [plain(f"call {t} @llvm.fsh{op[3]}({t} %a, {t} %a, {t} %b)")]
    if op[:4] in ("ctlz", "cttz") or op == "abs":
        return [plain(f"call {t} @llvm.{op[:4]}({t} %a, i1 {int('undef' in op)})")]
    if op == "sign_extend_inreg":
        return [get(t) + f"%x = trunc {t} %a to {o}\n%r = sext {o} %x to {t}\n" + put(t) + put(t, "a")]
    if op in ("fp16_to_fp", "bf16_to_fp", "fp_to_fp16", "fp_to_bf16"):
        half = "bfloat" if "bf" in op else "half"
        if op.startswith("fp_to"):
            return [get(t, "a") + f"%x = fptrunc {t} %a to {half}\n%y = bitcast {half} %x to i16\n%r = add i16 %y, 1\n" + put("i16")]
        return [get("i16", "a") + f"%y = add i16 %a, 1\n%x = bitcast i16 %y to {half}\n%r = fpext {half} %x to {t}\n" + put(t)]
    if op == "load":
        exts = {"sextload": ["sext"], "zextload": ["zext"], "extload": ["fpext" if is_float else "zext"]}
        load = f"%a = load {o}, ptr %p\n"
        found = [load + f"%r = {ext} {o} %a to {t}\n" + put(t) for ext in exts.get(gap["operation"], [])]
        return found + [load + f"%r = {'fadd' if is_float else 'add'} {o} %a, %a\n" + put(o), load + put(o, "a")]
    if op == "store":
        cut = f"%r = {'fptrunc' if is_float else 'trunc'} {t} %a to {o}\nstore {o} %r, ptr %q\n"
        return [get(t, "a") + (cut if o != t else put(t, "a"))]
    if op in ("setcc", "select_cc", "br_cc"):
        code, compared = gap["variant"][3:], "i64" if op == "select_cc" and lanes else t
        if is_float and compared == t:
            code = {"o": "ord", "uo": "uno"}.get(code, code if len(code) == 3 else f"nnan o{code}")
            compare = f"fcmp {code}"
        else:
            compare = f"icmp {code if code in ('eq', 'ne') or len(code) == 3 else 's' + code}"
        start = get(compared, "xy") + get(t, "ab") + f"%c = {compare} {compared} %x, %y\n"
        if op == "setcc":
            result = ir(ty, f"i{bits}") if lanes else "i32"
            return [start + f"%r = {ext} {ir(ty, 'i1')} %c to {result}\n" + put(result) for ext in ("zext", "sext")]
        if op == "select_cc":
            return [start + f"%r = select i1 %c, {t} %a, {t} %b\n" + put(t)]
        return [start + f"br i1 %c, {targets}\nyes:\n" + put(t, "a") + "br label %no\nno:\n"
                for targets in ("label %yes, label %no", "label %no, label %yes")]
    if op in ("select", "vselect"):
        c = ir(ty, "i1") if op == "vselect" else "i1"
        return [get(c, "k") + plain(f"select {c} %k, {t} %a, {t} %b")]
    if op == "atomic_load":
        return [f"%r = load atomic {o}, ptr %p monotonic, align 16\n" + put(o)]
    if op == "atomic_store":
        return [get(o, "a") + f"store atomic {o} %a, ptr %q monotonic, align 16\n"]
    if op == "atomic_cmp_swap":
        return [get(o) + f"%r = cmpxchg ptr %q, {o} %a, {o} %b monotonic monotonic\n"]
    if op.startswith("atomic_load_") or op == "atomic_swap":
        return [get(o, "a") + f"%r = atomicrmw {op[12:] or 'xchg'} ptr %q, {o} %a monotonic\n" + put(o)]
    e = ir(element)
    if op.startswith("vecreduce_"):
        return [plain(f"call {e} @llvm.vector.reduce.{op[10:]}({t} %a)", e)]
    fixed = {
        "fneg": plain(f"fneg {t} %a"),
        "insert_vector_elt": get(e, "x") + get("i32", "i") + plain(f"insertelement {t} %a, {e} %x, i32 %i"),
        "extract_vector_elt": get("i32", "i") + plain(f"extractelement {t} %a, i32 %i", e),
        "build_vector": get(e, "x") + get(e, "y") + "".join(
            f"%v{n + 1} = insertelement {t} {f'%v{n}' if n else 'poison'}, {e} %{'xyy'[n % 3]}, i32 {n}\n"
            for n in range(lanes)) + put(t, f"v{lanes}"),
        "vector_shuffle": plain(f"shufflevector {t} %a, {t} %b, <{lanes} x i32> <"
                                + ", ".join(f"i32 {lanes - 1 - n + n % 2 * lanes}" for n in range(lanes)) + ">"),
        "trap": "call void @llvm.trap()\n",
        "debugtrap": "call void @llvm.debugtrap()\n",
        "atomic_fence": "fence seq_cst\n",
        "globaltlsaddress": "store ptr @local, ptr %q\n",
        "blockaddress": "store ptr blockaddress(@f, %next), ptr %q\nbr label %next\nnext:\n",
        "brind": "indirectbr ptr %p, [label %x, label %y]\nx:\nstore i8 0, ptr %q\nbr label %y\ny:\n",
        "dynamic_stackalloc": get(t, "a") + f"%r = alloca i8, {t} %a\n" + put("ptr"),
        "stacksave": "%r = call ptr @llvm.stacksave()\n" + put("ptr"),
        "stackrestore": "call void @llvm.stackrestore(ptr %p)\n",
        "vastart": "call void @llvm.va_start(ptr %p)\n",
        "vaend": "call void @llvm.va_end(ptr %p)\n",
        "vacopy": "call void @llvm.va_copy(ptr %p, ptr %q)\n",
        "vaarg": "%r = va_arg ptr %p, i32\n" + put("i32"),
        "constantpool": "%a = load double, ptr %p\n%r = fadd double %a, 1.1\n" + put("double"),
    }
    cases = " ".join(f"i32 {n}, label %b{n}" for n in range(20))
    blocks = "".join(f"b{n}:\nstore volatile i8 {n * n % 97}, ptr %q\nret void\n" for n in range(20))
    fixed["jumptable"] = fixed["br_jt"] = get("i32", "a") + f"switch i32 %a, label %end [{cases}]\n{blocks}end:\n"
    if op in fixed:
        return [fixed[op]]
    args = ", ".join(f"{t} %{n}" for n in "abc"[:len(re.findall("CopyFromReg", gap["dag"]))])
    return [plain(f"call {t} @llvm.{INTRINSICS.get(op, op.removeprefix('f') if is_float else op)}({args})")]


def outcome(gap: Gap, triple: str, features: str) -> tuple[str, str]:
    node = re.search(r"t10: \S+ = (\w+)", gap["dag"])[1]
    seen = []
    for body in programs(gap):
        dots = ", ..." if node == "vastart" else ""
        text = f"@local = thread_local global i32 0\ndefine void @f(ptr %p, ptr %q{dots}) {{\n{body}ret void\n}}\n"
        if "strictfp" in body:
            text = text.replace(") {", ") strictfp {", 1)
        for level in ("-O2", "-O0"):
            command = ["llc", f"-mtriple={triple}", f"-mattr={features}", level, "-o", "-"]
            if "strict_fsetcc" in node and len(gap["variant"]) == 5 and gap["variant"] != "setuo":
                command.append("-enable-no-nans-fp-math")
            ran = subprocess.run(command, input=text, capture_output=True, text=True, timeout=60)
            if re.search(rf"Cannot select: \S+ \S+ = {node}\b", ran.stderr):
                return "confirmed", ""
            seen.append(ran.stderr.partition("\n")[0][:130] or "crash" if ran.returncode else "")
    return ("other failure", max(seen, key=len)) if any(seen) else ("compiles", "")


def draw(gaps: list[Gap], seed: str) -> list[Gap]:
    """Operations first and then a case of each, or the many vector loads would be the whole sample."""
    rng, names = random.Random(seed), sorted({gap["operation"] for gap in gaps})
    return [rng.choice([gap for gap in gaps if gap["operation"] == name])
            for name in rng.sample(names, min(EACH, len(names)))]


def main(isel: str, targets: str, seed: str, *earlier: str) -> None:
    counts = {}
    for file, triple, features in SUBTARGETS:
        command = [isel, "gaps", f"{targets}/{file}", "--format=json", f"--mtriple={triple}", f"--mattr={features}"]
        gaps = json.loads(subprocess.run(command, capture_output=True, text=True).stdout)["gaps"]
        for old in earlier:
            drawn = draw(gaps, f"{old}{triple}")
            gaps = [gap for gap in gaps if gap not in drawn]
        for gap in gaps if seed == "all" else draw(gaps, f"{seed}{triple}"):
            verdict, detail = outcome(gap, triple, features)
            counts[verdict] = counts.get(verdict, 0) + 1
            print(triple, gap["operation"], gap["type"] or "", gap["variant"] or "", verdict, detail, sep="\t")
    print(counts)


if __name__ == "__main__":
    main(*sys.argv[1:])
