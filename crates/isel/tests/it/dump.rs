//! `isel dump`, against real compilers where they are installed, and scripts that stand for others.
#![cfg(target_os = "linux")]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use xtask_oracle::tools::{is_installed, tblgen};

const TWO_BLOCKS: &str = "define i32 @twice(i32 %a) {\nentry:\n  %b = shl i32 %a, 1\n  br label %done\n\
                          done:\n  %c = call i32 @other(i32 %b)\n  ret i32 %c\n}\ndeclare i32 @other(i32)\n";

pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

fn dump(files: &[(&str, &str)], command: &[&str], path: Option<&str>) -> Run {
    isel(files, &[&["dump", "--"], command].concat(), path)
}

/// Runs the binary in a folder that holds `files`, all of them executable.
pub fn isel(files: &[(&str, &str)], args: &[&str], path: Option<&str>) -> Run {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        fs::write(folder.path().join(name), text).unwrap();
        fs::set_permissions(folder.path().join(name), fs::Permissions::from_mode(0o755)).unwrap();
    }
    let mut isel = Command::new(env!("CARGO_BIN_EXE_isel"));
    isel.args(args).current_dir(folder.path());
    let ran = isel.envs(path.map(|path| ("PATH", path))).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: ran.status.code().unwrap(), out: text(ran.stdout), err: text(ran.stderr) }
}

/// The DAGs of a dump alone.
fn without_comments(dump: &str) -> String {
    let lines = dump.split_inclusive('\n').filter(|line| !line.starts_with(';'));
    lines.collect::<String>().replace("\n\n\n", "\n\n").trim().to_owned()
}

/// The `llc` of each LLVM that is installed.
pub fn llcs() -> Vec<String> {
    let tblgens = [21, 22].into_iter().filter_map(tblgen);
    tblgens.map(|tblgen| tblgen.with_file_name("llc").display().to_string()).collect()
}

#[test]
fn inline_assembly_of_several_lines_stays_in_its_node() {
    let program = "define void @f() {\n call void asm sideeffect \"nop\\0A\\0Anop # it's <\", \"\"()\n ret void\n}";
    for llc in llcs() {
        let run = dump(&[("a.ll", program)], &[&llc, "-mtriple=riscv32", "a.ll", "-o", "-"], None);
        assert_eq!((run.code, run.err.as_str()), (0, ""), "{llc}");
        assert!(run.out.contains("'nop nop # it's <', MDNode"), "{}", run.out);
    }
}

#[test]
fn llc_gives_named_dags_with_short_labels() {
    for llc in llcs() {
        let run = dump(
            &[("a b.ll", TWO_BLOCKS)],
            &[&llc, "-mtriple=riscv32", "-disable-cgp", "a b.ll", "-o", "-"],
            None,
        );
        assert_eq!((run.code, run.err.as_str()), (0, ""), "{llc}");
        let first = "\
Optimized legalized selection DAG: %bb.0 'twice:entry'
SelectionDAG has 7 nodes:
  t0: ch,glue = EntryToken
      t1: i32,ch = CopyFromReg t0, Register:i32 %1
    t2: i32 = shl t1, Constant:i32<1>
  t3: ch = CopyToReg t0, Register:i32 %0, t2

Optimized legalized selection DAG: %bb.1 'twice:done'
";
        assert!(without_comments(&run.out).starts_with(first), "{llc} gave:\n{}", run.out);
    }
}

#[test]
fn the_dag_that_cannot_be_selected_is_still_printed() {
    for llc in llcs() {
        let ir = "define void @f() {\n  fence seq_cst\n  ret void\n}\n";
        let run = dump(&[("f.ll", ir)], &[&llc, "-mtriple=msp430", "f.ll"], None);
        assert_eq!(run.code, 0, "{}", run.err);
        assert!(
            run.out.contains("'f:'") && run.out.contains("t1: ch = AtomicFence t0"),
            "{}",
            run.out
        );
        assert!(run.err.starts_with("LLVM ERROR: Cannot select"), "{}", run.err);
    }
}

#[test]
fn a_run_with_no_dag_says_why() {
    for llc in llcs().iter().take(1) {
        let run = dump(&[("empty.ll", "")], &[llc, "empty.ll"], None);
        assert!(run.code == 1 && run.err.contains("built no SelectionDAG"), "{}", run.err);
        let run = dump(&[], &[llc, "absent.ll"], None);
        assert!(
            run.code == 1 && run.err.contains("absent.ll") && run.err.contains("failed before"),
            "{}",
            run.err
        );
    }
}

