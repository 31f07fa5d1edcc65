//! A real client: Neovim, headless, with the configuration that `docs/editor.md` shows.

use std::path::Path;
use std::process::{Command, Stdio};

use super::FILES;
use super::client::folder_with;

#[test]
fn neovim_shows_errors_and_hovers_and_follows_names() {
    if !xtask_oracle::tools::is_installed("nvim") {
        return;
    }
    let page = std::fs::read_to_string("../../docs/editor.md").unwrap();
    let configuration = page.split("```lua\n").nth(1).unwrap().split("```").next().unwrap();
    let scripts = [("init.lua", configuration), ("drive.lua", include_str!("neovim.lua"))];
    let folder = folder_with(&[FILES, &scripts].concat());

    let programs = Path::new(env!("CARGO_BIN_EXE_isel")).parent().unwrap().to_owned();
    let others = std::env::var_os("PATH").unwrap();
    let path = std::env::join_paths([programs].into_iter().chain(std::env::split_paths(&others)));
    let mut neovim = Command::new("nvim");
    neovim.args(["--headless", "-n", "-i", "NONE", "-u", "init.lua", "-l", "drive.lua"]);
    for kind in ["CONFIG", "DATA", "STATE", "CACHE"] {
        neovim.env(format!("XDG_{kind}_HOME"), folder.path());
    }
    neovim.current_dir(folder.path()).env("PATH", path.unwrap()).stdin(Stdio::null());
    let output = neovim.output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && said.contains("all done"), "{said}");
}