#[test]
fn the_clang_driver_is_followed_into_each_file() {
    if is_installed("clang-19") && is_installed("gdb") {
        let files =
            [("a$.c", "int f(int x) { return x * N; }"), ("b.c", "int g(void) { return 7; }")];
        let run = dump(
            &files,
            &["clang-19", "-O2", "--target=riscv32", "-DN=(4)", "-c", "a$.c", "b.c"],
            None,
        );
        assert_eq!((run.code, run.err.as_str()), (0, ""));
        for expected in ["'f:entry'", "shl nsw t1, Constant:i32<2>", "'g:entry'", "Constant:i32<7>"]
        {
            assert!(run.out.contains(expected), "no {expected} in:\n{}", run.out);
        }
    }
}

#[test]
fn a_build_with_assertions_is_asked_directly() {
    let recording =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../listings/corpus/dags/bpf/memory");
    let llc = format!(
        "#!/bin/sh\ncase \"$*\" in\n--version) echo 'Optimized build with assertions.';;\n\
         a.ll*-debug-only=isel) cat '{}.log' >&2;;\nesac\n",
        recording.display()
    );
    let run = dump(&[("llc", &llc)], &["./llc", "a.ll"], None);
    assert_eq!((run.code, run.err.as_str()), (0, ""));
    let dags = fs::read_to_string(recording.with_extension("dag")).unwrap();
    assert_eq!(without_comments(&run.out), dags.trim_end());
    for recorded in ["; preprocessed: no\n; table: t", "; | SelectionDAG has"] {
        assert!(run.out.contains(recorded), "{}", run.out);
    }
}

#[test]
fn what_is_missing_is_named() {
    let script = [("llc", "#!/bin/sh\n")];
    let says =
        |run: Run, words: &str| assert!(run.code == 1 && run.err.contains(words), "{}", run.err);
    says(dump(&[], &["./llc"], None), "cannot find `./llc`");
    says(dump(&script, &["./llc"], Some("")), "install gdb");
    if is_installed("gdb") {
        says(dump(&script, &["./llc"], None), "is a script");
        says(dump(&[], &["true"], None), "finds no `SelectionDAGISel`");
    }
}

/// The command lines of the living processes that name `word`.
fn processes_naming(word: &str) -> Vec<String> {
    let entries = fs::read_dir("/proc").unwrap().flatten();
    let lines = entries.filter_map(|entry| fs::read_to_string(entry.path().join("cmdline")).ok());
    lines.filter(|line| line.contains(word)).collect()
}

#[test]
fn a_signal_leaves_no_process_and_no_file() {
    use std::os::unix::process::{CommandExt, ExitStatusExt};
    use std::process::Stdio;

    if !(is_installed("clang-19") && is_installed("gdb")) {
        return;
    }
    // As soon as gdb has started, and once the compiler has begun its output.
    for (signal, awaited) in
        [(libc::SIGINT, "gdb"), (libc::SIGTERM, "file"), (libc::SIGINT, "file")]
    {
        let (work, scratch) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let source = work.path().join("many.c").display().to_string();
        let functions = (0..3000).map(|n| format!("int f{n}(int x) {{ return x * {n}; }}\n"));
        fs::write(&source, functions.collect::<String>()).unwrap();
        let count = |folder: &Path| fs::read_dir(folder).unwrap().count();

        let mut isel = Command::new(env!("CARGO_BIN_EXE_isel"));
        isel.args(["dump", "--", "clang-19", "-O1", "-c", &source]).current_dir(work.path());
        isel.env("TMPDIR", scratch.path()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // A shell starts a background job with SIGINT ignored, and `isel` would respect that.
        let restore = || unsafe { Ok(_ = libc::signal(libc::SIGINT, libc::SIG_DFL)) };
        let mut isel = unsafe { isel.pre_exec(restore) }.spawn().unwrap();
        let has_begun = || match awaited {
            "gdb" => processes_naming(&source).iter().any(|line| line.starts_with("gdb")),
            _ => count(work.path()) > 1,
        };
        while !has_begun() {
            assert_eq!(isel.try_wait().unwrap(), None, "it ended before the signal");
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        unsafe { libc::kill(isel.id() as i32, signal) };

        let ran = isel.wait_with_output().unwrap();
        assert_eq!((ran.status.signal(), &*ran.stderr), (Some(signal), &b""[..]));
        assert_eq!(processes_naming(&source), [""; 0]);
        assert_eq!((count(work.path()), count(scratch.path())), (1, 0), "after {awaited}");
    }
}
